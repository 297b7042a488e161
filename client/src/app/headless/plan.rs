//! What a headless client is there to do, and what it asks of the room.

use std::path::PathBuf;

use clash_shared::{
    room::{ClientMessage, Format, HostCommand, HouseRules, Intent, MatchOptions},
    ruleset::RulesVersion,
};

use crate::net::Room;

#[derive(Clone, Copy)]
pub enum Goal {
    PlayOrWatch { matches: u32 },
    Queue { matches: u32 },
    Tournament { format: Format, entrants: usize },
}

impl Goal {
    /// Those who wait for a tournament do not queue, as that would start the ready timer on the others.
    pub fn intent(self) -> Intent {
        if matches!(self, Self::Queue { .. }) { Intent::Queue } else { Intent::Standby }
    }
}

pub struct Plan {
    pub goal: Goal,
    pub rules: Option<RulesVersion>,
    pub rounds: Option<u8>,
    pub hp: Option<u8>,
    pub rooftop: bool,
    pub waves: Option<u16>,
    pub tables: Option<u16>,
    pub first_to: Option<u16>,
    pub ready_seconds: Option<u16>,
    pub replay_folder: Option<PathBuf>,
}

impl Plan {
    /// Asks for whatever the flags name, if this client is allowed to.
    pub fn propose(&self, room: &mut Room) {
        let Some(options) = room.options() else { return };
        let wanted = MatchOptions {
            rules_version: self.rules.unwrap_or(options.rules_version),
            rounds_to_win: self.rounds.unwrap_or(options.rounds_to_win),
            hp: self.hp.unwrap_or(options.hp),
            rooftop: self.rooftop || options.rooftop,
            waves: self.waves.unwrap_or(options.waves),
            ..options
        };
        if wanted != options && room.place().may_change_options {
            room.set_options(wanted);
        }
        let rules = room.night.roster.house_rules;
        let wanted = HouseRules {
            tables: self.tables.unwrap_or(rules.tables),
            first_to: self.first_to.unwrap_or(rules.first_to),
            ready_seconds: self.ready_seconds.unwrap_or(rules.ready_seconds),
            ..rules
        };
        if wanted != rules && room.is_host() {
            room.command(HostCommand::Rules(wanted));
        }
    }

    /// Undoes being skipped, and as the host, starts a tournament that has its entrants, or resumes
    /// one that has paused itself.
    pub fn keep_going(&self, room: &mut Room, has_seen_tournament: bool) {
        if !room.place().intent.is_to_play() {
            room.send(ClientMessage::Intent(self.goal.intent()));
        }
        let present = room
            .night
            .roster
            .people
            .iter()
            .filter(|person| !person.away && person.intent.is_to_play());
        if let Goal::Tournament { format, entrants } = self.goal
            && present.count() >= entrants
            && room.is_host()
            && !has_seen_tournament
        {
            self.propose(room);
            room.command(HostCommand::StartTournament(format));
        }
        let is_paused = room.night.record.tournament.as_ref().is_some_and(|own| own.is_paused);
        if is_paused && has_seen_tournament && room.is_host() {
            room.command(HostCommand::PauseTournament(false));
        }
    }
}
