//! Gives YAML's events to serde's visitors one at a time, so that no document is held in memory.

use super::events::{Error, Event, Events, Kind};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor, value};

impl<'de> Deserializer<'de> for &mut Events<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Event { kind, index } = self.next()?;
        let value = match kind {
            Kind::Plain(text) => visit_plain(&text, visitor),
            Kind::Text(text) => visitor.visit_str(&text),
            Kind::List => visitor.visit_seq(self),
            Kind::Mapping => visitor.visit_map(self),
            Kind::End => visitor.visit_unit(),
        };
        value.map_err(|error| error.or_at(index))
    }

    /// Any scalar is given as it was written.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Event { kind: Kind::Plain(text), index } = self.peek()? else {
            return self.deserialize_any(visitor);
        };
        let value = visitor.visit_str(text).map_err(|error: Error| error.or_at(*index));
        self.next()?;
        value
    }

    /// A key with nothing after it has an empty mapping.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !matches!(&self.peek()?.kind, Kind::Plain(text) if text.is_empty()) {
            return self.deserialize_any(visitor);
        }
        let index = self.next()?.index;
        let empty = value::MapDeserializer::new(std::iter::empty::<((), ())>());
        visitor.visit_map(empty).map_err(|error: Error| error.or_at(index))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct struct enum identifier ignored_any
    }
}

fn visit_plain<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value, Error> {
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    };
    match (text, number) {
        ("" | "~" | "null" | "Null" | "NULL", _) => visitor.visit_unit(),
        ("true" | "True" | "TRUE", _) => visitor.visit_bool(true),
        ("false" | "False" | "FALSE", _) => visitor.visit_bool(false),
        (_, Ok(number)) => visitor.visit_u64(number),
        (_, Err(_)) => visitor.visit_str(text),
    }
}

/// A visitor reads its list or mapping to the end, or else fails.
impl<'de> SeqAccess<'de> for Events<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if matches!(self.peek()?.kind, Kind::End) {
            self.next()?;
            return Ok(None);
        }
        seed.deserialize(self).map(Some)
    }
}

impl<'de> MapAccess<'de> for Events<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }
}
