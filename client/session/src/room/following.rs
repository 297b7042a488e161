//! Which of the room's matches this player plays or watches.

use clash_shared::{
    room::{ClientMessage, Match},
    ruleset::{Id, Pack, Ruleset},
};
use clash_wire::MatchKeys;

use super::{Event, RoomClient, Trouble};
use crate::{MatchNews, OnlineMatch};

#[derive(Default)]
pub(super) struct Following {
    /// The match that began last, as it began.
    current: Option<Match>,
    /// A match between others is not followed as it starts.
    ignores_new_matches: bool,
    /// A table that has been asked for, until the lobby is that table's.
    asked_table: Option<usize>,
    /// The table's match cannot begin until its packs have come.
    awaits_packs: bool,
}

impl RoomClient {
    /// Sets whether a match between others is followed as it starts. At first it is.
    pub fn watch_new_matches(&mut self, watches: bool) {
        self.following.ignores_new_matches = !watches;
    }

    /// Has the server send this table's lobby, and its match's inputs from their start.
    pub fn watch(&mut self, table: usize) {
        self.following.asked_table = Some(table);
        self.send(ClientMessage::Watch { table });
    }

    /// Call it on dropping the [`OnlineMatch`], so that the same match can be watched again.
    pub fn forget_match(&mut self) {
        self.following.current = None;
        self.wire().lock().end_match();
    }

    pub(super) fn receive_packs(&mut self, packs: &[Pack]) {
        self.table.with_packs = Ruleset::fitting(&packs[..packs.len().min(2)]);
        if std::mem::take(&mut self.following.awaits_packs) {
            self.watch(self.place().table);
        }
    }

    pub(super) fn pass_on(&self, number: u32, news: MatchNews) -> Vec<Event> {
        self.is_following(number).then_some(Event::ForMatch(news)).into_iter().collect()
    }

    /// Looks at a new lobby's match. `has_changed` says that it differs from the last lobby's.
    pub(super) fn follow_match(&mut self, has_changed: bool) -> Option<Event> {
        let table = self.place().table;
        let is_asked_for = self.following.asked_table.take_if(|asked| *asked == table).is_some();
        let is_wanted = !self.following.ignores_new_matches || self.own_side().is_some();
        let latest = self.latest_match().filter(|_| is_asked_for || is_wanted && has_changed)?;
        if latest.ending.is_some() {
            return Some(Event::MatchEnded);
        }
        if self.is_following(latest.terms.number) || self.was_left(latest) {
            return None;
        }
        let is_missing = |id: Id| id.is_pack() && self.table.with_packs.pack(id).is_none();
        if latest.terms.fighters.into_iter().any(is_missing) {
            self.following.awaits_packs = true;
            return None;
        }
        self.begin_match(latest).map(Box::new).map(Event::MatchBegan)
    }

    fn is_following(&self, number: u32) -> bool {
        self.following.current.is_some_and(|current| current.terms.number == number)
    }

    /// After a reload, the match that was left runs on for a moment, until the referee rules on it.
    /// It was begun with a key that this game no longer has.
    fn was_left(&self, Match { refereed, .. }: Match) -> bool {
        let key_in_match = self.own_side().and_then(|side| refereed.public_keys.get(side));
        refereed.players.contains(&self.place().id)
            && key_in_match != Some(&self.identity.signing_key.public())
    }

    fn begin_match(&mut self, begun @ Match { terms, refereed, .. }: Match) -> Option<OnlineMatch> {
        let setup = terms.setup(&self.table.with_packs.packs);
        let setup = setup.map_err(|refusal| self.fail(Trouble::Refused(refusal))).ok()?;
        let last = self.following.current.replace(begun);
        let is_rematch = refereed.wins != [0, 0]
            && last.is_some_and(|last| last.refereed.players == refereed.players);
        let online = OnlineMatch::new(begun, setup, is_rematch, self);
        let mut wire = self.wire().lock();
        match online.side {
            Some(seat) => wire.begin_match(MatchKeys {
                number: terms.number,
                seat,
                delay_ticks: terms.delay_ticks,
                own_key: self.identity.signing_key.clone(),
                opponents_key: refereed.public_keys[1 - seat],
            }),
            None => wire.end_match(),
        }
        Some(online)
    }
}
