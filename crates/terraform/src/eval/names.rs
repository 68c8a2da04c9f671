//! Finds what the first words of a reference name.

use vmsslint_source::{Cause, Unknown, Value};

use super::files::{TEMPLATE_VARIABLES, working_directory};
use super::{Evaluator, ModuleId, Scope, slot};
use crate::syntax::UNREAD;
use crate::tree::Reference;
use crate::values::Outcome;

impl Evaluator<'_> {
    pub(super) fn reference(&mut self, reference: &Reference, scope: Scope<'_>) -> Outcome {
        let (value, steps_taken) = self.resolve(reference, scope)?;
        self.follow(value, &reference.steps[steps_taken..], scope)
    }

    /// The value that a reference starts from, and how many of its steps name it.
    fn resolve(&mut self, reference: &Reference, scope: Scope<'_>) -> Outcome<(Value, usize)> {
        let (root, module) = (reference.root(), scope.module);
        if let Some(value) = self.bound(root, scope) {
            return Ok((value.clone(), 0));
        }
        if let Some(names) = scope.bindings().find(|binding| binding.name == TEMPLATE_VARIABLES) {
            return Ok((self.index(names.value, &root.into())?, 0));
        }
        if self.is_in_terragrunt() && root != UNREAD {
            self.doubts += usize::from(root != "local" && root != "include");
            return self.terragrunt_name(root, reference.word(0), module);
        }
        let value = match (root, reference.word(0)) {
            (UNREAD, _) => return Ok((self.unread(), 0)),
            ("var", Some(name)) => self.variable(module, name),
            ("local", Some(name)) => self.local(module, name),
            ("module", Some(name)) => return self.module_reference(name, reference, scope),
            (_, Some(name)) => return Ok(self.other_name(root, name, reference, scope)),
            (_, None) => return Ok((self.undeclared(scope, &[root]), 0)),
        };
        Ok((value, 1))
    }

    fn bound<'v>(&'v self, name: &str, scope: Scope<'v>) -> Option<&'v Value> {
        if let Some(binding) = scope.bindings().find(|binding| binding.name == name) {
            return Some(binding.value);
        }
        let (word, value) = self.instances[scope.instance?].repetition.as_ref()?;
        (*word == name).then_some(value)
    }

    fn other_name(
        &mut self,
        root: &str,
        name: &str,
        reference: &Reference,
        scope: Scope<'_>,
    ) -> (Value, usize) {
        let module = scope.module;
        let value = match (root, name, reference.word(1)) {
            ("data" | "ephemeral", kind, Some(name)) => {
                return (self.resource(module, root, kind, name), 2);
            }
            ("path", "module", _) => self.modules[module].path.as_str().into(),
            ("path", "root", _) => ".".into(),
            ("path", "cwd", _) => working_directory().into(),
            ("terraform", "workspace", _) => {
                Unknown::named([root, name].join("."), Cause::Input).not_null().into()
            }
            _ if root.contains('_') => self.resource(module, "resource", root, name),
            _ => self.undeclared(scope, &[root, name]),
        };
        (value, 1)
    }

    pub(super) fn local(&mut self, module: ModuleId, name: &str) -> Value {
        let Some(local) = self.modules[module].module.locals.get(name) else {
            return self.undeclared(Scope::of(module), &["local", name]);
        };
        let place = (&["local", name][..], local.key);
        self.remember(slot(module, local), place, &mut |this| {
            this.attribute(local, Scope::of(module))
        })
    }

    pub(super) fn unread(&mut self) -> Value {
        self.doubts += 1;
        self.stranger("the part that is left out", Cause::Unread)
    }

    /// A name whose declaration is not in the input, as is usual in a paste.
    pub(super) fn undeclared(&mut self, scope: Scope<'_>, words: &[&str]) -> Value {
        self.doubts += 1;
        let unknown = Unknown::named(words.join("."), Cause::Input);
        match scope.instance {
            Some(instance) if matches!(words, ["each" | "count" | "self", ..]) => {
                let unknown =
                    Unknown { nullable: !matches!(words, [_, "key" | "index"]), ..unknown };
                unknown.scoped(&self.instances[instance].address).into()
            }
            _ if scope.module == 0 => unknown.into(),
            _ => unknown.scoped(&self.modules[scope.module].address).into(),
        }
    }
}
