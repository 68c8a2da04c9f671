//! Resource IDs, and the functions whose results only Azure knows.

use vmsslint_source::{Cause, Extent, Joiner, Marks, Part, Unknown, Value};

use crate::values::{append, concatenated};

/// Where a template is deployed to.
#[derive(Clone)]
pub struct Target {
    pub subscription: Value,
    pub group: Value,
}

impl Default for Target {
    fn default() -> Self {
        Self {
            subscription: runtime("subscription().subscriptionId", &[]),
            group: runtime("resourceGroup().name", &[]),
        }
    }
}

impl Target {
    /// The ID of a resource from its full type and its full name, such as `web/health`.
    pub(crate) fn resource_id(&self, kind: &str, name: &Value) -> Option<Value> {
        id_below(self.group_id()?, kind, name)
    }

    fn subscription_id(&self) -> Option<Joiner> {
        subscription_id(&self.subscription)
    }

    fn group_id(&self) -> Option<Joiner> {
        let mut id = self.subscription_id()?;
        append(id.text("/resourceGroups/"), &self.group)?;
        Some(id)
    }

    /// This target with the subscription and group that a call names before the type.
    fn overridden(&self, leading: &[Value]) -> Option<Self> {
        let (subscription, group) = match leading {
            [] => (&self.subscription, &self.group),
            [group] => (&self.subscription, group),
            [subscription, group] => (subscription, group),
            _ => return None,
        };
        Some(Self { subscription: subscription.clone(), group: group.clone() })
    }
}

pub(super) fn call(name: &str, arguments: &[Value], target: &Target) -> Option<Value> {
    let partly_known = |members: Vec<(&str, Value)>| {
        let members = members.into_iter().map(|(key, value)| (key.into(), value));
        Value::object_of_extent(members.collect(), Extent::Partial)
    };
    Some(match name {
        "resourcegroup" => {
            let id = target.group_id()?.finish();
            let location = runtime("resourceGroup().location", std::slice::from_ref(&id));
            let tags =
                Unknown::named("resourceGroup().tags", Cause::Runtime).scoped(id.fingerprint());
            partly_known(vec![
                ("location", location),
                ("tags", tags.into()),
                ("name", target.group.clone()),
                ("id", id),
            ])
        }
        "subscription" => {
            let id = target.subscription_id()?.finish();
            let tenant = runtime("subscription().tenantId", &[]);
            partly_known(vec![
                ("subscriptionId", target.subscription.clone()),
                ("tenantId", tenant),
                ("id", id),
            ])
        }
        "uniquestring" => runtime("uniqueString()", arguments),
        "pickzones" => runtime("pickZones()", arguments),
        "guid" | "reference" | "references" | "deployment" | "deployer" | "environment"
        | "tenant" | "providers" | "managementgroup" | "resourceinfo" | "datetimeadd" => {
            runtime(&format!("{name}()"), arguments)
        }
        _ if name.starts_with("list") => {
            runtime(&format!("{name}()"), arguments).marked(Marks::SENSITIVE)
        }
        _ => return identify(name.strip_suffix("resourceid")?, arguments, target),
    })
}

fn runtime(needs: &str, arguments: &[Value]) -> Value {
    let symbol = Unknown::derived(needs, arguments).symbol;
    Unknown { symbol, ..Unknown::named(needs, Cause::Runtime).not_null() }.into()
}

fn identify(level: &str, arguments: &[Value], target: &Target) -> Option<Value> {
    let at = position_of_type(arguments)?;
    let parent = match (level, &arguments[..at]) {
        ("", leading) => target.overridden(leading)?.group_id()?,
        ("subscription", []) => target.subscription_id()?,
        ("subscription", [id]) => subscription_id(id)?,
        ("tenant", []) => Joiner::default(),
        ("extension", [parent]) => {
            let mut id = Joiner::default();
            id.value(parent)?;
            id
        }
        _ => return None,
    };
    let names = arguments[at + 1..].iter().flat_map(|name| ["/".into(), name.clone()]);
    id_below(parent, arguments[at].as_str()?, &concatenated(&names.skip(1).collect::<Vec<_>>())?)
}

/// Why Azure refuses a call, if it gives `resourceId` fewer names than its type has levels.
pub fn refusal(name: &str, arguments: &[Value]) -> Option<String> {
    (name == "resourceid").then_some(())?;
    let at = position_of_type(arguments)?;
    let (kind, names) = (arguments[at].as_str()?, &arguments[at + 1..]);
    let levels = kind.trim_end_matches('/').matches('/').count();
    let is_plain = |name: &Value| name.symbolic().is_some_and(|text| !text.contains('/'));
    (names.len() < levels && names.iter().all(is_plain)).then(|| {
        format!("`resourceId` needs {levels} names for this type, but has {}.", names.len())
    })
}

fn position_of_type(arguments: &[Value]) -> Option<usize> {
    let is_type =
        |text: &str| text.split_once('/').is_some_and(|(namespace, _)| namespace.contains('.'));
    arguments.iter().position(|argument| argument.as_str().is_some_and(is_type))
}

fn subscription_id(subscription: &Value) -> Option<Joiner> {
    let mut id = Joiner::default();
    append(id.text("/subscriptions/"), subscription)?;
    Some(id)
}

/// Weaves the segments of a type and of a name together.
fn id_below(mut id: Joiner, kind: &str, name: &Value) -> Option<Value> {
    let (namespace, kinds) = kind.trim_end_matches('/').split_once('/')?;
    let mut kinds = kinds.split('/');
    id.text("/providers/").text(namespace).text("/").text(kinds.next()?).text("/");
    for part in name.parts()? {
        let Part::Known(text) = &part else {
            id.part(&part);
            continue;
        };
        for (index, segment) in text.split('/').enumerate() {
            if index > 0 {
                id.text("/").text(kinds.next()?).text("/");
            }
            id.text(segment);
        }
    }
    kinds.next().is_none().then(|| id.finish())
}
