//! Hands a parsed TOML file to serde.
//!
//! `toml` has a deserializer of its own, but it offers each type a table, an array, a date and a span in turn, and so
//! compiles each type's reader four times. This one offers a type only what it asks for, which makes the game's
//! download smaller.

use std::{fmt, ops::Range, vec};

use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor};
use toml::de::{DeTable, DeValue};

/// A tuple struct of this name is given a value, and then where that starts and ends.
const SPANNED: &str = "Spanned";

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Error {
    pub cause: String,
    /// The bytes of the innermost key or value that is to blame.
    pub span: Option<Range<usize>>,
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), span: None }
    }
}

/// A key or a value, and where it starts and ends in its file.
#[derive(Clone, Copy)]
pub struct Node<'a>(Kind<'a>, usize, usize);

#[derive(Clone, Copy)]
enum Kind<'a> {
    Text(&'a str),
    Flag(bool),
    Integer(i64),
    Float(f64),
    Array(&'a [toml::Spanned<DeValue<'a>>]),
    Table(&'a DeTable<'a>),
    /// What no field takes, in words.
    Other(&'static str),
}

impl<'a> Node<'a> {
    pub fn root(table: &'a toml::Spanned<DeTable<'a>>) -> Self {
        Self::new(Kind::Table(table.get_ref()), table.span())
    }

    fn new(kind: Kind<'a>, span: Range<usize>) -> Self {
        Self(kind, span.start, span.end)
    }

    fn of(value: &'a toml::Spanned<DeValue<'a>>) -> Self {
        let huge = Kind::Other("a huge number");
        let kind = match value.get_ref() {
            DeValue::String(text) => Kind::Text(text),
            DeValue::Boolean(flag) => Kind::Flag(*flag),
            DeValue::Integer(digits) => {
                i64::from_str_radix(digits.as_str(), digits.radix()).map_or(huge, Kind::Integer)
            }
            DeValue::Float(digits) => digits.as_str().parse().map_or(huge, Kind::Float),
            DeValue::Datetime(_) => Kind::Other("a date"),
            DeValue::Array(values) => Kind::Array(values),
            DeValue::Table(table) => Kind::Table(table),
        };
        Self::new(kind, value.span())
    }

    fn with(self, kind: Kind<'a>) -> Self {
        Self(kind, self.1, self.2)
    }

    /// A table's keys and values. A struct may also be written as an array of its `fields`, in their order.
    fn entries(self, fields: &'static [&'static str]) -> Option<Vec<Self>> {
        let mut entries = Vec::new();
        match self.0 {
            Kind::Table(table) => {
                for (key, value) in table {
                    entries.extend([
                        Self::new(Kind::Text(key.get_ref()), key.span()),
                        Self::of(value),
                    ]);
                }
            }
            Kind::Array(values) if !fields.is_empty() => {
                for (field, value) in fields.iter().zip(values) {
                    entries.extend([self.with(Kind::Text(field)), Self::of(value)]);
                }
            }
            _ => return None,
        }
        Some(entries)
    }

    /// What a sequence or a tuple struct of this name is given.
    fn items(self, name: &str) -> Option<Vec<Self>> {
        let offset = |at: usize| self.with(Kind::Integer(at as i64));
        match self.0 {
            _ if name == SPANNED => Some(vec![self, offset(self.1), offset(self.2)]),
            Kind::Array(values) => Some(values.iter().map(Self::of).collect()),
            _ => None,
        }
    }

    fn variant(self) -> Result<Variant<'a>, Error> {
        match (self.0, self.entries(&[]).as_deref()) {
            (Kind::Text(_), _) => Ok(Variant { name: self, content: None }),
            (_, Some(&[name, content])) => Ok(Variant { name, content: Some(content) }),
            _ => Err(self.mismatch(&"a name, or a table with one key")),
        }
    }

    fn mismatch(self, expected: &dyn Expected) -> Error {
        let found = match self.0 {
            Kind::Text(text) => Unexpected::Str(text),
            Kind::Flag(flag) => Unexpected::Bool(flag),
            Kind::Integer(number) => Unexpected::Signed(number),
            Kind::Float(number) => Unexpected::Float(number),
            Kind::Array(_) => Unexpected::Seq,
            Kind::Table(_) => Unexpected::Map,
            Kind::Other(words) => Unexpected::Other(words),
        };
        Error::invalid_type(found, expected)
    }

    fn blamed(self, error: Error) -> Error {
        Error { span: error.span.or(Some(self.1..self.2)), ..error }
    }

    fn give_to<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| self.blamed(error))
    }
}

/// Writes methods that give the visitor a node of the kinds that are listed, and refuse any other.
macro_rules! taking {
    ($($($method:ident),+ => $arms:tt)+) => { $($(taking!(@one $method $arms);)+)+ };
    (@one $method:ident { $($kind:ident: $visit:ident),+ }) => {
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.0 {
                $(Kind::$kind(value) => visitor.$visit(value),)+
                _ => Err(self.mismatch(&visitor)),
            }
        }
    };
}

impl<'a> Deserializer<'a> for Node<'a> {
    type Error = Error;

    taking! {
        deserialize_bool => { Flag: visit_bool }
        deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i64 => { Integer: visit_i64 }
        deserialize_u8, deserialize_u16, deserialize_u32, deserialize_u64 => { Integer: visit_i64 }
        deserialize_f32, deserialize_f64 => { Integer: visit_i64, Float: visit_f64 }
        deserialize_str, deserialize_string, deserialize_identifier => { Text: visit_borrowed_str }
    }

    serde::forward_to_deserialize_any! { <W: Visitor<'a>> char bytes byte_buf unit unit_struct ignored_any }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Kind::Text(_) => self.deserialize_str(visitor),
            Kind::Flag(_) => self.deserialize_bool(visitor),
            Kind::Array(_) => self.deserialize_seq(visitor),
            Kind::Table(_) => self.deserialize_map(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple_struct("", 0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        name: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Some(items) = self.items(name) else { return Err(self.mismatch(&visitor)) };
        visitor.visit_seq(Children(items.into_iter()))
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Some(entries) = self.entries(fields) else { return Err(self.mismatch(&visitor)) };
        visitor.visit_map(Children(entries.into_iter()))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.variant()?)
    }
}

/// A sequence's items, or a table's keys and values by turns.
struct Children<'a>(vec::IntoIter<Node<'a>>);

impl<'a> de::SeqAccess<'a> for Children<'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|child| child.give_to(seed)).transpose()
    }
}

impl<'a> de::MapAccess<'a> for Children<'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.0.next().expect("every key has a value").give_to(seed)
    }
}

/// A variant is its name alone, or a table with that name as its one key.
struct Variant<'a> {
    name: Node<'a>,
    content: Option<Node<'a>>,
}

impl<'a> Variant<'a> {
    fn content(&self, expected: &str) -> Result<Node<'a>, Error> {
        self.content.ok_or_else(|| Error::invalid_type(Unexpected::UnitVariant, &expected))
    }
}

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((self.name.give_to(seed)?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        match self.content {
            None | Some(Node(Kind::Array([]), ..)) => Ok(()),
            Some(Node(Kind::Table(table), ..)) if table.is_empty() => Ok(()),
            Some(content) => Err(content.mismatch(&"an empty table")),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        self.content("newtype variant")?.give_to(seed)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.content("tuple variant")?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.content("struct variant")?.deserialize_struct("", fields, visitor)
    }
}
