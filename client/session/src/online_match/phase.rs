//! The life of a match, as one game sees it.

use std::time::Duration;

use clash_shared::{fight::Outcome, room::Ending};

/// A player's match goes from `Connecting` through `Ready` to `Playing`, and a spectator's begins
/// at `Watching`. Any of those four may be cut short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// GGRS is shaking hands, or the player is being introduced to their opponent.
    Connecting,
    /// This side has said that it could begin, and waits for the opponent to say so too.
    Ready { waited: Duration },
    /// GGRS steps the fight.
    Playing,
    /// The fight is stepped from the inputs that the server sends.
    Watching,
    /// A confirmed tick, which had this checksum, decided the fight. GGRS steps it no more, but is
    /// kept, since the opponent may still lack our last inputs.
    Decided { outcome: Outcome, checksum: u64 },
    /// The fight was decided, and then the referee named another winner.
    Overruled { ruling: Ending, checksum: u64 },
    /// The fight reached no result here. The referee ended it, or there was no referee to wait for.
    CutShort(Ending),
}

impl Phase {
    pub fn ending(self) -> Option<Ending> {
        match self {
            Self::Decided { outcome, .. } => Some(Ending::Decided(outcome)),
            _ => self.upset(),
        }
    }

    /// The ending, unless it is the result that the fight itself reached.
    pub fn upset(self) -> Option<Ending> {
        match self {
            Self::Overruled { ruling: ending, .. } | Self::CutShort(ending) => Some(ending),
            _ => None,
        }
    }

    /// Of the tick that decided the fight.
    pub fn final_checksum(self) -> Option<u64> {
        match self {
            Self::Decided { checksum, .. } | Self::Overruled { checksum, .. } => Some(checksum),
            _ => None,
        }
    }
}
