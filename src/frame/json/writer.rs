//! Turns our types into a JSON value.
//!
//! It gives what serde_json's own writer gives. But it can't fail, which leaves the compiler no
//! error to check for after each field of each type.

use serde::ser::{self, Impossible, Serialize};
use serde_json::{Map, Value};
use std::fmt::{self, Display};

#[derive(Debug)]
pub(super) enum Never {}

impl Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl ser::Error for Never {
    fn custom<T: Display>(_: T) -> Self {
        unreachable!("our types can all be written")
    }
}

type Outcome<T = Value> = Result<T, Never>;

pub(crate) fn write<T: Serialize + ?Sized>(value: &T) -> Value {
    let Ok(value) = value.serialize(Writer);
    value
}

/// Takes the values out of `fields`.
pub(crate) fn object_of(fields: &mut [(&str, Value)]) -> Value {
    let mut object = Fields(Map::new());
    for (name, value) in fields {
        object.insert(name, value.take());
    }
    object.0.into()
}

/// A variant with contents is an object whose one field has its name.
fn variant(name: &str, contents: Value) -> Value {
    object_of(&mut [(name, contents)])
}

struct Writer;

macro_rules! scalars {
    ($($method:ident($type:ty))+) => {$(
        fn $method(self, value: $type) -> Outcome {
            Ok(value.into())
        }
    )+};
}

macro_rules! unused {
    ($($method:ident($($type:ty),*) -> $result:ty;)+) => {$(
        fn $method(self, $(_: $type),*) -> Outcome<$result> {
            unreachable!("none of our types has this shape")
        }
    )+};
}

impl ser::Serializer for Writer {
    type Ok = Value;
    type Error = Never;
    type SerializeSeq = Items;
    type SerializeTuple = Items;
    type SerializeTupleStruct = Items;
    type SerializeTupleVariant = Items;
    type SerializeMap = Impossible<Value, Never>;
    type SerializeStruct = Fields;
    type SerializeStructVariant = Impossible<Value, Never>;

    scalars! {
        serialize_bool(bool) serialize_str(&str) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    unused! {
        serialize_char(char) -> Value;
        serialize_bytes(&[u8]) -> Value;
        serialize_unit() -> Value;
        serialize_unit_struct(&str) -> Value;
        serialize_map(Option<usize>) -> Self::SerializeMap;
        serialize_struct_variant(&str, u32, &str, usize) -> Self::SerializeStructVariant;
    }

    fn serialize_none(self) -> Outcome {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        Ok(write(value))
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Outcome {
        Ok(name.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        Ok(write(value))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> Outcome {
        Ok(variant(name, write(value)))
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Outcome<Items> {
        Ok(Items {
            variant: Some(name),
            ..Items::default()
        })
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Fields> {
        Ok(Fields(Map::new()))
    }
}

#[derive(Default)]
struct Items {
    variant: Option<&'static str>,
    values: Vec<Value>,
}

impl Items {
    fn finish(self) -> Value {
        match self.variant {
            Some(name) => variant(name, Value::Array(self.values)),
            None => Value::Array(self.values),
        }
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident)+) => {$(
        impl ser::$trait for Items {
            type Ok = Value;
            type Error = Never;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
                self.values.push(write(value));
                Ok(())
            }

            fn end(self) -> Outcome {
                Ok(self.finish())
            }
        }
    )+};
}

lists! {
    SerializeSeq::serialize_element SerializeTuple::serialize_element
    SerializeTupleStruct::serialize_field SerializeTupleVariant::serialize_field
}

struct Fields(Map<String, Value>);

impl Fields {
    fn insert(&mut self, name: &str, value: Value) {
        self.0.insert(name.to_owned(), value);
    }
}

impl ser::SerializeStruct for Fields {
    type Ok = Value;
    type Error = Never;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Outcome<()> {
        self.insert(name, write(value));
        Ok(())
    }

    fn end(self) -> Outcome {
        Ok(self.0.into())
    }
}
