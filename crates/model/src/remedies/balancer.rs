use crate::fix::Fix;
use crate::resources::{Balancer, Resource};

impl<'a> Balancer<'a> {
    /// The fix that makes it a Standard load balancer, if it is in the input.
    pub fn upgrading(self) -> Option<Fix<'a>> {
        let fix = Fix::review("Use a Standard load balancer").note(
            "This replaces the load balancer. Its public IP addresses have to be Standard too, \
             and traffic then needs a network security group that admits it.",
        );
        let fix = fix.set(self.resource?.get("sku.name"), "Standard");
        Some(self.basic_addresses().into_iter().fold(fix, Fix::upgrading_address))
    }
}

impl<'a> Fix<'a> {
    /// Makes a public IP address Standard, and so static.
    pub fn upgrading_address(self, address: Resource<'a>) -> Self {
        let method = address.get("properties.publicIPAllocationMethod");
        let fix = self.set_here(address.get("sku.name"), "Standard");
        if method.is("Static").holds() { fix } else { fix.set_here(method, "Static") }
    }
}
