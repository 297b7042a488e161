//! What must hold, whatever happens. The judge sees the room itself, and knows each match's true result.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
};

use clash_shared::room::{Ending, Match, MatchTerms, PlayerId, Reason, Record};

use super::{STEPS_PER_SECOND, script::Script, server::DiskState};
use crate::rooms::room::Room;

/// How often each thing happened.
pub type Tally = BTreeMap<String, u64>;

/// A result must be on the disk after this many steps in which the disk works. A slow job may be
/// under way as it recovers, and a failed one waits before it is tried again.
const SAVE_LIMIT: u32 = 9 * STEPS_PER_SECOND;

pub struct Judge<'a> {
    tally: &'a mut Tally,
    /// The first thing that went wrong.
    pub fault: Option<String>,
    /// Those who never cheat, and have not chosen to leave.
    pub honest: HashSet<PlayerId>,
    matches: HashMap<u32, Case>,
    /// The results that the room should have, and how many of them are on the disk.
    results: Vec<Match>,
    saved_results: usize,
    unsaved_steps: u32,
    /// Who has given a command in this step, which may reach a match that starts in it.
    commanders: Vec<PlayerId>,
    /// Something is wrong with the server just now, or has been in the last step.
    pub is_outage: bool,
    /// The server has died, and has yet to load the room, with any match that it saved but never announced.
    awaits_load: bool,
}

struct Case {
    script: Rc<Script>,
    players: [PlayerId; 2],
    is_running: bool,
    had_outage: bool,
    /// A host who is not playing it has a right to call it off.
    may_be_called_off: bool,
    /// The referee has been given all of its inputs, with both players' word for them.
    is_proved: bool,
}

impl<'a> Judge<'a> {
    pub fn new(tally: &'a mut Tally) -> Self {
        let (fault, honest, matches, results, saved_results, unsaved_steps, is_outage) =
            Default::default();
        let commanders = Vec::new();
        Self {
            tally,
            commanders,
            awaits_load: false,
            fault,
            honest,
            matches,
            results,
            saved_results,
            unsaved_steps,
            is_outage,
        }
    }

    pub fn count(&mut self, event: &str) {
        *self.tally.entry(event.into()).or_default() += 1;
    }

    pub fn require(&mut self, holds: bool, fault: impl FnOnce() -> String) {
        if !holds && self.fault.is_none() {
            self.fault = Some(fault());
        }
    }

    pub fn script_of(&mut self, status: &Match) -> Rc<Script> {
        self.case(&status.terms, status.refereed.players).script.clone()
    }

    pub fn note_outage(&mut self) {
        self.is_outage = true;
        self.matches.values_mut().for_each(|case| case.had_outage = true);
    }

    pub fn note_command(&mut self, host: PlayerId) {
        self.commanders.push(host);
        let others = self.matches.values_mut().filter(|case| !case.players.contains(&host));
        others.for_each(|case| case.may_be_called_off = true);
    }

    pub fn note_proved(&mut self, number: u32) {
        self.matches.entry(number).and_modify(|case| case.is_proved = true);
    }

    pub fn result_count(&self) -> usize {
        self.results.len()
    }

    pub fn saved_results(&self) -> usize {
        self.saved_results
    }

    pub fn note_saved(&mut self, results: usize) {
        (self.saved_results, self.unsaved_steps) = (results, 0);
    }

    /// The server has died, and its disk has this many results. The games may submit the others again.
    pub fn rewind_to(&mut self, results: usize) {
        self.results.truncate(results);
        (self.saved_results, self.awaits_load) = (results, true);
        self.matches
            .values_mut()
            .for_each(|case| (case.is_running, case.is_proved) = (false, false));
    }

    pub fn watch(&mut self, room: &Room, disk: DiskState) {
        let (matches, tournament) = room.play();
        for status in matches {
            let (is_outage, is_running) =
                (self.is_outage || self.awaits_load, status.ending.is_none());
            let is_known = self.matches.contains_key(&status.terms.number);
            let case = self.case(&status.terms, status.refereed.players);
            case.had_outage |= is_outage;
            let was_running = std::mem::replace(&mut case.is_running, is_running) || !is_known;
            if let Some(ending) = status.ending.filter(|_| was_running) {
                self.judge_ending(status, ending);
            }
        }
        for (tournament, result) in
            tournament.iter().flat_map(|it| it.results.iter().map(move |result| (it, result)))
        {
            let loser = result.seeds[1 - result.winner];
            let is_wronged = result.reason == Reason::NoShow
                && self.honest.contains(&tournament.entrants[loser].id)
                && !tournament.withdrawn.contains(&loser);
            self.require(!is_wronged, || "an honest player lost a set by walkover".into());
        }
        self.commanders.clear();
        self.awaits_load &= !room.saving().is_kept();
        let is_waiting = self.saved_results < self.results.len() && disk == DiskState::Working;
        self.unsaved_steps = if is_waiting { self.unsaved_steps + 1 } else { 0 };
        self.require(self.unsaved_steps < SAVE_LIMIT, || "a result was left unsaved".into());
    }

    /// Each of these players must have exactly the wins and losses that the room announced.
    pub fn check_standings(&mut self, record: &Record, players: impl Iterator<Item = PlayerId>) {
        for id in players {
            let count = |is_win: bool| {
                let has_result = |status: &&Match| {
                    let winner = status.ending.and_then(Ending::winner);
                    winner.is_some_and(|seat| {
                        status.refereed.players[seat ^ usize::from(!is_win)] == id
                    })
                };
                self.results.iter().filter(has_result).count() as u32
            };
            let due = [true, false].map(count);
            let standing = record.standings.iter().find(|standing| standing.id == id);
            let kept = standing.map_or([0, 0], |standing| [standing.wins, standing.losses]);
            self.require(kept == due, || {
                format!("wins and losses of {due:?} were kept as {kept:?}")
            });
        }
    }

    fn judge_ending(&mut self, status: Match, ending: Ending) {
        let case = &self.matches[&status.terms.number];
        let is_honest = case.players.map(|id| self.honest.contains(&id));
        let is_true = ending == Ending::Decided(case.script.outcome);
        let is_false_loss = ending.winner().is_some_and(|seat| is_honest[1 - seat]) && !is_true;
        let is_excused = case.had_outage || case.may_be_called_off || is_honest == [false; 2];
        let is_lost = ending == Ending::Interrupted && (case.is_proved || !is_excused);
        let event = match ending {
            Ending::Decided(_) if case.had_outage => "decided after an outage",
            Ending::Decided(_) => "decided",
            Ending::Forfeit(_) => "forfeit",
            Ending::Foul(_) | Ending::OutOfStep(_) => "foul",
            Ending::Interrupted => "no result",
        };
        let is_doubled = self.results.iter().any(|old| old.terms.number == status.terms.number);
        self.count(event);
        self.require(!is_false_loss, || format!("an honest player lost by {ending:?}"));
        self.require(!is_lost, || "a match that was due a result got none".into());
        self.require(!is_doubled, || "a match had two results".into());
        self.results.push(status);
    }

    fn case(&mut self, terms: &MatchTerms, players: [PlayerId; 2]) -> &mut Case {
        self.matches.entry(terms.number).or_insert_with(|| Case {
            script: Script::of(terms),
            players,
            is_running: true,
            had_outage: false,
            may_be_called_off: self.commanders.iter().any(|host| !players.contains(host)),
            is_proved: false,
        })
    }
}
