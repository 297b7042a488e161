//! The stored forms of the values that the protocol also has. A message can change with the protocol, but a
//! record must open for ever, so nothing here may be renamed or removed, and a new field needs a default.

use clash_shared::{
    fight,
    referee::PublicKey,
    room::{self as wire, Name, PlayerId},
    ruleset::{Id, RulesId, RulesVersion},
};
use serde::{Deserialize, Serialize};

/// Turns a value into its stored form, or back.
pub trait Convert<T> {
    fn convert(self) -> T;
}

impl<A: Convert<B>, B> Convert<Option<B>> for Option<A> {
    fn convert(self) -> Option<B> {
        self.map(A::convert)
    }
}

impl<A: Convert<B>, B> Convert<Vec<B>> for Vec<A> {
    fn convert(self) -> Vec<B> {
        self.into_iter().map(A::convert).collect()
    }
}

pub fn has_no_bot(bots: &[bool; 2]) -> bool {
    !bots.contains(&true)
}

/// Declares the stored form of a type, and its conversions. Those name every field and variant, so the protocol
/// cannot gain one until somebody has decided how it is stored. `=> convert` marks what has a stored form too.
macro_rules! stored {
    (struct $live:ident::$name:ident {
        $($(#[$rule:meta])* $field:ident: $kind:ty $(=> $convert:ident)?),* $(,)?
    }) => {
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $name { $($(#[$rule])* pub $field: $kind),* }
        stored!(@both $live::$name, { Other { $($field),* } => Own { $($field: $field$(.$convert())?),* } });
    };
    (enum $live:ident::$name:ident {
        $($(#[$rule:meta])* $variant:ident $(($value:ident: $kind:ty $(=> $convert:ident)?))?),* $(,)?
    }) => {
        #[derive(Clone, Serialize, Deserialize)]
        pub enum $name { $($(#[$rule])* $variant $(($kind))?),* }
        stored!(@both $live::$name, {
            $(Other::$variant $(($value))? => Own::$variant $(($value$(.$convert())?))?),*
        });
    };
    (@both $live:ident::$name:ident, $arms:tt) => {
        stored!(@one $live::$name, $name, $arms);
        stored!(@one $name, $live::$name, $arms);
    };
    (@one $from:ty, $to:ty, $arms:tt) => {
        impl Convert<$to> for $from {
            #[allow(clippy::redundant_field_names, reason = "only some fields are converted")]
            fn convert(self) -> $to {
                type Other = $from;
                type Own = $to;
                match self $arms
            }
        }
    };
}

stored! { struct wire::MatchOptions {
    rounds_to_win: u8, round_seconds: u16, hp: u8, delay_ticks: Option<u8>, rooftop: bool, waves: u16,
    #[serde(rename = "rules")]
    rules_version: RulesVersion,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    packs: bool,
} }
stored! { struct wire::HouseRules {
    rotation: Rotation => convert, first_to: u16, tables: u16, ready_seconds: u16,
} }
stored! { enum wire::Rotation { WinnerStays, TakeTurns } }
stored! { struct wire::Pick { fighter: Id, name: Name } }
stored! { enum wire::Intent { Queue, Standby, SitOut, Watch } }

stored! { struct wire::Match {
    terms: MatchTerms => convert, ending: Option<Ending> => convert, refereed: Refereed => convert,
} }
stored! { struct wire::MatchTerms {
    number: u32, seed: u32,
    #[serde(rename = "rules")]
    rules_id: RulesId,
    fighters: [Id; 2], options: MatchOptions => convert, delay_ticks: u8,
} }
stored! { struct wire::Refereed { players: [PlayerId; 2], public_keys: [PublicKey; 2], wins: [u16; 2] } }
stored! { enum wire::Ending {
    Decided(outcome: Outcome => convert), Forfeit(seat: usize), Interrupted, OutOfStep(seat: usize),
    Foul(seat: usize),
} }
stored! { enum fight::Outcome {
    #[serde(rename = "p1")] P1, #[serde(rename = "p2")] P2, #[serde(rename = "draw")] Draw,
} }
stored! { struct wire::ReplayEntry {
    number: u32, players: [PlayerId; 2], names: [Name; 2], fighters: [Id; 2], winner: Option<usize>,
    played_at: u64,
    #[serde(default, skip_serializing_if = "has_no_bot")]
    bots: [bool; 2],
} }

stored! { struct wire::Tournament {
    #[serde(default)]
    number: u32,
    format: Format => convert,
    entrants: Vec<Entrant> => convert,
    results: Vec<SetResult> => convert,
    #[serde(default)]
    under_way: Vec<SetScore> => convert,
    is_paused: bool,
    #[serde(default)]
    late_seeds: Vec<usize>,
    #[serde(default)]
    withdrawn: Vec<usize>,
} }
stored! { enum wire::Format { RoundRobin, SingleElimination, DoubleElimination } }
stored! { struct wire::Entrant {
    id: PlayerId, name: Name,
    #[serde(default)]
    fighter: Option<Id>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_bot: bool,
} }
stored! { struct wire::SetScore { pairing: usize, seeds: [usize; 2], wins: [u16; 2] } }
stored! { struct wire::SetResult {
    pairing: usize, seeds: [usize; 2], wins: [u16; 2], winner: usize, reason: Reason => convert,
} }
stored! { enum wire::Reason { Played, NoShow, Corrected } }
