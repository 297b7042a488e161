//! The fighters of the packs that were last read. A pack is asked about again and again, as it is stored, listed,
//! offered to a room and played, and reading its text is by far the slowest part of each.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use super::{Pack, load_fighter};
use crate::ruleset::{BadRules, Fighter, Id, RulesId, Ruleset};

/// Enough for a device's own packs, those that its server offers, and those of a backup.
const MAX_KEPT: usize = 3 * Pack::MAX_KEPT;

/// The one that was last asked for is at the back.
static RECENT: Mutex<VecDeque<Read>> = Mutex::new(VecDeque::new());

struct Read {
    under: RulesId,
    /// An id is only part of a hash, so it is the whole text that vouches for a pack.
    text: String,
    fighter: Arc<Fighter>,
}

/// As [`load_fighter`]. Nothing is locked while a pack is read, so one thread never holds up another.
pub fn fighter(rules: &Ruleset, id: Id, text: &str) -> Result<Arc<Fighter>, BadRules> {
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let is_wanted = |read: &Read| read.under == rules.base_id && read.text == text;
    let known = recent().iter().find(|read| is_wanted(read)).map(|read| read.fighter.clone());
    let fighter = known.map_or_else(|| load_fighter(rules, id, text).map(Arc::new), Ok)?;

    let mut recent = recent();
    recent.retain(|read| !is_wanted(read));
    if recent.len() == MAX_KEPT {
        recent.pop_front();
    }
    recent.push_back(Read { under: rules.base_id, text: text.into(), fighter: fighter.clone() });
    Ok(fighter)
}
