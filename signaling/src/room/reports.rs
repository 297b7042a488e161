//! What players say about their match. Protocol 1 believes it.

use std::time::{Duration, Instant};

use clash_shared::{
    input_log::InputChunk,
    room::{Ending, PlayerId, Verdict},
};

use super::{Protocol, Room, joining::HOLD_WHEN_UNLOADED};

/// A game that has lost contact with its opponent sends probes through the relay many times a
/// second. So a player who has sent nothing for this long is the one who stopped, and forfeits.
const FORFEIT_AFTER_SILENCE: Duration = Duration::from_secs(5);

impl Room {
    /// Both players send the inputs, so that spectators do not depend on either one. Each tick is
    /// forwarded only once.
    pub(super) fn forward_reported_inputs(
        &mut self,
        id: PlayerId,
        number: u32,
        stretch: &InputChunk,
    ) {
        if let Some((table, _)) =
            self.seat_in_match(id, number).filter(|_| self.protocol == Protocol::Reported)
            && let Some(record) = self.tables[table].running_match()
        {
            record.inputs.extend(stretch);
            self.send_inputs_to_spectators();
        }
    }

    pub(super) fn handle_report(
        &mut self,
        id: PlayerId,
        number: u32,
        verdict: Verdict,
        now: Instant,
    ) {
        let Some((index, seat)) = self.seat_in_match(id, number) else { return };
        let table = &mut self.tables[index];
        let has_played = table.has_played();
        let Some(record) = &mut table.latest_match else { return };
        if self.protocol == Protocol::Refereed {
            return record.referee.iter_mut().for_each(|referee| referee.has_stopped[seat] = true);
        }
        let ending = match (verdict, record.status.ending) {
            (Verdict::Decided(outcome), None) => Ending::Decided(outcome),
            (Verdict::Desync, None) => Ending::Desync,
            (Verdict::Silence, None) => {
                let other = record.players[1 - seat];
                if self.confirm_silence(other, now) {
                    Ending::Forfeit(1 - seat)
                } else {
                    Ending::Interrupted
                }
            }
            // The players compare their last checksums just after the result. If those differ, the
            // result does not count, so the win is taken back.
            (Verdict::Desync, Some(Ending::Decided(outcome))) if has_played => {
                record.status.ending = Some(Ending::Desync);
                if let Some(winner) =
                    outcome.winner().filter(|_| !record.status.terms.options.rooftop)
                {
                    table.wins[winner] = table.wins[winner].saturating_sub(1);
                }
                return;
            }
            _ => return,
        };
        self.end_match(index, ending, None, now);
    }

    /// Whether the server cannot hear this player either. Their seat is then not held for long.
    fn confirm_silence(&mut self, id: PlayerId, now: Instant) -> bool {
        let person = self.person_mut(id);
        person
            .absence
            .iter_mut()
            .for_each(|away| away.until = away.until.min(now + HOLD_WHEN_UNLOADED));
        !person.is_connected() || person.last_received_at + FORFEIT_AFTER_SILENCE <= now
    }
}
