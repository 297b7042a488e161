//! Rounds, the timer, and who won.

use std::cmp::Ordering;

use bytemuck::{Contiguous, Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Body, EventKind, Fight, MAX_MANA, MatchSettings, unpack};
use crate::{ruleset::Ruleset, units::TICKS_PER_SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum Phase {
    Intro,
    Live,
    RoundOver,
    MatchOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Outcome {
    P1 = 1,
    P2,
    Draw,
}

impl Outcome {
    /// The index of the player who won.
    pub fn winner(self) -> Option<usize> {
        match self {
            Self::P1 => Some(0),
            Self::P2 => Some(1),
            Self::Draw => None,
        }
    }

    pub fn win_for(body_index: usize) -> Self {
        if body_index == 0 { Self::P1 } else { Self::P2 }
    }

    fn of_higher<T: Ord>([first, second]: [T; 2]) -> Self {
        match first.cmp(&second) {
            Ordering::Greater => Self::P1,
            Ordering::Less => Self::P2,
            Ordering::Equal => Self::Draw,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Round {
    /// Ticks since the phase began, hit-stop not counted.
    pub phase_ticks: i32,
    /// The fight's tick on which the phase began.
    pub phase_began_tick: u32,
    ticks_left: i32,
    /// The first round is 1.
    pub number: u8,
    pub wins: [u8; 2],
    phase: u8,
    outcome: u8,
    padding: [u8; 3],
}

impl Round {
    /// A match of one round has no number to announce, so it starts live.
    pub(super) fn first(settings: &MatchSettings) -> Self {
        let phase = if settings.rounds_to_win > 1 { Phase::Intro } else { Phase::Live };
        Self { number: 1, ticks_left: settings.round_ticks, phase: phase as u8, ..Self::zeroed() }
    }

    pub fn phase(&self) -> Phase {
        unpack(self.phase)
    }

    /// How this round ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::from_integer(self.outcome)
    }

    fn enter(&mut self, phase: Phase, tick: u32) {
        (self.phase, self.phase_ticks, self.phase_began_tick) = (phase as u8, 0, tick);
    }
}

impl Fight {
    /// How the match ended, once it has.
    pub fn result(&self) -> Option<Outcome> {
        (self.round.phase() == Phase::MatchOver).then(|| Outcome::of_higher(self.round.wins))
    }

    /// Whether somebody has no health left.
    pub fn has_knockout(&self) -> bool {
        self.bodies().iter().any(|body| body.hp == 0)
    }

    /// When the round's phase began or, on the roof, when the wave began or was cleared.
    pub fn phase_or_wave_began_tick(&self) -> u32 {
        let wave =
            self.roof().map_or(0, |roof| roof.cleared_tick().unwrap_or(roof.wave_began_tick));
        self.round.phase_began_tick.max(wave)
    }

    /// What the timer shows, if there is one.
    pub fn seconds_left(&self) -> Option<i32> {
        let rounded_up = (self.round.ticks_left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
        (self.settings.round_ticks > 0).then_some(rounded_up)
    }

    pub(super) fn advance_round(&mut self, rules: &Ruleset) {
        let tuning = &rules.tuning.rounds;
        self.round.phase_ticks = self.round.phase_ticks.saturating_add(1);
        match self.round.phase() {
            Phase::Intro if self.round.phase_ticks >= tuning.intro_ticks => {
                self.round.enter(Phase::Live, self.tick);
            }
            Phase::Live if self.settings.is_training() => self.refill(rules),
            Phase::Live => self.end_round_if_decided(),
            Phase::RoundOver if self.round.phase_ticks >= tuning.between_ticks => {
                self.next_round(rules)
            }
            _ => {}
        }
    }

    fn refill(&mut self, rules: &Ruleset) {
        let refills_mana = self.settings.refills_mana();
        for body in self.bodies_mut() {
            // Mana waits for a combo to end, so that a combo costs what it would in a match.
            if refills_mana && body.has_control() && body.chain.hits == 0 {
                body.mana = MAX_MANA;
            }
            if body.unhurt_ticks > rules.tuning.rounds.training_refill_ticks && !body.is_stunned() {
                body.hp = body.fighter(rules).max_hp;
            }
        }
    }

    fn end_round_if_decided(&mut self) {
        let timed = self.settings.round_ticks > 0;
        self.round.ticks_left -= i32::from(timed);
        let hp = [self.bodies[0].hp, self.bodies[1].hp];
        if !(hp.contains(&0) || timed && self.round.ticks_left == 0) {
            return;
        }

        let outcome = Outcome::of_higher(hp);
        for (player, hp) in hp.into_iter().enumerate() {
            // A draw counts for both, so that every match ends.
            self.round.wins[player] += u8::from(outcome.winner() != Some(1 - player));
            self.bodies[player].remove_projectiles();
            if hp == 0 {
                self.record(EventKind::Knockout, player);
            }
        }
        self.round.outcome = outcome as u8;
        let decided = self.round.wins.contains(&self.settings.rounds_to_win);
        self.round.enter(if decided { Phase::MatchOver } else { Phase::RoundOver }, self.tick);
    }

    /// The heroes are player 1, whichever of them it is, and the enemies player 2.
    pub(super) fn end_run(&mut self, winner: usize) {
        self.round.wins[winner] = 1;
        self.round.outcome = Outcome::win_for(winner) as u8;
        self.round.enter(Phase::MatchOver, self.tick);
        self.bodies_mut().iter_mut().for_each(Body::remove_projectiles);
    }

    fn next_round(&mut self, rules: &Ruleset) {
        let Round { number, wins, .. } = self.round;
        self.round =
            Round { number: number.saturating_add(1), wins, ..Round::first(&self.settings) };
        self.round.enter(Phase::Intro, self.tick);
        self.place_players(rules, [0, 1].map(|player| self.bodies[player].fighter_index()));
    }
}
