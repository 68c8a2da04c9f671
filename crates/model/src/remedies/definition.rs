use vmsslint_source::{Change, New};

use crate::fix::Fix;
use crate::resources::ScaleSet;

impl<'a> Fix<'a> {
    /// The Terraform address of the definition of a scale set's gallery image. Where only its
    /// version is in the input, the fix adds a data source for the definition beside that.
    pub fn reading_definition(self, set: &ScaleSet<'a>) -> Option<(Self, String)> {
        if let Some(definition) = set.image.definition {
            return Some((self, definition.local_address(set.resource)?.to_owned()));
        }
        let version = set.image.version?;
        version.local_address(set.resource).filter(|address| !address.ends_with(']'))?;
        let (body, label) =
            (version.terraform_body?, format!("{}_definition", version.terraform?.name));
        let copied = |from| body.get(from).origin().cloned().map(New::Copy);
        let change = Change::AddResource {
            before: body.origin()?.clone(),
            header: format!("data \"azurerm_shared_image\" \"{label}\""),
            body: New::block([
                ("name", copied("image_name")?),
                ("gallery_name", copied("gallery_name")?),
                ("resource_group_name", copied("resource_group_name")?),
            ]),
        };
        Some((self.change(change), format!("data.azurerm_shared_image.{label}")))
    }
}
