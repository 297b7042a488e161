//! Values that are checked as they are read, so that an error can name their line.
//!
//! The ranges are what keeps the tick's arithmetic from overflowing or dividing by zero. After
//! widening one, run the `any_rules` tests.

use std::{fmt, ops::Deref};

use serde::{
    Deserialize, Deserializer,
    de::{self, Error, Unexpected},
};

use crate::fight::MAX_MANA;

const MAX_NAME_CHARS: usize = 32;
const MAX_SENTENCE_CHARS: usize = 120;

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
    /// For `#[serde(deserialize_with)]`, on a field that is a plain number.
    pub fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
        deserializer.deserialize_i64(RangeVisitor { min: MIN, max: MAX })
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Within<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer).map(Self)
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
#[derive(Debug)]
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

/// Reads a list of exactly `N` entries. Serde's own arrays would ignore any that follow.
pub fn array<'de, D: Deserializer<'de>, T: Deserialize<'de> + Copy, const N: usize>(
    deserializer: D,
) -> Result<[T; N], D::Error> {
    List::<T, N, N>::deserialize(deserializer).map(|list| std::array::from_fn(|index| list[index]))
}

/// Reads a name that is shown to players.
pub fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    one_line(deserializer, MAX_NAME_CHARS)
}

/// Reads a sentence that is shown to players.
pub fn sentence<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    one_line(deserializer, MAX_SENTENCE_CHARS)
}

/// Reads up to three of those.
pub fn sentences<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    struct Sentence(#[serde(deserialize_with = "sentence")] String);

    let list = List::<Sentence, 0, 3>::deserialize(deserializer)?;
    Ok(list.0.into_iter().map(|sentence| sentence.0).collect())
}

fn one_line<'de, D: Deserializer<'de>>(deserializer: D, most: usize) -> Result<String, D::Error> {
    let text = String::deserialize(deserializer)?;
    if !(1..=most).contains(&text.chars().count()) || text.contains(char::is_control) {
        return Err(D::Error::custom(format!("expected one line of 1 to {most} characters")));
    }
    Ok(text)
}

/// Declares structs of plain `i32` fields, each with the range that a file may give it. A field
/// written `name[N]` is an array, and one marked `#[serde(default)]` may be left out.
macro_rules! ranged_structs {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident {
            $($(#[$rule:meta])* $field:ident $([$count:literal])? : $min:literal..=$max:literal,)*
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name {
            $(pub $field: ranged_structs!(@plain $($count)?),)*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields, expecting = "a table")]
                struct Checked {
                    $($(#[$rule])* $field: ranged_structs!(@checked $min $max $($count)?),)*
                }
                let checked = Checked::deserialize(deserializer)?;
                Ok(Self { $($field: ranged_structs!(@unwrap checked.$field, $($count)?),)* })
            }
        }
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
