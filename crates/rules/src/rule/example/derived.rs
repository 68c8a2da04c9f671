//! The failing examples that follow from a row: the members that break it, in each format.

use vmsslint_source::{Value, json};

use super::{Base, Sketch, arm, hcl, terraform};
use crate::data::arm_schema::{self, Kind};
use crate::data::sizes::Size;
use crate::duration;
use crate::provider::{Version, v};
use crate::rule::row::prelude::{Condition, MANY, Measure, Owner, Test};
use crate::rule::row::{ResourceType, Row, Verb};

const RELEASE: Version = v(4, 74, 0);
const EXTENSION: &str = "vm.extensionProfile.extensions.0";
const SIZES: [&str; 6] = ["D2s_v5", "D2ds_v5", "B2s", "D2s_v3", "D2s_v6", "A2_v2"];

/// What an object needs to be valid, by the end of its path. `#` is its index.
const SEEDS: &[(&str, &str)] = &[
    (
        "storageProfile.dataDisks.#",
        r#"".lun": #, ".createOption": "Empty", ".diskSizeGB": 32, ".caching": "None",
        ".managedDisk.storageAccountType": "Premium_LRS""#,
    ),
    (
        "osDisk.diffDiskSettings",
        r#"".option": "Local", ".placement": "ResourceDisk", "sku.name": "Standard_D2ds_v5",
        "vm.storageProfile.osDisk.caching": "ReadOnly""#,
    ),
    (
        "osDisk.managedDisk.securityProfile",
        r#"".securityEncryptionType": "VMGuestStateOnly", "sku.name": "Standard_DC2as_v5",
        "vm.securityProfile.uefiSettings": { "vTpmEnabled": true, "secureBootEnabled": true },
        "arm:vm.securityProfile.securityType": "ConfidentialVM",
        "vm.storageProfile.imageReference": { "offer": "0001-com-ubuntu-confidential-vm-jammy",
          "sku": "22_04-lts-cvm" }"#,
    ),
    (
        "osDisk.vhdContainers",
        r#"".0": "https://example.blob.core.windows.net/disks",
        "vm.storageProfile.osDisk": { "managedDisk": null, "name": "os" }"#,
    ),
    (
        "osDisk.image",
        r#"".uri": "https://example.blob.core.windows.net/images/base.vhd",
        "vm.storageProfile": { "imageReference": null,
          "osDisk": { "managedDisk": null, "name": "os", "osType": "Linux" } }"#,
    ),
    ("secrets.#", r#"".sourceVault.id": "[parameters('id')]", ".vaultCertificates.0": {}"#),
    (
        "vaultCertificates.#",
        r#"".certificateUrl": "https://example.vault.azure.net/secrets/web/1""#,
    ),
    (
        "networkInterfaceConfigurations.#",
        r#"".name": "nic#", ".properties.ipConfigurations.0": { "name": "ip#",
          "properties.primary": true, "properties.subnet.id": "[parameters('subnetId')]" }"#,
    ),
    (
        "ipConfigurations.#",
        r#"".name": "ip#", ".properties.subnet.id": "[parameters('subnetId')]""#,
    ),
    ("publicIPAddressConfiguration", r#"".name": "public""#),
    (
        "extensions.#",
        r#"".name": "extension#", ".properties": { "publisher": "Microsoft.ManagedServices",
          "type": "ApplicationHealthLinux", "typeHandlerVersion": "1.0",
          "settings": { "protocol": "tcp", "port": 22 } }"#,
    ),
    (
        "rollingUpgradePolicy",
        r#""tf:upgrade_mode": "Rolling", "vm.extensionProfile.extensions.0": {},
        "tf:rolling_upgrade_policy": { "max_batch_instance_percent": 20,
          "max_unhealthy_instance_percent": 20, "max_unhealthy_upgraded_instance_percent": 20,
          "pause_time_between_batches": "PT0S" }"#,
    ),
    (
        "automaticOSUpgradePolicy",
        r#"".enableAutomaticOSUpgrade": true, ".disableAutomaticRollback": false,
        "tf:upgrade_mode": "Automatic", "vm.extensionProfile.extensions.0": {}"#,
    ),
    ("automaticRepairsPolicy", r#"".enabled": false"#),
    ("terminateNotificationProfile", r#"".enable": true"#),
    ("priorityMixPolicy", r#"".baseRegularPriorityCount": 1, "base": "flexible""#),
    (
        "skuProfile",
        r#"".allocationStrategy": "LowestPrice", ".vmSizes.0.name": "Standard_D2s_v5",
        "sku.name": "Mix", "base": "flexible""#,
    ),
];

/// Members to lay over a valid resource, in order. A path that starts with `tf:` or `arm:` is for
/// that format alone.
struct Patch {
    members: Vec<(String, Value)>,
    seeded: Vec<String>,
    /// The path of the item in scope.
    item: String,
    base: String,
    only: String,
    release: Version,
}

impl Sketch<'_> {
    /// Visits it, or its form in each format.
    pub fn each_format(&self, visit: &mut dyn FnMut(&Sketch<'_>)) {
        let Some(owner) = self.in_both else { return visit(self) };
        let mut patch = Patch::new();
        patch.add(self.text);
        patch.each_format(owner, &mut |it| visit(&Sketch { fails: self.fails, ..*it }));
    }
}

impl Row {
    /// Visits its examples. Where it implies none, as for a path through a link, there is none.
    pub fn each_example(&self, visit: &mut dyn FnMut(&Sketch<'_>)) {
        self.examples.iter().for_each(|example| example.each_format(visit));
        if let Some(patch) = self.examples.is_empty().then(|| self.breaking()).flatten() {
            patch.each_format(self.scope.owner, visit);
        }
    }

    /// Whether it applies only under azurerm, or only elsewhere.
    pub fn is_for_one_format(&self) -> bool {
        let mut patch = Patch::new();
        patch.add(self.sample);
        self.conditions.iter().for_each(|condition| _ = patch.make(condition, true));
        self.releases.is_some() || self.object.path.starts_with("tf:") || !patch.only.is_empty()
    }

    fn breaking(&self) -> Option<Patch> {
        let mut patch = Patch::new();
        if let Owner::Extension(publisher, types) = self.scope.owner {
            patch.item = format!("{EXTENSION}.properties");
            if !types.is_empty() {
                let kind = first(types);
                patch.seeded.push(EXTENSION.into());
                patch.base = if kind.contains("Windows") { "windows" } else { "" }.into();
                patch.add(&format!(
                    r#""{EXTENSION}.name": "example", ".publisher": "{publisher}",
                    ".type": "{kind}", ".typeHandlerVersion": "1.0""#
                ));
            }
        }
        patch.add(self.scope.sample);
        if !self.scope.items.is_empty() {
            patch.item = patch.resolved(first(self.scope.items));
        }
        if let Some((first, fixed_in)) = self.releases {
            patch.make(&crate::rule::row::prelude::release(first, fixed_in), true)?;
        }
        self.conditions.iter().try_for_each(|condition| patch.make(condition, true))?;
        match self.verb {
            Verb::Forbids => patch.make(&self.object, true)?,
            Verb::Requires | Verb::Allows => patch.make(&self.object, false)?,
            Verb::Unique(key) => {
                let list = patch.resolved(self.object.path);
                let at = |index| format!("{list}.{index}.{key}").trim_end_matches('.').to_owned();
                patch.fill(&at(0));
                patch.set(&at(1), patch.get(&at(0))?);
            }
        }
        self.proven.iter().try_for_each(|condition| patch.make(condition, true))?;
        patch.add(self.sample);
        Some(patch)
    }
}

impl Patch {
    fn new() -> Self {
        let (members, seeded, item, base, only) = Default::default();
        Self { members, seeded, item, base, only, release: RELEASE }
    }

    fn each_format(&self, owner: Owner, visit: &mut dyn FnMut(&Sketch<'_>)) {
        if self.only != "arm" {
            self.in_terraform(owner, visit);
        }
        if self.only != "tf" {
            self.in_template(owner, visit);
        }
    }

    fn add(&mut self, members: &str) {
        let parsed = arm::parsed(&format!("{{{members}}}"));
        debug_assert!(parsed.as_object().is_some(), "these are no JSON members: {members}");
        for (path, value) in parsed.members() {
            match &**path {
                "base" => self.base = value.as_str().unwrap_or_default().into(),
                "only" => self.only = value.as_str().unwrap_or_default().into(),
                _ => self.set(&self.resolved(path), value.clone()),
            }
        }
    }

    /// A row's path as one from the top of the resource, to the first item of each list.
    fn resolved(&self, path: &str) -> String {
        let path = path.replace("[]", ".0");
        let whole = match path.split_at_checked(1) {
            Some((".", _)) => format!("{}{path}", self.item),
            Some(("^", rest)) => {
                let outer = self.item.trim_end_matches(".0").rsplit_once(".0");
                format!("{}.0{rest}", outer.unwrap_or_default().0)
            }
            _ if path == "size" => "sku.name".into(),
            _ => path,
        };
        whole.trim_matches('.').into()
    }

    fn set(&mut self, path: &str, value: Value) {
        if !value.is_null() {
            self.seed(path);
        }
        self.members.push((path.into(), value));
    }

    /// Makes each object on the way to a path valid, unless the base has it.
    fn seed(&mut self, path: &str) {
        let ends = path.match_indices('.').map(|(end, _)| end).chain([path.len()]);
        for object in ends.map(|end| &path[..end]).filter(|_| !path.contains(':')) {
            let (index, general) = match object.rsplit_once('.') {
                Some((list, index)) if index.parse::<u32>().is_ok() => (index, format!("{list}.#")),
                _ => ("", object.into()),
            };
            let Some((_, seed)) = SEEDS.iter().find(|(end, _)| general.ends_with(end)) else {
                continue;
            };
            if !self.seeded.iter().any(|it| it == object) && self.get(object).is_none() {
                self.seeded.push(object.into());
                let item = std::mem::replace(&mut self.item, object.into());
                self.add(&seed.replace('#', index));
                self.item = item;
            }
        }
    }

    /// What the template has so far at a path.
    fn get(&self, path: &str) -> Option<Value> {
        let tree = self.over(arm::scale_set(self.template_base(), ""));
        arm::at(&tree, &arm::keys(path)).cloned()
    }

    fn over(&self, start: Value) -> Value {
        let members = self.members.iter().filter(|(path, _)| !path.starts_with("tf:"));
        members.fold(start, |tree, (path, value)| {
            arm::patched(&tree, &arm::keys(path.trim_start_matches("arm:")), value)
        })
    }

    /// Gives a path some valid value, unless it has one.
    fn fill(&mut self, path: &str) {
        self.seed(path);
        if self.get(path).is_some() {
            return;
        }
        let (last, member) = (path.rsplit('.').next().unwrap_or_default(), described(path));
        if member.is_some_and(|it| it.is_list) && last.parse::<u32>().is_err() {
            return self.fill(&format!("{path}.0"));
        }
        if member.is_some_and(|it| it.member("id").is_some() && it.members.len() == 1) {
            return self.fill(&format!("{path}.id"));
        }
        let value = match (member.map(|it| it.kind), member.and_then(|it| it.values().next())) {
            _ if last == "id" || last.ends_with("_id") => "[parameters('id')]".into(),
            (_, Some(word)) => word.into(),
            (Some(Kind::Boolean), _) => true.into(),
            (Some(Kind::Integer | Kind::Number), _) => 1.0.into(),
            (Some(Kind::Object | Kind::Map), _) => Value::object(Vec::new()),
            _ => last.parse::<u32>().map_or("example".into(), |at| (at + 1).to_string().into()),
        };
        self.set(path, value);
    }

    /// Makes a condition hold, or fail.
    fn make(&mut self, condition: &Condition, holds: bool) -> Option<()> {
        let (path, passes) = (self.resolved(condition.path), holds != condition.is_negated);
        if path.contains('>') {
            return None;
        }
        let is_own = path.starts_with("tf:");
        if is_own {
            self.only = "tf".into();
        }
        let value: Value = match (condition.test, passes) {
            (Test::Any(parts), true) | (Test::All(parts), false) => {
                return self.make(parts.first()?, passes);
            }
            (Test::Any(parts) | Test::All(parts), _) => {
                for part in parts {
                    let is_on = matches!(part.test, Test::Flag(true)) && !part.is_negated;
                    if passes || !is_on || self.get(&self.resolved(part.path)).is_some() {
                        self.make(part, passes)?;
                    }
                }
                return Some(());
            }
            (Test::Fact(fact), _) => {
                self.add(fact.samples[usize::from(!passes)]);
                return Some(());
            }
            (Test::Azurerm, _) => {
                self.only = if passes { "tf" } else { "arm" }.into();
                return Some(());
            }
            (Test::Release(first, until), true) => {
                self.only = "tf".into();
                let last = match until.minor() {
                    0 => v(until.major() - 1, 99, 0),
                    minor => v(until.major(), minor - 1, 0),
                };
                self.release = RELEASE.min(last).max(first);
                return Some(());
            }
            (Test::Release(first, until), false) => {
                let is_inside = (first..until).contains(&self.release);
                if is_inside {
                    self.release = until;
                }
                return Some(());
            }
            (Test::Set | Test::Supplied, true) => {
                self.fill(&path);
                return Some(());
            }
            (Test::Set | Test::Supplied, false) if !is_own && self.get(&path).is_none() => {
                return Some(());
            }
            (Test::Set | Test::Supplied, false) => Value::NULL,
            (Test::Flag(flag), _) => (flag == passes).into(),
            (Test::OneOf(values), true) => self.typed(&path, first(values)),
            (Test::OneOf(values), false) => {
                let is_other = |word: &&str| !values.split('|').any(|it| it == *word);
                let own = self.get(&path);
                let listed = described(&path).and_then(|it| it.values().find(is_other));
                let other = own.as_ref().and_then(Value::as_str).filter(is_other).or(listed);
                let is_number = first(values).parse::<f64>().is_ok();
                self.typed(&path, other.unwrap_or(if is_number { "99" } else { "Other" }))
            }
            (Test::Like(patterns), true) => first(patterns).replace('*', "").into(),
            (Test::Like(_), false) | (Test::Characters(_), true) => "example".into(),
            (Test::Characters(_), false) => "an example!".into(),
            (Test::Form(form), _) => if passes { form.good } else { form.bad }.into(),
            (Test::Within(measure, least, most), _) => {
                let inside = if least == -MANY { most } else { least };
                let outside = if most == MANY { least - 1.0 } else { most.floor() + 1.0 };
                let amount = if passes { inside } else { outside };
                match measure {
                    Measure::Number => self.typed(&path, &amount.to_string()),
                    Measure::Minutes => duration::spelled(amount * 60.0).into(),
                    Measure::Length => "a".repeat(amount as usize).into(),
                    Measure::Items if amount == 0.0 => Value::NULL,
                    Measure::Items => {
                        (0..amount as usize).for_each(|at| self.fill(&format!("{path}.{at}")));
                        return Some(());
                    }
                }
            }
            (Test::Equal(other) | Test::AtMost(other), _) => {
                let other = Some(self.resolved(other)).filter(|other| !other.contains('>'))?;
                let is_number = matches!(condition.test, Test::AtMost(_));
                if is_number {
                    self.set(&other, self.typed(&other, "20"));
                }
                self.fill(&other);
                match (passes, is_number) {
                    (true, _) => self.get(&other)?,
                    (false, true) => self.typed(&path, "21"),
                    (false, false) => "other".into(),
                }
            }
            (Test::Elsewhere(_), _) => if passes { "uksouth" } else { "westeurope" }.into(),
            (Test::Size(capability), _) => {
                let usual = SIZES.iter().filter_map(|it| Size::find(&format!("Standard_{it}")));
                let mut sizes = usual.chain(Size::all());
                sizes.find(|&size| (capability.of)(size) == Some(passes))?.name().into()
            }
        };
        self.set(&path, value);
        Some(())
    }

    /// A number, unless the schema has a string at this path.
    fn typed(&self, path: &str, text: &str) -> Value {
        let is_string = described(path).is_some_and(|it| it.kind == Kind::String);
        text.parse::<f64>().ok().filter(|_| !is_string).map_or(text.into(), Value::from)
    }

    fn template_base(&self) -> Base {
        match &*self.base {
            "flexible" => Base::ArmFlexible,
            "windows" => Base::ArmWindows,
            _ => Base::Arm,
        }
    }

    fn in_template(&self, owner: Owner, visit: &mut dyn FnMut(&Sketch<'_>)) {
        let (mut text, mut beside) = (Vec::new(), Vec::new());
        if let Owner::Resource(kind) = owner {
            let mut all = kind.samples();
            all[0] = match kind.first_inside(&all[0]) {
                Some((list, item)) => arm::patched(
                    &all[0],
                    &["properties", list],
                    &Value::list(vec![self.over(item)]),
                ),
                None => self.over(all[0].clone()),
            };
            beside.extend(all.iter().filter_map(json::compact));
        } else {
            for (at, (path, value)) in self.members.iter().enumerate() {
                let is_last = self.members[at + 1..].iter().all(|(later, _)| later != path);
                if is_last && !path.starts_with("tf:") {
                    let path = json::quoted(path.trim_start_matches("arm:"));
                    text.extend(json::compact(value).map(|value| format!("{path}: {value}")));
                }
            }
        }
        let (text, beside) = (text.join(", "), beside.join(", "));
        let needs_id = [&text, &beside].iter().any(|it| it.contains("parameters('id')"));
        let declared = if needs_id { r#""id": { "type": "string" }"# } else { "" };
        visit(&Sketch::fails(self.template_base(), &text).beside(&beside).declaring(declared));
    }

    /// In the first resource type that has an attribute for each member, if one has.
    fn in_terraform(&self, owner: Owner, visit: &mut dyn FnMut(&Sketch<'_>)) {
        let bases: &[Base] = match &*self.base {
            "flexible" => &[Base::Orchestrated],
            "windows" => &[Base::Windows],
            "legacy" => &[Base::Legacy],
            _ => &[Base::Linux, Base::Windows],
        };
        let tree = self.over(match owner {
            Owner::Resource(kind) => {
                let first = kind.samples().remove(0);
                kind.first_inside(&first).map_or_else(|| first.clone(), |(_, item)| item)
            }
            _ => arm::scale_set(self.template_base(), ""),
        });
        for &base in bases {
            let whole = match owner {
                Owner::Resource(kind) => kind.terraform.to_owned(),
                _ => terraform::text(&Sketch::fails(base, "")),
            };
            let Some(mut resource) = hcl::Resource::parse(&whole, self.release) else { return };
            if !self.members.iter().all(|(path, value)| resource.write(path, value, &tree)) {
                continue;
            }
            let (text, beside) = match owner {
                Owner::Resource(_) => (String::new(), resource.whole()),
                _ => (resource.changes(), String::new()),
            };
            let (example, pinned) =
                (Sketch::fails(base, &text).beside(&beside), self.release.to_string());
            return visit(&if self.release == RELEASE {
                example
            } else {
                example.provider(&pinned)
            });
        }
    }
}

impl ResourceType {
    /// Its resources in a template. There is at least one.
    fn samples(&self) -> Vec<Value> {
        let all = arm::parsed(&format!("[{}]", self.arm));
        let all = all.as_list().filter(|it| !it.is_empty()).unwrap_or(std::slice::from_ref(&all));
        all.iter().map(|it| arm::patched(&Value::NULL, &[], it)).collect()
    }

    /// The list of a parent that holds resources of this type, and its first item.
    fn first_inside<'v>(&self, parent: &'v Value) -> Option<(&'v str, Value)> {
        let (kind, lists) = (parent.get("type")?.as_str()?, parent.get("properties")?.as_object()?);
        let (list, items) = lists.members.iter().find(|it| self.is_listed_in(kind, &it.0))?;
        Some((list, items.as_list()?.first()?.clone()))
    }
}

fn first(choices: &str) -> &str {
    choices.split('|').next().unwrap_or_default()
}

/// What ARM's schema says of a path in a scale set.
fn described(path: &str) -> Option<&'static arm_schema::Member> {
    let mut keys = arm::keys(path).into_iter().filter(|key| key.parse::<u32>().is_err());
    keys.try_fold(arm_schema::scale_set(), |member, key| member.member(key))
}
