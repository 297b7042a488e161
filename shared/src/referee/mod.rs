//! Decides an online match from its players' inputs. `docs/referee.md` gives the reasoning.
//!
//! Each player submits their own inputs, and their opponent's as they heard them. A tick is played once
//! both accounts of it agree. Nothing that a player says about the result is used.

mod seat_log;
mod stalling;
mod transcript;

use std::time::Duration;

pub use seat_log::{SeatChunk, SeatLog};
pub use transcript::{PublicKey, Receipt, SigningKey, Submission, Transcript};

use crate::{
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::InputLog,
    room::{Ending, MatchTerms, ROLLBACK_TICKS, Refusal},
    ruleset::Pack,
    units::TICKS_PER_SECOND,
};
use stalling::{Progress, StallClocks};

pub const CHECKSUM_EVERY_TICKS: u32 = 60;
/// Somebody may press READY and then switch tabs to paste the link. The match waits this long for
/// them if nobody else is waiting.
pub const START_LIMIT: Duration = Duration::from_secs(600);
/// A running game submits four times a second, whether or not it has anything new.
const ABSENT_AFTER: Duration = Duration::from_secs(3);
/// A longer wait than this is not ordinary lag. Receipts are then checked, and missing inputs
/// passed on.
const HITCH: Duration = Duration::from_millis(750);
const RESEND_INTERVAL: Duration = Duration::from_millis(250);
/// A match that stands still for this long, with nobody to blame, has no result.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
/// A log may run this far ahead of real time, and a fifth faster. That bounds how much simulation a
/// player can demand.
const HEAD_START: Duration = Duration::from_secs(30);

/// What the room knows of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attendance {
    #[default]
    Connected,
    Disconnected,
    /// Their game says that it has stopped playing.
    Stopped,
    /// They left the room, or reloaded the page.
    Gone,
}

pub struct Referee {
    setup: Setup,
    delay_ticks: u32,
    fight: Fight,
    played: InputLog,
    /// Of every [`CHECKSUM_EVERY_TICKS`]th tick.
    checksums: Vec<u64>,
    players: [Player; 2],
    age: Duration,
    stalled_for: Duration,
    /// Somebody has gone, and the inputs that they left behind are enough for a result.
    is_result_due: bool,
}

struct Player {
    key: PublicKey,
    transcript: Transcript,
    /// For how many ticks this player's copy of the opponent's inputs matches the opponent's own
    /// submission.
    acknowledged: u32,
    /// The oldest submitted checksum that has not been compared yet, with its tick.
    checksum: Option<(u32, u64)>,
    quiet_for: Duration,
    resent_ago: Duration,
    clocks: StallClocks,
}

