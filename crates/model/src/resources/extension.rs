use super::Resource;
use crate::data::arm_schema::Member;
use crate::data::extensions;
use crate::field::Field;
use crate::logic::Truth;

/// An extension, written inside a scale set or as a resource of its own.
#[derive(Clone, Copy)]
pub struct Extension<'a> {
    /// The item of `extensionProfile.extensions`, or the separate resource's model.
    pub field: Field<'a>,
    pub separate: Option<Resource<'a>>,
}

impl<'a> Extension<'a> {
    pub const KIND: &'static str = "microsoft.compute/virtualmachinescalesets/extensions";

    pub fn inline(field: Field<'a>) -> Self {
        Self { field, separate: None }
    }

    pub fn separate(resource: Resource<'a>) -> Self {
        Self { field: resource.model, separate: Some(resource) }
    }

    /// The field at a path below its `properties`: `settings.port`.
    pub fn get(self, path: &'a str) -> Field<'a> {
        self.field.get("properties").get(path)
    }

    /// A setting that may be protected or not.
    pub fn setting(self, key: &'a str) -> Field<'a> {
        let (open, protected) =
            (self.get("settings").get(key), self.get("protectedSettings").get(key));
        if open.is_set().holds() || protected.is_set().is_no() { open } else { protected }
    }

    /// What is known of its handler, if that is one of Microsoft's common ones.
    pub fn handler(self) -> Option<&'static Member> {
        let publisher = self.get("publisher").text().value()?;
        let handler = extensions::handler(self.get("type").text().value()?);
        handler.filter(|_| publisher.to_ascii_lowercase().starts_with("microsoft."))
    }

    pub fn is_disk_encryption(self) -> Truth<'a> {
        self.get("type").is_one_of(&["AzureDiskEncryption", "AzureDiskEncryptionForLinux"])
    }

    /// Whether it is deployed: a separate one may have a switch of its own.
    pub fn exists(self) -> Truth<'a> {
        self.separate.map_or(self.field.is_set(), Resource::exists)
    }

    /// Its own name in lower case, as symbolic text. A template puts its parent's name before it.
    pub fn name(self) -> Option<String> {
        let name = self.field.get("name").value()?.symbolic()?.to_ascii_lowercase();
        let is_nested = self.separate.is_some_and(|resource| resource.terraform.is_none());
        Some(if is_nested { name.rsplit('/').next()?.to_owned() } else { name })
    }

    /// Whether it is the handler of this publisher and type.
    pub fn is(self, publisher: &str, kind: &str) -> Truth<'a> {
        self.get("publisher").is(publisher) & self.get("type").is(kind)
    }

    /// Whether it is the Application Health extension.
    pub fn is_health(self) -> Truth<'a> {
        self.get("type").is_one_of(&["ApplicationHealthLinux", "ApplicationHealthWindows"])
    }

    pub fn is_monitor_agent(self) -> Truth<'a> {
        self.get("type").is_one_of(&["AzureMonitorLinuxAgent", "AzureMonitorWindowsAgent"])
    }

    /// Whether it makes the instances Service Fabric nodes.
    pub fn is_service_fabric(self) -> Truth<'a> {
        self.get("type").text().is(|kind| kind.to_ascii_lowercase().starts_with("servicefabric"))
    }
}
