//! Checks values while they are read, since only then does the parser know their line.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};
use unicode_normalization::UnicodeNormalization;

/// A value that may be written as a map, as a text, or as a list of those.
pub trait Written: Sized {
    type Fields: for<'de> Deserialize<'de>;
    const EXPECTED: &str;

    fn from_fields(fields: Self::Fields) -> Result<Self, String>;

    fn from_text(_: &str) -> Result<Self, String> {
        Err(format!("expected {}", Self::EXPECTED))
    }
}

pub struct One<T>(pub T);

/// One value, or a list that is not empty.
pub struct Several<T>(pub Vec<T>);

struct Reader<T> {
    takes_list: bool,
    of: PhantomData<T>,
}

impl<'de, T: Written> Visitor<'de> for Reader<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        Ok(vec![T::from_text(text).map_err(E::custom)?])
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<T>, A::Error> {
        let fields = T::Fields::deserialize(MapAccessDeserializer::new(map))?;
        Ok(vec![T::from_fields(fields).map_err(de::Error::custom)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        if !self.takes_list {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        let mut values = Vec::new();
        while let Some(One(value)) = items.next_element()? {
            values.push(value);
        }
        if values.is_empty() { Err(de::Error::custom("the list is empty")) } else { Ok(values) }
    }
}

impl<'de, T: Written> Deserialize<'de> for One<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(deserializer.deserialize_any(Reader { takes_list: false, of: PhantomData })?.remove(0)))
    }
}

impl<'de, T: Written> Deserialize<'de> for Several<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader { takes_list: true, of: PhantomData }).map(Self)
    }
}

/// Reads any scalar as it is written, so `1.10` keeps its zero, but without the line break that ends a block. It must not
/// be empty.
pub fn text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: fn(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    struct Text<T>(fn(&str) -> Result<T, String>);

    impl<T> Visitor<'_> for Text<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a text; put it in quotes if it has `: ` or starts with a bracket")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            let text = String::from_iter(text.trim_end_matches('\n').nfc());
            if text.is_empty() {
                Err(E::custom("must not be empty"))
            } else {
                self.0(&text).map_err(E::custom)
            }
        }
    }
    deserializer.deserialize_str(Text(parse))
}

pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text(deserializer, |text| Ok(Self(text.into())))
    }
}
