//! Reads plain JavaScript data into Rust types.
//!
//! The data comes from the engine or the host script, so an error need not say what is wrong with
//! it. That, and giving a struct its members in order and not by name, makes this a fraction of the
//! code that `serde-wasm-bindgen` generates.

use std::fmt::{self, Display};

use js_sys::{Array, Reflect};
use serde::de::{self, DeserializeSeed, IntoDeserializer, SeqAccess, Visitor};
use wasm_bindgen::prelude::*;

pub(super) struct Reader(pub(super) JsValue);

/// The data is not of the type that was asked for.
#[derive(Debug)]
pub(super) struct Mismatch;

type Read<T> = Result<T, Mismatch>;

/// The items of an array. One that is `undefined` counts as left out, and takes its default.
struct Items {
    array: Array,
    next: u32,
}

impl Reader {
    fn string(self) -> Read<String> {
        self.0.as_string().ok_or(Mismatch)
    }

    fn variant(self, names: &[&str]) -> Read<u32> {
        let name = self.string()?;
        names.iter().position(|it| *it == name).map(|index| index as u32).ok_or(Mismatch)
    }

    fn items(self) -> Read<Items> {
        Ok(Items { array: self.0.dyn_into().map_err(|_| Mismatch)?, next: 0 })
    }

    fn members(self, names: &[&str]) -> Read<Items> {
        let array = Array::new();
        for &name in names {
            array.push(&Reflect::get(&self.0, &name.into()).map_err(|_| Mismatch)?);
        }
        Ok(Items { array, next: 0 })
    }
}

impl Items {
    fn take(&mut self) -> Option<Reader> {
        let item = self.array.get(self.next);
        self.next += 1;
        (!item.is_undefined()).then_some(Reader(item))
    }
}

impl<'de> de::Deserializer<'de> for Reader {
    type Error = Mismatch;

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or(Mismatch)?)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_u32(visitor)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u32(self.0.as_f64().ok_or(Mismatch)? as u32)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_string(self.string()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_seq(self.members(names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_enum(self.variant(names)?.into_deserializer())
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Read<V::Value> {
        Err(Mismatch)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u16 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> SeqAccess<'de> for Items {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.take().map(|item| seed.deserialize(item)).transpose()
    }
}

impl de::Error for Mismatch {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

impl std::error::Error for Mismatch {}

impl Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("The page was given data that it cannot read.")
    }
}