impl Referee {
    /// `age` is how long ago the match began, which is not zero after the server has restarted.
    pub fn new(
        terms: &MatchTerms,
        packs: &[Pack],
        keys: [PublicKey; 2],
        age: Duration,
    ) -> Result<Self, Refusal> {
        let setup = terms.setup(packs)?;
        let players = [0, 1].map(|seat| Player {
            key: keys[seat],
            transcript: Transcript::new(terms.number, seat, terms.delay_ticks),
            acknowledged: 0,
            checksum: None,
            quiet_for: ABSENT_AFTER,
            resent_ago: Duration::ZERO,
            clocks: StallClocks::default(),
        });
        Ok(Self {
            fight: Fight::new(&setup),
            setup,
            delay_ticks: terms.delay_ticks.into(),
            played: InputLog::default(),
            checksums: Vec::new(),
            players,
            age,
            stalled_for: Duration::ZERO,
            is_result_due: false,
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The inputs that are final, as far as a log holds them.
    pub fn played(&self) -> &InputLog {
        &self.played
    }

    /// Takes a player's submission. If it repeats what the referee has, as after a reconnection,
    /// this returns how many ticks of their own inputs and of their opponent's they can skip.
    pub fn hear(&mut self, seat: usize, submission: &Submission) -> Option<[u32; 2]> {
        let due_ticks = (self.age + HEAD_START).as_secs() * TICKS_PER_SECOND as u64 * 6 / 5;
        let max_ticks = due_ticks.min(InputLog::MAX_TICKS.into()) as u32;
        let Player { transcript, checksum, quiet_for, .. } = &mut self.players[seat];
        transcript.own.extend(&submission.own, max_ticks);
        transcript.heard.extend(&submission.heard, max_ticks);
        transcript.receipt = submission.receipt.or(transcript.receipt);
        *checksum = checksum.or(submission.checksum);
        *quiet_for = Duration::ZERO;
        let known_ticks = [transcript.own.ticks(), transcript.heard.ticks()];
        (submission.own.end() < known_ticks[0]).then_some(known_ticks)
    }

    /// Plays what can be played, and returns how the match ended if it has. `start_limit` is how long to
    /// wait for a player whose game has not begun.
    pub fn review(
        &mut self,
        elapsed: Duration,
        attendance: [Attendance; 2],
        start_limit: Duration,
    ) -> Option<Ending> {
        self.age += elapsed;
        self.stalled_for += elapsed;
        let has_hitch = self.stalled_for > HITCH
            || self.players.iter().any(|player| player.clocks.unacknowledged_for > HITCH);
        // Checking a signature costs as much as simulating two seconds, so none is checked while
        // the match runs smoothly.
        if (has_hitch || attendance.contains(&Attendance::Gone))
            && let Some(seat) = (0..2).find(|&seat| !self.hold_to_receipt(seat))
        {
            return Some(Ending::Foul(seat));
        }
        let gone = attendance.iter().position(|&state| state == Attendance::Gone);
        gone.into_iter().for_each(|seat| self.waive_acknowledgements(seat));
        self.play_agreed_ticks();
        if let Some(outcome) = self.fight.result() {
            return Some(Ending::Decided(outcome));
        }
        if let Some(seat) = (0..2).find(|&seat| self.is_out_of_step(seat)) {
            return Some(Ending::OutOfStep(seat));
        }
        self.pass_time(elapsed, attendance);
        self.ending_without_result(attendance, start_limit)
    }

    /// The opponent's inputs that `seat` is late in acknowledging. Passing them on means that nobody can
    /// make their opponent look silent by keeping inputs back from them.
    pub fn take_missing_inputs(&mut self, seat: usize) -> Option<SeatChunk> {
        let (player, offered) = (&self.players[seat], self.progress(seat).offered);
        let is_due =
            player.clocks.unacknowledged_for > HITCH && player.resent_ago > RESEND_INTERVAL;
        let from =
            player.transcript.heard.ticks().max(offered.saturating_sub(4 * ROLLBACK_TICKS as u32));
        (is_due && from < offered).then(|| {
            self.players[seat].resent_ago = Duration::ZERO;
            self.players[1 - seat].transcript.own.chunk(from..offered)
        })
    }

    /// If the opponent holds a valid receipt from `signer`, adds the inputs that it covers to
    /// `signer`'s transcript. Returns false if `signer` has submitted different ones.
    fn hold_to_receipt(&mut self, signer: usize) -> bool {
        let [signer, witness] = self.player_and_opponent(signer);
        let receipt = witness.transcript.receipt.take();
        let (signed, shown) = (&mut signer.transcript, &witness.transcript);
        receipt.filter(|receipt| shown.is_vouched_for(receipt, signer.key)).is_none_or(|receipt| {
            signed.own.adopt(&shown.heard, receipt.own_ticks)
                && signed.heard.adopt(&shown.own, receipt.heard_ticks)
        })
    }

    /// Treats all of the opponent's inputs as acknowledged by this player, who has gone and can no
    /// longer do that.
    fn waive_acknowledgements(&mut self, seat: usize) {
        let [player, opponent] = self.player_and_opponent(seat);
        let (heard, sent) = (&mut player.transcript.heard, &opponent.transcript.own);
        heard.extend(&sent.chunk(heard.ticks()..sent.ticks()), sent.ticks());
    }

    fn play_agreed_ticks(&mut self) {
        for seat in 0..2 {
            let [player, opponent] = self.player_and_opponent(seat);
            while let Some(heard) = player.transcript.heard.get(player.acknowledged)
                && opponent.transcript.own.get(player.acknowledged) == Some(heard)
            {
                player.acknowledged += 1;
            }
        }
        let agreed_ticks = self.players[0].acknowledged.min(self.players[1].acknowledged);
        while let Some(inputs) = self.inputs_at(self.fight.tick())
            && self.fight.tick() < agreed_ticks
            && self.fight.result().is_none()
        {
            let tick = self.fight.tick();
            self.fight.step(&self.setup.rules, inputs);
            self.played.push(inputs, 1);
            if tick.is_multiple_of(CHECKSUM_EVERY_TICKS) {
                self.checksums.push(self.fight.checksum());
            }
            self.stalled_for = Duration::ZERO;
        }
    }

    fn is_out_of_step(&mut self, seat: usize) -> bool {
        let claim = self.players[seat].checksum.take_if(|(tick, _)| *tick < self.fight.tick());
        claim.is_some_and(|(tick, checksum)| {
            self.checksums[(tick / CHECKSUM_EVERY_TICKS) as usize] != checksum
        })
    }

    fn pass_time(&mut self, elapsed: Duration, attendance: [Attendance; 2]) {
        for seat in 0..2 {
            let (progress, opponent) = (self.progress(seat), &self.players[1 - seat]);
            let is_kept_waiting =
                opponent.quiet_for < ABSENT_AFTER || attendance[1 - seat] == Attendance::Gone;
            let is_started = self.has_begun() || attendance[seat] == Attendance::Disconnected;
            // A game stops at the deciding tick, and is not behind if the opponent then fails to confirm it.
            let is_behind = !self.has_begun()
                || progress.sent < opponent.transcript.own.ticks()
                    && opponent.clocks.unacknowledged_for < 3 * HITCH;
            let waited = if is_kept_waiting && is_started { elapsed } else { Duration::ZERO };
            self.players[seat].clocks.pass_time(waited, progress, is_behind);
        }
        for player in &mut self.players {
            player.quiet_for += elapsed;
            player.resent_ago += elapsed;
        }
    }

    fn ending_without_result(
        &mut self,
        attendance: [Attendance; 2],
        start_limit: Duration,
    ) -> Option<Ending> {
        let is_absent = self.players.each_ref().map(|player| player.quiet_for >= ABSENT_AFTER);
        if self.fight.tick() == InputLog::MAX_TICKS {
            // The match has outgrown its logs. It may go on, but can have no result.
            let is_over = |seat: usize| {
                matches!(attendance[seat], Attendance::Stopped | Attendance::Gone)
                    || self.players[seat].quiet_for > ABANDONED_AFTER
            };
            return (0..2).any(is_over).then_some(Ending::Interrupted);
        }
        if let Some(seat) = (0..2).find(|&seat| self.players[seat].clocks.has_run_out()) {
            return Some(self.unconfirmed_result().map_or(Ending::Forfeit(seat), Ending::Decided));
        }
        if let Some(seat) = attendance.iter().position(|&state| state == Attendance::Gone) {
            // A winner may leave before the loser's last submission has come.
            self.is_result_due = self.is_result_due || self.unconfirmed_result().is_some();
            return (!self.is_result_due).then_some(Ending::Forfeit(seat));
        }
        let limit = match attendance {
            [Attendance::Stopped, Attendance::Stopped] => ABSENT_AFTER,
            _ if self.has_begun() => ABANDONED_AFTER,
            _ => start_limit,
        };
        (self.stalled_for > limit).then_some(match is_absent {
            [true, false] if !self.has_begun() => Ending::Forfeit(0),
            [false, true] if !self.has_begun() => Ending::Forfeit(1),
            _ => Ending::Interrupted,
        })
    }

    /// The result that each player's own inputs lead to, whether or not the other has confirmed them.
    fn unconfirmed_result(&self) -> Option<Outcome> {
        let mut fight = self.fight;
        while let Some(inputs) = self.inputs_at(fight.tick()).filter(|_| fight.result().is_none()) {
            fight.step(&self.setup.rules, inputs);
        }
        fight.result()
    }

    fn has_begun(&self) -> bool {
        self.players.iter().all(|player| player.transcript.own.ticks() > self.delay_ticks)
    }

    fn inputs_at(&self, tick: u32) -> Option<[Input; 2]> {
        let [first, second] = self.players.each_ref().map(|player| player.transcript.own.get(tick));
        Some([first?, second?])
    }

    fn progress(&self, seat: usize) -> Progress {
        let [sent, opposing] =
            [seat, 1 - seat].map(|seat| self.players[seat].transcript.own.ticks());
        let offered = opposing.min(sent + ROLLBACK_TICKS as u32);
        Progress { sent, acknowledged: self.players[seat].acknowledged, offered }
    }

    fn player_and_opponent(&mut self, seat: usize) -> [&mut Player; 2] {
        self.players.get_disjoint_mut([seat, 1 - seat]).expect("there are two seats")
    }
}
