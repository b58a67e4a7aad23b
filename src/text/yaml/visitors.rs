//! The parts from which a file format's reader is made.

use crate::{engine::excerpt, text::suggest};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use std::fmt;

/// A mapping with fixed keys, in any letter case.
pub(crate) trait Mapping {
    type Value;
    const WHAT: &str;
    const KEYS: &[&str];

    fn read<'de, A: MapAccess<'de>>(self, entries: Entries<A>) -> Result<Self::Value, A::Error>;
}

pub(crate) struct Map<M>(pub M);

impl<'de, M: Mapping> DeserializeSeed<'de> for Map<M> {
    type Value = M::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<M::Value, D::Error> {
        source.deserialize_map(self)
    }
}

impl<'de, M: Mapping> Visitor<'de> for Map<M> {
    type Value = M::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(M::WHAT)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<M::Value, A::Error> {
        self.0.read(Entries { map, known: M::KEYS, seen: Vec::new() })
    }
}

pub(crate) struct Entries<A> {
    pub map: A,
    known: &'static [&'static str],
    seen: Vec<&'static str>,
}

impl<'de, A: MapAccess<'de>> Entries<A> {
    /// The next key. One that is unknown or repeated is an error.
    pub fn key(&mut self) -> Result<Option<&'static str>, A::Error> {
        self.map.next_key_seed(Scalar(|text: &str| {
            let key = self.known[choice("key", text, self.known)?];
            if self.seen.contains(&key) {
                return Err(format!("the key `{text}` is given twice"));
            }
            self.seen.push(key);
            Ok(key)
        }))
    }

    pub fn scalar<T, E: fmt::Display>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, A::Error> {
        self.map.next_value_seed(Scalar(parse))
    }

    /// Reads the value of `format`. A file without that key is in format 1.
    pub fn format(&mut self) -> Result<(), A::Error> {
        self.scalar(|text| match text {
            "1" => Ok(()),
            _ => Err(format!("this tilecheck reads format 1, not format {text}")),
        })
    }
}

/// The position of `text` among `known`, in any letter case.
pub(crate) fn choice(what: &str, text: &str, known: &[&str]) -> Result<usize, String> {
    if let Some(number) = known.iter().position(|name| name.eq_ignore_ascii_case(text.trim())) {
        return Ok(number);
    }
    let text = excerpt(text);
    Err(format!("unknown {what} `{text}`; {}", suggest(&text.to_lowercase(), known)))
}

/// A scalar, parsed from its text by a function.
pub(crate) struct Scalar<F>(pub F);

impl<'de, T, E: fmt::Display, F: FnOnce(&str) -> Result<T, E>> DeserializeSeed<'de> for Scalar<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<T, D::Error> {
        source.deserialize_str(self)
    }
}

impl<T, E: fmt::Display, F: FnOnce(&str) -> Result<T, E>> Visitor<'_> for Scalar<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a single value")
    }

    fn visit_str<Error: de::Error>(self, text: &str) -> Result<T, Error> {
        (self.0)(text).map_err(Error::custom)
    }
}

/// Lets a visitor see a list or a text, whichever is there.
pub(crate) struct Any<V>(pub V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<V::Value, D::Error> {
        source.deserialize_any(self.0)
    }
}

/// `true`, `yes`, `false` or `no`.
pub(crate) fn truth(text: &str) -> Result<bool, String> {
    let words = ["true", "yes", "false", "no"];
    Ok(matches!(words[choice("answer", text, &words)?], "true" | "yes"))
}
