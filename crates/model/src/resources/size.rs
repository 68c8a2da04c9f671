//! The VM sizes that a scale set runs on.

use super::ScaleSet;
use crate::data::sizes::Size;
use crate::field::Field;
use crate::logic::{Known, Truth};

impl<'a> ScaleSet<'a> {
    /// The fields that name its sizes: `sku.name`, or each size of an instance mix.
    pub fn size_fields(&self) -> Vec<Field<'a>> {
        let name = self.get("sku.name");
        if !name.is("Mix").holds() {
            return vec![name];
        }
        let list = self.get("properties.skuProfile.vmSizes");
        let unseen = list.needs().map(|_| list.item(0));
        list.items().chain(unseen).map(|size| size.get("name")).collect()
    }

    /// Each of its sizes with the field that names it. One that the data lacks is unknown.
    pub fn sizes(&self) -> impl Iterator<Item = (Field<'a>, Known<'a, Size>)> + use<'a> {
        self.size_fields().into_iter().map(|field| (field, field.text().look_up(Size::find)))
    }

    pub fn has_specialty_size(&self) -> Truth<'a> {
        Truth::any(self.size_fields().into_iter().map(is_specialty))
    }
}

pub fn is_specialty(size: Field<'_>) -> Truth<'_> {
    size.text().look_up(Size::find).is(Size::is_specialty)
}
