//! JavaScript's objects of options, read into typed settings.
//!
//! `serde_wasm_bindgen` only looks up the fields that a struct has, so it cannot see a mistyped key.

use js_sys::{Array, Object, Reflect, Symbol};
use serde::de::value::{Error as Fault, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error as _, MapAccess, Visitor};
use wasm_bindgen::{JsCast, JsValue};

use crate::{Error, ErrorCode, Result};

/// The options that no settings have taken yet. One that is `undefined` or `null` counts as left out.
pub(super) struct Options {
    given: Vec<(String, JsValue)>,
    known: Vec<&'static str>,
}

/// The settings that `options` describes. A key that they lack, or a wrong value, is refused by its name.
#[cfg_attr(feature = "wasm-packer", allow(dead_code, reason = "the builds share this module"))]
pub(super) fn read_options<T: DeserializeOwned>(options: &JsValue) -> Result<T> {
    Options::of(options)?.finish()
}

impl Options {
    pub(super) fn of(options: &JsValue) -> Result<Self> {
        if options.is_null_or_undefined() {
            return Ok(Self { given: Vec::new(), known: Vec::new() });
        }
        Self::of_object(options).ok_or_else(|| ErrorCode::BadOption.because("the options must be an object"))
    }

    /// Settings that share the object with others.
    pub(super) fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        T::deserialize(self).map_err(refusal)
    }

    /// The last settings, after which no key may be left.
    pub(super) fn finish<T: DeserializeOwned>(mut self) -> Result<T> {
        let settings = self.take()?;
        self.refuse_rest().map_err(refusal)?;
        Ok(settings)
    }

    /// `None` for a single value or a collection.
    fn of_object(value: &JsValue) -> Option<Self> {
        if !value.is_object() || Reflect::has(value, &Symbol::iterator()).ok()? {
            return None;
        }
        let entries = Object::entries(value.unchecked_ref::<Object>());
        let pairs = entries.iter().map(JsCast::unchecked_into::<Array>);
        let set = pairs.filter(|pair| !pair.get(1).is_null_or_undefined());
        let given = set.filter_map(|pair| Some((pair.get(0).as_string()?, pair.get(1)))).collect();
        Some(Self { given, known: Vec::new() })
    }

    fn refuse_rest(&self) -> std::result::Result<(), Fault> {
        let Some((key, _)) = self.given.first() else { return Ok(()) };
        Err(Fault::custom(format!("there is no option \"{key}\"; the options are {}", self.known.join(", "))))
    }
}

fn refusal(fault: Fault) -> Error {
    ErrorCode::BadOption.because(fault.to_string())
}

impl<'de> Deserializer<'de> for &mut Options {
    type Error = Fault;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> std::result::Result<V::Value, Fault> {
        self.known.extend(fields);
        let own = self.given.extract_if(.., |(key, _)| fields.contains(&key.as_str()));
        visitor.visit_map(Fields(own.collect()))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> std::result::Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> std::result::Result<V::Value, Fault> {
        visitor.visit_map(Fields(std::mem::take(&mut self.given)))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq
        tuple tuple_struct map enum identifier ignored_any
    }
}

/// One struct's keys and values, read from the last.
struct Fields(Vec<(String, JsValue)>);

impl<'de> MapAccess<'de> for Fields {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> std::result::Result<Option<K::Value>, Fault> {
        self.0.last().map(|(key, _)| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> std::result::Result<V::Value, Fault> {
        let (key, value) = self.0.pop().expect("serde asks for a key before its value");
        let read = match Options::of_object(&value) {
            Some(mut inner) => seed.deserialize(&mut inner).and_then(|read| inner.refuse_rest().map(|()| read)),
            None => seed.deserialize(serde_wasm_bindgen::Deserializer::from(value)).map_err(Fault::custom),
        };
        read.map_err(|fault| Fault::custom(format!("the option \"{key}\" cannot be read: {fault}")))
    }
}
