//! Reads our types out of a JSON value, and names the place and the cause of a fault.
//!
//! serde_json's own reader, wrapped to track the place, compiles each type in several ways and
//! adds tens of kilobytes to the page. This one compiles only the way that our files use.

use crate::frame::text::shortened;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Expected, Unexpected, Visitor};
use serde_json::{Map, Value};
use std::fmt::{self, Display};

enum Cause {
    /// The message key of the type that was wanted.
    Type(&'static str),
    Length,
    Missing(&'static str),
    Unknown(String, &'static [&'static str]),
}

/// The way to a value, such as `.bays[2].x`, and what is wrong with it. Boxed to keep results small.
pub(super) struct Fault(Box<(String, Cause)>);

type Outcome<T> = Result<T, Fault>;

impl Fault {
    fn new(cause: Cause) -> Self {
        Self(Box::new((String::new(), cause)))
    }

    fn in_field(mut self, name: &str) -> Self {
        self.0.0 = format!(".{}{}", shortened(name), self.0.0);
        self
    }

    fn in_item(mut self, index: usize) -> Self {
        self.0.0 = format!("[{index}]{}", self.0.0);
        self
    }

    /// In the person's language, for a value that was found at `root`.
    pub fn explain(&self, root: &str) -> String {
        let (path, cause) = &*self.0;
        let place = format!("{root}{path}");
        match cause {
            Cause::Type(wanted) => tr!("error.type", place = place, wanted = tr!(wanted)),
            Cause::Length => tr!("error.length", place = place),
            Cause::Missing(name) => tr!("error.missing", place = place, name = name),
            Cause::Unknown(name, known) => {
                tr!(
                    "error.choice",
                    name = place,
                    options = known.join(", "),
                    value = name
                )
            }
        }
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.explain(""))
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    /// None of our types comes here.
    fn custom<T: Display>(_: T) -> Self {
        Self::new(Cause::Type("type.object"))
    }

    /// Types are checked before a visitor sees them, so this is a whole number out of its range.
    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        Self::new(Cause::Type("type.whole"))
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self::new(Cause::Length)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::Unknown(shortened(name), known))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'de>(pub &'de Value);

fn wanting<T>(key: &'static str, found: Option<T>) -> Outcome<T> {
    found.ok_or_else(|| Fault::new(Cause::Type(key)))
}

/// Some programs write 3 as 3.0.
fn whole(value: &Value) -> Option<i64> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0);
    number.map(|number| number as i64)
}

/// Methods that take one kind of value and hand it to one of the visitor's.
macro_rules! scalars {
    ($($($method:ident)+ => $visit:ident($take:path, $wanted:literal);)+) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
            visitor.$visit(wanting($wanted, $take(self.0))?)
        }
    )+)+};
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Fault;

    scalars! {
        deserialize_bool => visit_bool(Value::as_bool, "type.boolean");
        deserialize_f32 deserialize_f64 => visit_f64(Value::as_f64, "type.number");
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_i64(whole, "type.whole");
        deserialize_char deserialize_str deserialize_string => visit_str(Value::as_str, "type.text");
    }

    serde::forward_to_deserialize_any! { bytes byte_buf unit unit_struct map identifier ignored_any }

    /// Skips the value: each of our types says what it wants.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        if self.0.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_seq(Items(
            wanting("type.list", self.0.as_array())?.iter().enumerate(),
        ))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Outcome<V::Value> {
        if self.0.as_array().is_some_and(|items| items.len() != length) {
            return Err(Fault::new(Cause::Length));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    /// A misspelt field is refused, since it would otherwise be dropped without a word.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        let mut fields = self.fields(names)?;
        visitor
            .visit_seq(&mut fields)
            .map_err(|fault| fields.explain(fault))
    }

    /// A variant is its name, or an object whose one field has that name.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        visitor.visit_enum(self.variant(names)?)
    }
}

impl<'de> Reader<'de> {
    fn fields(self, names: &'static [&'static str]) -> Outcome<Fields<'de>> {
        let object = wanting("type.object", self.0.as_object())?;
        match object.keys().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(Fault::new(Cause::Unknown(shortened(name), names)).in_field(name)),
            None => Ok(Fields {
                object,
                names: names.iter(),
                present: "",
            }),
        }
    }

    fn variant(self, names: &[&'static str]) -> Outcome<Field<'de>> {
        let field = match self.0 {
            Value::String(name) => Some(Field(name, &Value::Null)),
            Value::Object(fields) if fields.len() == 1 => {
                fields.iter().next().map(|(name, value)| Field(name, value))
            }
            _ => None,
        };
        let Field(typed, contents) = wanting("type.text", field)?;
        let known = names
            .iter()
            .find(|name| name.eq_ignore_ascii_case(typed.trim()));
        Ok(Field(known.unwrap_or(&typed), contents))
    }
}

struct Items<'de>(std::iter::Enumerate<std::slice::Iter<'de, Value>>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let Some((index, item)) = self.0.next() else {
            return Ok(None);
        };
        seed.deserialize(Reader(item))
            .map(Some)
            .map_err(|fault| fault.in_item(index))
    }
}

#[derive(Clone, Copy)]
struct Field<'de>(&'de str, &'de Value);

/// An object's fields in the order that their type declares them, which takes half the code of
/// reading them by name. So a field that may be left out needs `#[serde(default)]`, even an `Option`.
struct Fields<'de> {
    object: &'de Map<String, Value>,
    names: std::slice::Iter<'static, &'static str>,
    present: &'static str,
}

impl<'de> Fields<'de> {
    fn next(&mut self) -> Option<Reader<'de>> {
        self.present = self.names.next()?;
        self.object.get(self.present).map(Reader)
    }

    /// Any fault is that of the field that was asked for last.
    fn explain(&self, fault: Fault) -> Fault {
        if self.object.contains_key(self.present) {
            fault.in_field(self.present)
        } else {
            Fault::new(Cause::Missing(self.present))
        }
    }
}

impl<'de> de::SeqAccess<'de> for Fields<'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        self.next().map(|field| seed.deserialize(field)).transpose()
    }
}

impl<'de> de::EnumAccess<'de> for Field<'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<(S::Value, Self)> {
        Ok((
            seed.deserialize(StrDeserializer::<Fault>::new(self.0))?,
            self,
        ))
    }
}

impl<'de> de::VariantAccess<'de> for Field<'de> {
    type Error = Fault;

    fn unit_variant(self) -> Outcome<()> {
        wanting("type.text", self.1.as_null())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<S::Value> {
        seed.deserialize(Reader(self.1))
            .map_err(|fault| fault.in_field(self.0))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Outcome<V::Value> {
        de::Deserializer::deserialize_tuple(Reader(self.1), length, visitor)
            .map_err(|fault| fault.in_field(self.0))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        de::Deserializer::deserialize_struct(Reader(self.1), "", names, visitor)
            .map_err(|fault| fault.in_field(self.0))
    }
}
