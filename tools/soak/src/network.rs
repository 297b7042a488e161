//! Plays a script between two peers, on a simulated clock, and holds both to the fight with no network.

use std::time::Duration;

use anyhow::{bail, ensure};
use clash_shared::{rng::Rng, units::TICKS_PER_SECOND};
use clash_wire::ROLLBACK_TICKS;

use crate::{peer::Peer, script::Script};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// A match that confirms nothing for this long has stalled.
const PATIENCE_TICKS: u32 = 10 * TICKS_PER_SECOND as u32;

#[derive(Default)]
pub struct Totals {
    pub ticks: u64,
    pub rollbacks: u64,
    pub messages: u64,
    pub lost_messages: u64,
}

impl Totals {
    pub fn plus(self, other: Self) -> Self {
        Self {
            ticks: self.ticks + other.ticks,
            rollbacks: self.rollbacks + other.rollbacks,
            messages: self.messages + other.messages,
            lost_messages: self.lost_messages + other.lost_messages,
        }
    }
}

pub fn play(script: &Script) -> anyhow::Result<Totals> {
    play_between([Peer::new(0, script)?, Peer::new(1, script)?], script)
}

fn play_between(mut peers: [Peer; 2], script: &Script) -> anyhow::Result<Totals> {
    let mut totals = Totals { ticks: script.inputs.ticks().into(), ..Totals::default() };
    let mut rng = Rng::new(!u64::from(script.setup.seed));
    let (mut clock, mut confirmed, mut confirmed_at) = (0, 0, 0);
    // An input is confirmed as it arrives, which is before the rollback that it causes.
    while confirmed < script.inputs.ticks() + ROLLBACK_TICKS as u32 {
        clock += 1;
        peers.iter().for_each(|peer| peer.wire().set_time(clock * TICK));
        // GGRS repeats a lost handshake by the real clock, which would have to be waited for.
        let can_lose = peers.iter().all(Peer::has_shaken_hands);
        for side in (0..2).filter(|&side| clock.is_multiple_of(script.ticks_per_frame[side])) {
            for _ in 0..script.ticks_per_frame[side] {
                peers[side].tick(script)?;
            }
            let sent = peers[side].wire().flush();
            for (path, bytes) in sent {
                totals.messages += 1;
                if can_lose && rng.chance(script.conditions.loss_percent as u32) {
                    totals.lost_messages += 1;
                } else {
                    peers[1 - side].wire().receive(path, &bytes);
                }
            }
        }
        let by_both = peers[0].confirmed_ticks().min(peers[1].confirmed_ticks());
        if by_both > confirmed {
            (confirmed, confirmed_at) = (by_both, clock);
        }
        ensure!(clock - confirmed_at < PATIENCE_TICKS, "it stalls at tick {confirmed}");
    }
    for (peer, player) in peers.iter().zip(1..) {
        let differs = |&tick: &usize| peer.checksums.get(tick) != Some(&script.checksums[tick]);
        if let Some(tick) = (0..script.checksums.len()).find(differs) {
            bail!("player {player} desyncs at tick {tick}");
        }
        ensure!(peer.wire().dropped().damaged == 0, "player {player} refuses an honest packet");
        totals.rollbacks += peer.rollbacks;
    }
    Ok(totals)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_matches_lose_packets_roll_back_and_stay_in_step() {
        let totals = (0..4).map(|seed| play(&Script::of(seed)).unwrap());
        let totals = totals.fold(Totals::default(), Totals::plus);
        assert!(totals.lost_messages > 20 && totals.rollbacks > 20);
    }

    #[test]
    fn a_peer_whose_fight_differs_is_caught() {
        let script = Script::of(0);
        let mut peers = [0, 1].map(|side| Peer::new(side, &script).unwrap());
        peers[1].fight.set_dummy_countered(true);
        let error = play_between(peers, &script).err().unwrap();
        assert_eq!(error.to_string(), "GGRS reports a desync");
    }

    #[test]
    fn peers_who_agree_on_the_wrong_fight_are_caught() {
        let mut script = Script::of(0);
        script.checksums[100] ^= 1;
        assert_eq!(play(&script).err().unwrap().to_string(), "player 1 desyncs at tick 100");
    }
}
