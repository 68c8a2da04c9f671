//! Collects what modules and the lock file say of the azurerm provider.

use super::{Evaluator, ModuleId, Scope};
use crate::project::Module;
use crate::tree::{Attribute, Block};
use vmsslint_source::Provider;

impl Evaluator<'_> {
    pub(super) fn list_provider(&mut self, id: ModuleId, module: &Module, provider: &mut Provider) {
        let scope = Scope::of(id);
        let requirements =
            module.all("terraform").flat_map(|block| block.blocks("required_providers"));
        for requirement in requirements.flat_map(Block::attributes).filter(|r| is_azurerm(r)) {
            if let Some((key, version)) = requirement.value.member("version") {
                let value = self.settled(version, scope);
                provider.constraints.push(value.at(version.origin().with_key(key.span)));
            } else if requirement.value.as_text().is_some() {
                provider.constraints.push(self.attribute(requirement, scope));
            }
        }
        for block in module.all("provider") {
            let is_lock = block.label(0).ends_with("/hashicorp/azurerm");
            if block.label(0) != "azurerm" && !is_lock {
                continue;
            }
            let version = block.attribute("version").map(|version| self.attribute(version, scope));
            match (is_lock, id) {
                (true, 0) => provider.locked = version,
                (true, _) => {}
                (false, _) => provider.constraints.extend(version),
            }
            if id == 0 && !is_lock {
                provider.blocks.push(self.body(block, scope));
            }
        }
    }
}

fn is_azurerm(requirement: &Attribute) -> bool {
    match requirement.value.member("source").and_then(|(_, source)| source.as_text()) {
        Some(source) => {
            source.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case("azurerm"))
        }
        None => &*requirement.name == "azurerm",
    }
}
