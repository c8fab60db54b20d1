//! Reads our types out of a file's JSON. An error names the exact place and the cause.

use crate::ui::Error;
use crate::ui::given::Given;
use crate::ui::messages::Message;
use crate::ui::text::shortened;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::Value;
use serde_path_to_error::Segment;

type Names = &'static [&'static str];
type Read<T> = Result<T, Fault>;

/// Reads the part of a file found at `place`.
pub(crate) fn read<T: DeserializeOwned>(place: &str, value: &Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(Lenient(value)).map_err(|error| {
        let place = (error.path().iter()).fold(place.to_owned(), |place, step| match step {
            Segment::Seq { .. } => format!("{place}{step}"),
            _ => format!("{place}.{}", shortened(&step.to_string())),
        });
        let not_among =
            |place: &str, known: Names, name| Given::Text(name).not_among(place, &known.join(", "));
        match error.into_inner() {
            Fault::Type(wanted) => error!("error.type", place = place, wanted = tr!(wanted)),
            Fault::Length => error!("error.length", place = place),
            Fault::Missing(name) => error!("error.missing", place = place, name = name),
            Fault::Field(name, known) => not_among(&format!("{place}.{name}"), known, name),
            Fault::Variant(name, known) => not_among(&place, known, name),
            Fault::Other(words) => Error::new(words).at(&place),
        }
    })
}

/// serde's errors as data, to be worded in the person's language.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum Fault {
    Type(Message),
    Length,
    Missing(&'static str),
    Field(String, Names),
    Variant(String, Names),
    Other(String),
}

impl de::Error for Fault {
    fn custom<T: std::fmt::Display>(words: T) -> Self {
        Self::Other(words.to_string())
    }

    /// Types are checked before a visitor sees them, so this is a whole number out of its range.
    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        Self::Type(msg!("type.whole"))
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self::Length
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }

    fn unknown_variant(name: &str, known: Names) -> Self {
        Self::Variant(name.to_owned(), known)
    }
}

/// Reads as serde_json does, but takes `3.0` as a whole number and a choice in any letter case,
/// and refuses a misspelt field, which would otherwise be dropped without a word.
struct Lenient<'de>(&'de Value);

fn whole(value: &Value) -> Option<i64> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0);
    number.map(|number| number as i64)
}

fn items(value: &Value) -> Option<SeqDeserializer<impl Iterator<Item = Lenient<'_>>, Fault>> {
    Some(SeqDeserializer::new(value.as_array()?.iter().map(Lenient)))
}

fn fields(value: &Value) -> Option<impl de::MapAccess<'_, Error = Fault>> {
    let fields = value.as_object()?.iter();
    let fields = fields.map(|(name, it)| (name.as_str(), Lenient(it)));
    Some(MapDeserializer::new(fields))
}

/// Methods that take one type of value, and name it when they meet another.
macro_rules! typed {
    ($($($method:ident)+ => $visit:ident($take:path, $wanted:literal);)+) => {$($(
        fn $method<V: Visitor<'de>>(self, to: V) -> Read<V::Value> {
            to.$visit($take(self.0).ok_or(Fault::Type(msg!($wanted)))?)
        }
    )+)+};
}

impl<'de> de::Deserializer<'de> for Lenient<'de> {
    type Error = Fault;

    typed! {
        deserialize_bool => visit_bool(Value::as_bool, "type.boolean");
        deserialize_f32 deserialize_f64 => visit_f64(Value::as_f64, "type.number");
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_i64(whole, "type.whole");
        deserialize_char deserialize_str deserialize_string => visit_str(Value::as_str, "type.text");
        deserialize_seq => visit_seq(items, "type.list");
        deserialize_map => visit_map(fields, "type.object");
    }

    serde::forward_to_deserialize_any! { bytes byte_buf unit_struct identifier ignored_any }

    fn deserialize_any<V: Visitor<'de>>(self, to: V) -> Read<V::Value> {
        self.0.deserialize_any(to).map_err(de::Error::custom)
    }

    /// A choice that holds nothing is written as its name.
    fn deserialize_unit<V: Visitor<'de>>(self, to: V) -> Read<V::Value> {
        self.0.as_null().ok_or(Fault::Type(msg!("type.text")))?;
        to.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, to: V) -> Read<V::Value> {
        match self.0 {
            Value::Null => to.visit_none(),
            _ => to.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, to: V) -> Read<V::Value> {
        to.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, to: V) -> Read<V::Value> {
        let items = items(self.0).ok_or(Fault::Type(msg!("type.list")))?;
        items.deserialize_any(to)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, n: usize, to: V) -> Read<V::Value> {
        self.deserialize_tuple(n, to)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, known: Names, to: V) -> Read<V::Value> {
        let mut names = self.0.as_object().into_iter().flat_map(|it| it.keys());
        match names.find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(Fault::Field(shortened(name), known)),
            None => self.deserialize_map(to),
        }
    }

    /// A variant is its name, or an object whose one field has that name.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, known: Names, to: V) -> Read<V::Value> {
        let variant = match self.0 {
            Value::Object(fields) if fields.len() == 1 => fields.iter().next(),
            Value::String(name) => Some((name, &Value::Null)),
            _ => None,
        };
        let (name, contents) = variant.ok_or(Fault::Type(msg!("type.text")))?;
        let found = known.iter().find(|it| it.eq_ignore_ascii_case(name.trim()));
        let entry = (found.copied().unwrap_or(name), Lenient(contents));
        let entries = MapDeserializer::new([entry].into_iter());
        to.visit_enum(MapAccessDeserializer::new(entries))
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Lenient<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[cfg(test)]
mod tests;
