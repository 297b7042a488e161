//! Player-made fighters in a room: who may fight as one, who must agree to that, and who is sent it.

use clash_shared::{
    room::{Pick, PlayerId},
    ruleset::Pack,
};

use super::{Room, person::Person, table::Table};

impl Room {
    pub(super) fn handle_pack(&mut self, id: PlayerId, pack: Pack) {
        let person = self.person_mut(id);
        person.ready &= person.pack.as_ref() == Some(&pack);
        person.pack = Some(pack);
    }

    /// Their pick as it would be played. If the options rule the fighter out, or its pack has not
    /// arrived or does not fit the rules, the first hero replaces it.
    pub(super) fn playable_pick(&self, person: &Person) -> Option<Pick> {
        let pick = person.pick.clone()?;
        let is_missing = pick.fighter.is_pack() && self.pack_of(person).is_none();
        let wanted = if is_missing { self.options.ruleset().heroes()[0].id } else { pick.fighter };
        Some(Pick { fighter: self.options.fighter_for(wanted), ..pick })
    }

    pub(super) fn pack_of<'a>(&self, person: &'a Person) -> Option<&'a Pack> {
        let picked = person.pick.as_ref()?.fighter;
        let pack = person.pack.as_ref().filter(|pack| self.options.packs && pack.id() == picked);
        pack.filter(|pack| pack.fits(self.options.ruleset()))
    }

    /// The packs of a table's running match, or else those of its seated players.
    pub(super) fn packs_at<'a>(&'a self, table: &'a Table) -> Vec<&'a Pack> {
        match table.latest_match.as_ref().filter(|record| record.status.ending.is_none()) {
            Some(record) => record.packs.iter().collect(),
            None => {
                table.seats.iter().filter_map(|&seat| self.pack_of(self.person(seat?)?)).collect()
            }
        }
    }

    /// Withdraws a READY that was pressed before the opponent's player-made fighter was shown.
    pub(super) fn ask_consent_to_packs(&mut self) {
        if !self.options.packs {
            return;
        }
        for index in 0..self.people.len() {
            let id = self.people[index].id;
            let opposing =
                self.opponent_of(id).and_then(|opponent| self.pack_of(opponent)).map(Pack::id);
            let is_new =
                std::mem::replace(&mut self.people[index].opposing_pack, opposing) != opposing;
            if is_new && opposing.is_some() {
                self.withdraw_consent([Some(id)]);
            }
        }
    }
}
