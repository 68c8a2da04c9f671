//! The names of a struct's members in JSON, also of those that are left out when they are empty.

use serde::de::value::Error;
use serde::de::{Deserialize, Deserializer, Error as _, Visitor};

#[doc(hidden)]
pub fn members<T: for<'de> Deserialize<'de>>() -> &'static [&'static str] {
    let mut names = &[][..];
    // It fails once it has been told the names.
    drop(T::deserialize(Listener(&mut names)));
    names
}

struct Listener<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for Listener<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("there is no value"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = names;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

#[test]
fn members_that_are_empty_by_default_are_listed() {
    assert_eq!(members::<crate::Request>(), ["files", "before", "options"]);
    assert!(members::<crate::Options>().contains(&"environments"));
}
