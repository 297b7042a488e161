//! A room's matches: starting one when both players are ready, forwarding its inputs to spectators,
//! and recording how it ends.

use std::time::{Duration, Instant};

use clash_shared::{
    input_log::{InputChunk, InputLog},
    room::{ClientMessage, Ending, Match, MatchTerms, Pick, ServerMessage, Verdict},
};
use uuid::Uuid;

use super::{HOLD_WHEN_UNLOADED, Member, Room};

/// A game that has lost contact with its opponent sends probes through the relay many times a
/// second. So a player who has sent nothing for this long is the one who stopped, and forfeits.
const FORFEIT_AFTER_SILENCE: Duration = Duration::from_secs(5);

pub struct MatchRecord {
    pub status: Match,
    /// Empty once the match has ended.
    inputs: InputLog,
}

impl Room {
    /// Returns whether a match started.
    pub(super) fn handle_player_message(
        &mut self,
        seat: usize,
        message: ClientMessage,
        now: Instant,
    ) -> bool {
        self.player(seat).last_received_at = now;
        match message {
            ClientMessage::Inputs { number, stretch } => {
                self.forward_inputs(number, &stretch);
                return false;
            }
            ClientMessage::Pick(pick) => self.handle_pick(seat, pick),
            ClientMessage::Options(options) if options.clamped() != self.options => {
                self.options = options.clamped();
                self.player(seat).ready = false;
                self.reset_ready(1 - seat);
            }
            ClientMessage::Ready { revision, ping_ms } if self.running_match().is_none() => {
                let player = self.player(seat);
                (player.ready, player.ping_ms) = (revision >= player.min_ready_revision, ping_ms);
            }
            ClientMessage::Unready => self.player(seat).ready = false,
            ClientMessage::Report { number, verdict } => {
                self.handle_report(seat, number, verdict, now)
            }
            _ => {}
        }
        let started = self.start_if_ready();
        self.broadcast_lobby();
        started
    }

    /// Makes a player not ready. The new revision also invalidates any `Ready` that is still in
    /// flight.
    pub(super) fn reset_ready(&mut self, seat: usize) {
        self.revision = self.revision.saturating_add(1);
        if let Some(player) = &mut self.players[seat] {
            (player.ready, player.min_ready_revision) = (false, self.revision);
        }
    }

    pub(super) fn forfeit(&mut self, seat: usize) {
        self.end_match(Ending::Forfeit(seat));
    }

    /// Lets a spectator who joins during a match catch up with it.
    pub(super) fn send_inputs_so_far(&self, spectator: &mut Member) {
        let Some(MatchRecord { status, inputs }) = &self.latest_match else { return };
        for stretch in inputs.chunks_from(0) {
            spectator
                .send_room_message(&ServerMessage::Inputs { number: status.terms.number, stretch });
        }
    }

    fn handle_pick(&mut self, seat: usize, pick: Pick) {
        let (player, fighter) = (self.player(seat), pick.fighter);
        if player.member.pick.replace(pick).is_some_and(|previous| previous.fighter != fighter) {
            player.ready = false;
            // Before their first match, both players expect the other to be choosing still, so the
            // opponent stays ready. After it, the opponent has to agree to the new fighter.
            if self.has_played {
                self.reset_ready(1 - seat);
            }
        }
    }

    fn start_if_ready(&mut self) -> bool {
        let [Some(first), Some(second)] = &self.players else { return false };
        let ([Some(p1), Some(p2)], true) =
            ([&first.member.pick, &second.member.pick], first.ready && second.ready)
        else {
            return false;
        };
        let [number, seed] = [(); 2].map(|()| Uuid::new_v4().as_fields().0);
        let terms = MatchTerms {
            number,
            seed,
            rules: self.options.ruleset().id,
            fighters: [p1.fighter, p2.fighter],
            options: self.options,
            delay_ticks: self.options.delay_at(first.ping_ms.max(second.ping_ms)),
        };
        self.latest_match = Some(MatchRecord {
            status: Match { terms, ending: None },
            inputs: InputLog::default(),
        });
        self.has_played = true;
        (0..2).for_each(|seat| self.reset_ready(seat));
        true
    }

    /// Both players send the inputs, so that spectators do not depend on either one. Each tick is
    /// forwarded only once.
    fn forward_inputs(&mut self, number: u32, stretch: &InputChunk) {
        let Some(record) =
            self.running_match().filter(|record| record.status.terms.number == number)
        else {
            return;
        };
        let known = record.inputs.ticks();
        record.inputs.extend(stretch);
        for stretch in record.inputs.chunks_from(known).collect::<Vec<_>>() {
            let message = ServerMessage::Inputs { number, stretch };
            self.spectators.iter_mut().for_each(|spectator| spectator.send_room_message(&message));
        }
    }

    fn handle_report(&mut self, seat: usize, number: u32, verdict: Verdict, now: Instant) {
        let Some(record) =
            self.latest_match.as_mut().filter(|record| record.status.terms.number == number)
        else {
            return;
        };
        match (verdict, record.status.ending) {
            (Verdict::Decided(outcome), None) => self.end_match(Ending::Decided(outcome)),
            (Verdict::Silence, None) => {
                let other = self.player(1 - seat);
                let other_is_gone = other.held_until.is_some()
                    || other.last_received_at + FORFEIT_AFTER_SILENCE <= now;
                other.held_until =
                    other.held_until.map(|until| until.min(now + HOLD_WHEN_UNLOADED));
                self.end_match(if other_is_gone {
                    Ending::Forfeit(1 - seat)
                } else {
                    Ending::Interrupted
                });
            }
            (Verdict::Desync, None) => self.end_match(Ending::Desync),
            // The players compare their last checksums just after the result. If those differ, the
            // result does not count, so the win is taken back.
            (Verdict::Desync, Some(Ending::Decided(outcome))) if self.has_played => {
                record.status.ending = Some(Ending::Desync);
                if let Some(winner) =
                    outcome.winner().filter(|_| !record.status.terms.options.rooftop)
                {
                    self.player(winner).wins = self.player(winner).wins.saturating_sub(1);
                }
            }
            _ => {}
        }
    }

    fn end_match(&mut self, ending: Ending) {
        let Some(record) = self.running_match() else { return };
        (record.status.ending, record.inputs) = (Some(ending), InputLog::default());
        let winner = ending.winner().filter(|_| !record.status.terms.options.rooftop);
        if let Some(winner) = winner.and_then(|seat| self.players[seat].as_mut()) {
            winner.wins = winner.wins.saturating_add(1);
        }
    }

    fn running_match(&mut self) -> Option<&mut MatchRecord> {
        self.latest_match.as_mut().filter(|record| record.status.ending.is_none())
    }
}
