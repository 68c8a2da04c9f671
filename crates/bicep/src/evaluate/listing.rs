//! Lists the resources that a file and its modules deploy, in the shape of ARM's requests.

use rustc_hash::FxHashSet;
use vmsslint_arm::values::{Members, field, in_place_of};
use vmsslint_source::{
    Mode, Origin, Presence, Problem, ProblemKind, Product, Resource, Shape, Span, Syntax, Value,
};

use super::symbol::Instance;
use super::{Callee, Context, Session, origin};
use crate::registry;
use crate::syntax::{Declaration, Role};

impl Session<'_> {
    /// Lists all that the root deploys, and its outputs.
    pub(crate) fn deploy(&self, root: &Callee) {
        self.list(root, Presence::On);
        let lacks_inputs = match root {
            Callee::Json(template) => template.lacks_inputs(&self.run),
            Callee::Bicep(scope) => (0..scope.slots.len()).fold(false, |lacks, at| {
                let context = self.at(scope, at);
                let declaration = context.declaration();
                if declaration.role == Role::Output && self.run.options.view.is_whole {
                    let (name, value) =
                        (format!("outputs.{}", declaration.name), context.declared_value());
                    context.product(&name, value, Presence::On);
                }
                let is_open = || {
                    context.is_required()
                        && !context.is_secret()
                        && !scope.call.inputs.has(&self.run, &declaration.name)
                };
                lacks || (declaration.role == Role::Parameter && is_open())
            }),
        };
        self.run.deployment.borrow_mut().lacks_inputs |= lacks_inputs;
    }

    fn list(&self, callee: &Callee, presence: Presence) {
        match callee {
            Callee::Json(template) => template.list(&self.run, presence),
            Callee::Bicep(scope) => {
                (0..scope.slots.len()).for_each(|at| self.at(scope, at).deploy(presence))
            }
        }
    }
}

