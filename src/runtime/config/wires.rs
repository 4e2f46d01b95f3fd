//! What the wiring tables share: entries that are short or long, and names that are used once.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::Range;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::Config;
use crate::input_file::{FileError, unknown};

/// A table of names, such as `[gpio.lamps]`.
pub type Wires<T> = BTreeMap<Spanned<String>, Spanned<Entry<T>>>;

/// A table that can be written as its first key's value alone: `17` for `{ pin = 17 }`.
pub trait Shortened {
    const KEY: &str;
}

#[derive(Debug)]
pub struct Entry<T>(pub T);

impl<'de, T: Shortened + Deserialize<'de>> Deserialize<'de> for Entry<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Either(PhantomData)).map(Self)
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: Shortened + Deserialize<'de>> Either<T> {
    fn lengthened<E: de::Error>(value: impl IntoDeserializer<'de, E>) -> Result<T, E> {
        T::deserialize(BTreeMap::from([(T::KEY, value)]).into_deserializer())
    }
}

impl<'de, T: Shortened + Deserialize<'de>> Visitor<'de> for Either<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a {0}, or a table such as {{ {0} = ..., active = ... }}", T::KEY)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        Self::lengthened(number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        Self::lengthened(text.to_owned())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

/// Something that the file says of one thing, and where.
pub struct Use {
    pub thing: String,
    pub user: String,
    pub span: Range<usize>,
}

impl Config {
    /// The entries of a table by what each names, which must be one of `known`.
    pub(super) fn named<'a, K: Display + Ord + Copy, T>(
        &self,
        wires: &'a Wires<T>,
        known: &[K],
    ) -> Result<BTreeMap<K, (&'a T, Range<usize>)>, FileError> {
        let mut found = BTreeMap::new();
        for (key, entry) in wires {
            let name = key.get_ref().trim().to_lowercase();
            let Some(&thing) = known.iter().find(|thing| thing.to_string() == name) else {
                return Err(self
                    .source
                    .error(key.span(), unknown("key", &name, known.iter().map(K::to_string))));
            };
            if found.insert(thing, (&entry.get_ref().0, entry.span())).is_some() {
                return Err(self.source.error(key.span(), format!("`{thing}` is in this table twice")));
            }
        }
        Ok(found)
    }

    /// Points at the later of two uses of one thing.
    pub(super) fn refuse_clashes(&self, mut uses: Vec<Use>) -> Result<(), FileError> {
        uses.sort_by_key(|it| it.span.start);
        let mut first_users = BTreeMap::new();
        for Use { thing, user, span } in &uses {
            if let Some(first) = first_users.insert(thing, user) {
                return Err(self
                    .source
                    .error(span.clone(), format!("{thing} is wired to both {first} and {user}")));
            }
        }
        Ok(())
    }
}
