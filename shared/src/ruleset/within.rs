//! Values that are checked as they are read, so that an error can name their line.
//!
//! Each also describes itself as a JSON Schema, from which the workshop makes its controls.
//!
//! The ranges are what keeps the tick's arithmetic from overflowing or dividing by zero. After
//! widening one, run the `any_rules` tests.

use std::{fmt, marker::PhantomData, ops::Deref};

use schemars::{JsonSchema, json_schema};
use serde::{
    Deserialize, Deserializer, Serializer,
    de::{self, Error, Unexpected},
};

use crate::fight::MAX_MANA;

/// Gives a type this schema.
macro_rules! schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}

pub(super) use schema;

schema!([const MIN: i32, const MAX: i32] Within<MIN, MAX>, |_| {
    json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
});
schema!([T: JsonSchema, const MIN: usize, const MAX: usize] List<T, MIN, MAX>, |generator| {
    let items = generator.subschema_for::<T>();
    json_schema!({ "type": "array", "items": items, "minItems": MIN, "maxItems": MAX })
});
schema!([T: JsonSchema, const N: usize] Array<T, N>, |generator| List::<T, N, N>::json_schema(generator));
schema!([const MAX: usize] Line<MAX>, |_| json_schema!({ "type": "string", "maxLength": MAX }));

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Within<const MIN: i32, const MAX: i32>(pub i32);

pub type Ticks = Within<0, 1200>;
pub type Damage = Within<0, 100>;
pub type Mana = Within<0, MAX_MANA>;
pub type Speed = Within<0, 2000>;
pub type Velocity = Within<-2000, 2000>;
pub type Offset = Within<-1000, 1000>;

impl<const MIN: i32, const MAX: i32> Within<MIN, MAX> {
    /// For `#[serde(with)]`, on a field that is a plain number.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
        deserializer.deserialize_i64(RangeVisitor { min: MIN, max: MAX })
    }

    /// A schema gives a field's default through this.
    pub fn serialize<S: Serializer>(number: &i32, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(*number)
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Within<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(RangeVisitor { min: MIN, max: MAX }).map(Self)
    }
}

/// For `#[serde(default)]`, where a number that is left out is not zero.
pub fn or<const USUAL: i32, const MIN: i32, const MAX: i32>() -> Within<MIN, MAX> {
    Within(USUAL)
}

struct RangeVisitor {
    min: i32,
    max: i32,
}

impl de::Visitor<'_> for RangeVisitor {
    type Value = i32;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a whole number from {} to {}", self.min, self.max)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<i32, E> {
        let allowed = i32::try_from(number).ok().filter(|n| (self.min..=self.max).contains(n));
        allowed.ok_or_else(|| E::invalid_value(Unexpected::Signed(number), &self))
    }
}

/// A list of `MIN` to `MAX` entries.
#[derive(Clone, Debug)]
pub struct List<T, const MIN: usize, const MAX: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MIN: usize, const MAX: usize> Deserialize<'de>
    for List<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Vec::deserialize(deserializer)?;
        if !(MIN..=MAX).contains(&entries.len()) {
            let expected = if MIN == MAX { MIN.to_string() } else { format!("{MIN} to {MAX}") };
            let found = entries.len();
            return Err(D::Error::custom(format!("expected {expected} entries, found {found}")));
        }
        Ok(Self(entries))
    }
}

impl<T, const MAX: usize> Default for List<T, 0, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MIN: usize, const MAX: usize> Deref for List<T, MIN, MAX> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// For `#[serde(with)]`: a list of exactly `N` entries. Serde's own arrays would ignore any that follow.
pub struct Array<T, const N: usize>(PhantomData<T>);

impl<T: Copy, const N: usize> Array<T, N> {
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[T; N], D::Error>
    where
        T: Deserialize<'de>,
    {
        List::<T, N, N>::deserialize(deserializer)
            .map(|list| std::array::from_fn(|index| list[index]))
    }
}

/// One line of up to `MAX` characters, which is shown to players.
#[derive(Debug)]
pub struct Line<const MAX: usize>(pub String);

pub type Name = Line<32>;
pub type Sentence = Line<120>;

impl<const MAX: usize> Line<MAX> {
    /// For `#[serde(with)]`, on a field that is a plain string.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        let text = String::deserialize(deserializer)?;
        if !(1..=MAX).contains(&text.chars().count()) || text.contains(char::is_control) {
            return Err(D::Error::custom(format!("expected one line of 1 to {MAX} characters")));
        }
        Ok(text)
    }

    pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(text)
    }
}

impl<'de, const MAX: usize> Deserialize<'de> for Line<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Line::<MAX>::deserialize(deserializer).map(Self)
    }
}

/// Declares structs of plain `i32` fields, each with the range that a file may give it. A field
/// written `name[N]` is an array, and one marked `#[serde(default)]` may be left out. A struct that
/// a fighter's files hold is written `Name: JsonSchema`.
macro_rules! ranged_structs {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident $(: $schema:path)? {
            $($(#[$rule:meta])* $field:ident $([$count:literal])? : $min:literal..=$max:literal,)*
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name {
            $(pub $field: ranged_structs!(@plain $($count)?),)*
        }

        const _: () = {
            #[derive(serde::Deserialize $(, $schema)?)]
            #[serde(deny_unknown_fields, expecting = "a table")]
            struct Checked {
                $($(#[$rule])* $field: ranged_structs!(@checked $min $max $($count)?),)*
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let checked = Checked::deserialize(deserializer)?;
                    Ok(Self { $($field: ranged_structs!(@unwrap checked.$field, $($count)?),)* })
                }
            }

            $($crate::ruleset::within::schema!([] $name, |generator| <Checked as $schema>::json_schema(generator));)?
        };
    )*};
    (@plain) => { i32 };
    (@plain $count:literal) => { [i32; $count] };
    (@checked $min:literal $max:literal) => { $crate::ruleset::within::Within<{ $min }, { $max }> };
    (@checked $min:literal $max:literal $count:literal) => {
        $crate::ruleset::within::List<ranged_structs!(@checked $min $max), $count, $count>
    };
    (@unwrap $value:expr,) => { $value.0 };
    (@unwrap $value:expr, $count:literal) => { std::array::from_fn(|index| $value[index].0) };
}

pub(super) use ranged_structs;