impl Context<'_> {
    pub(super) fn is_probed(self) -> bool {
        self.run.options.probe.is_some_and(|probe| self.declaration().span.contains(probe))
    }

    fn deploy(self, around: Presence) {
        let (declaration, options) = (self.declaration(), self.run.options);
        if !declaration.is_symbol() {
            let has_value =
                !matches!(declaration.role, Role::Function | Role::Type | Role::Assignment);
            return drop((self.is_probed() && has_value).then(|| self.declared_value()));
        }
        let kind = self.file().resource_type(self.within).to_ascii_lowercase();
        let linked = || self.session.project.linked(self.file(), declaration).map(|(id, _)| id);
        let is_wanted = match declaration.role {
            Role::Module => linked().is_none_or(|id| !self.session.unwanted.contains(&id)),
            Role::Existing => false,
            _ => (options.wanted)(&kind),
        };
        if !is_wanted && !options.view.is_whole && options.probe.is_none() {
            return;
        }
        for instance in &self.instances().all {
            let (level, presence) = (self.run.descend(), around.min(instance.presence));
            // An instance takes about as much memory as this many values.
            if level.is_none() || !self.run.spend(24) {
                return self.run.leave_out(Some(declaration.header));
            }
            match declaration.role {
                Role::Module => self.deploy_module(instance, presence),
                _ if is_wanted => self.record(instance, &kind, presence),
                Role::Resource if options.view.is_whole => {
                    self.product(&kind, self.request(instance), presence)
                }
                _ => drop(self.is_probed().then(|| self.body(instance))),
            }
        }
    }

    fn deploy_module(self, instance: &Instance, presence: Presence) {
        if let Some(callee) = self.callee(instance) {
            return self.session.list(callee, presence);
        }
        let declaration = self.declaration();
        if self.run.options.view.is_whole || self.is_probed() {
            self.product(&self.file().resource_type(self.within), self.body(instance), presence);
        }
        // The tabs of a paste have no folders, so there it may mean another file of that name.
        if self.session.project.cycles.contains(&declaration.header)
            && self.run.options.mode == Mode::Project
        {
            let message = "This module leads back to the file that calls it.";
            let problem = Problem::new(ProblemKind::Evaluation, declaration.header, message);
            self.run.report(
                problem.with_help("Bicep cannot build a cycle of modules. Check the path."),
            );
            return self.run.note_incomplete();
        }
        if presence == Presence::Off {
            return;
        }
        self.run.note_incomplete();
        if self.session.project.linked(self.file(), declaration).is_none() {
            self.run.report(not_checked(declaration));
        }
    }

    fn record(self, instance: &Instance, kind: &str, presence: Presence) {
        let declaration = self.declaration();
        let body = self.request(instance);
        if body.as_object().is_none() {
            return self.run.note_incomplete();
        }

        let resource = Resource {
            kind: kind.into(),
            name: declaration.name.clone(),
            is_data: false,
            module: self.scope.call.address.clone(),
            address: "".into(),
            id: Some(self.id(instance)),
            header: declaration.header,
            body,
            presence,
        };
        self.run.add_resource(resource, &self.name(instance));
    }

    fn product(self, kind: &str, value: Value, presence: Presence) {
        let own = self.declaration();

        let address = match &*self.scope.call.address {
            "" => own.name.clone(),
            module => format!("{module}.{}", own.name).into(),
        };
        let (declaration, header) = (format!("{kind} {address}"), own.header);
        self.run.add_product(Product {
            declaration,
            address,
            header,
            value,
            presence,
            is_condition: false,
        });
    }

    /// The object of an instance, as it is written.
    pub(super) fn body(self, instance: &Instance) -> Value {
        let declaration = self.declaration();
        self.once(&instance.body, &|| {
            let Some(body) = declaration.body().or(declaration.value.as_ref()) else {
                return Value::NULL;
            };
            let outer = self.run.resource.replace(Some(declaration.header));
            let mut value = self.inside(instance, &|it| it.value(body));
            self.run.resource.set(outer);
            value.origin = value.origin.map(|it| it.with_key(declaration.header));
            value
        })
    }

    /// The body as the compiler would write it: with its type and all that it depends on.
    fn request(self, instance: &Instance) -> Value {
        let (declaration, body) = (self.declaration(), self.body(instance));
        let Some((object, target)) = body.as_object().zip(declaration.target.as_ref()) else {
            return body;
        };
        let (kind, start) = (self.file().resource_type(self.within), target.span.start + 1);
        let place =
            match self.text(target.span).strip_prefix('\'').is_some_and(|it| it.starts_with(&kind))
            {
                true => origin(Span { start, end: start + kind.len() as u32, ..target.span }),
                false => Origin::new(target.span, Syntax::GENERATED),
            };
        let mut all: Members = vec![("type".into(), Value::from(kind).at(place))];
        if let Some((version, span)) = self.file().api_version(self.within) {
            all.push((
                "apiVersion".into(),
                Value::from(version).at(if self.text(span) == version {
                    origin(span)
                } else {
                    Origin::new(span, Syntax::GENERATED)
                }),
            ));
        }
        let is_own = |key: &str| !matches!(key, "parent" | "scope" | "dependsOn");
        all.extend(object.members.iter().filter(|(key, _)| is_own(key)).cloned());
        all.extend(self.dependencies(field(&body, "dependsOn")).map(|it| ("dependsOn".into(), it)));
        in_place_of(&body, Value::object_of_extent(all, object.extent))
    }

    /// The IDs of what the declaration names, in `dependsOn` or anywhere else.
    fn dependencies(self, stated: Option<&Value>) -> Option<Value> {
        let (file, declaration) = (self.file(), self.declaration());
        let mut ids = Vec::new();
        stated.into_iter().for_each(|it| self.add_ids(it, &mut ids));
        let written = declaration.body().and_then(|it| it.member("dependsOn"));
        let implied = declaration
            .uses
            .iter()
            .filter(|it| written.is_none_or(|list| !list.span.contains(it.span)));
        let mut pending: Vec<_> = implied.map(|it| it.of).chain(declaration.owner).collect();
        let mut seen = FxHashSet::default();
        while let Some(at) = pending.pop().filter(|_| self.run.spend(1)) {
            let used = &file.declarations[at];
            match used.role {
                _ if !seen.insert(at) || at == self.within => {}
                Role::Resource | Role::Module => {
                    self.add_ids(&self.of(at).declared_value(), &mut ids)
                }
                Role::Variable | Role::Existing => {
                    pending.extend(used.uses.iter().map(|it| it.of).chain(used.owner))
                }
                _ => {}
            }
        }
        match stated {
            Some(stated) => Some(in_place_of(stated, Value::list(ids))),
            None => (!ids.is_empty()).then(|| Value::list(ids)),
        }
    }

    fn add_ids(self, symbols: &Value, ids: &mut Vec<Value>) {
        let repeated = symbols.as_unknown().map(|it| &it.shape);
        match (symbols.as_list(), field(symbols, "id"), repeated) {
            (Some(all), ..) if self.run.spend(all.len()) => {
                all.iter().for_each(|it| self.add_ids(it, ids))
            }
            (_, Some(id), _) => ids.push(Value { origin: symbols.origin.clone(), ..id.clone() }),
            (.., Some(Shape::Repeated(one))) => self.add_ids(one, ids),
            (.., Some(_)) => ids.push(symbols.clone()),
            _ => {}
        }
    }
}

/// The problem of a module or template that is named and is not in the input.
pub(crate) fn not_checked(declaration: &Declaration) -> Problem {
    let (message, help) = match registry::is_reference(declaration.target()) {
        true => (
            "This module is in a registry, so it is not checked here.",
            "Run `bicep restore`, and check it with the command line.",
        ),
        false => {
            ("This file is not in the input, so it is not checked.", "Add the file to the input.")
        }
    };
    let place = declaration.target.as_ref().map_or(declaration.header, |it| it.span);
    Problem::new(ProblemKind::NotChecked, place, message).with_help(help)
}
