//! Plays a script between two peers, on a simulated clock, and holds both to the fight with no network.

use std::time::Duration;

use anyhow::{bail, ensure};
use clash_shared::{rng::Rng, room::Ending, units::TICKS_PER_SECOND};
use clash_wire::Path;

use crate::{peer::Peer, script::Script, server::Server};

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

pub struct Network {
    pub script: Script,
    pub peers: [Peer; 2],
    /// `None` once it has gone down.
    pub server: Option<Server>,
    /// In ticks.
    clock: u32,
    rng: Rng,
    totals: Totals,
}

impl Network {
    pub fn new(script: Script) -> Self {
        let server = Server::new(script.terms);
        let peers = [0, 1].map(|side| Peer::new(side, &script, server.lobby_for(side)));
        // The referee could not follow a fight that does not start as its terms say.
        let server = (script.terms.setup(&[]).as_ref() == Ok(&script.setup)).then_some(server);
        let rng = Rng::new(!u64::from(script.terms.seed));
        Self { script, peers, server, clock: 0, rng, totals: Totals::default() }
    }

    /// Lets a tick's time pass. Only the games on these sides run a frame in it, if one is due.
    pub fn pass_tick(&mut self, running_sides: &[usize]) {
        self.clock += 1;
        self.peers.iter().for_each(|peer| peer.room.wire().lock().set_time(self.clock * TICK));
        for &side in running_sides {
            if self.clock.is_multiple_of(self.script.ticks_per_frame[side]) {
                self.run_frame(side);
            }
        }
        if let Some(server) = &mut self.server {
            server.pass_time(TICK);
        }
    }

    fn run_frame(&mut self, side: usize) {
        let (script, peer) = (&self.script, &mut self.peers[side]);
        let is_held = self.clock < script.held_ticks[side];
        peer.run_frame(script.ticks_per_frame[side] * TICK, is_held, script);
        if let Some(server) = &mut self.server {
            for answer in server.answer(side, peer.room.take_outbox()) {
                peer.hear(answer);
            }
        } else if peer.room.wire().lock().path() == Path::Direct {
            // Until now, the games needed the relay to find each other.
            peer.room.lose_connection();
        }
        let sent = peer.room.wire().lock().flush();
        for (path, bytes) in sent {
            self.totals.messages += 1;
            if self.rng.chance(script.conditions.loss_percent as u32) {
                self.totals.lost_messages += 1;
            } else {
                self.peers[1 - side].room.wire().lock().receive(path, &bytes);
            }
        }
    }

    /// Plays the match to its end, which both games and the referee must agree on.
    pub fn play(mut self) -> anyhow::Result<Totals> {
        let (mut confirmed, mut confirmed_at) = (0, self.clock);
        while self.endings().any(|ending| ending.is_none()) {
            self.pass_tick(&[0, 1]);
            let [first, second] = self.peers.each_ref().map(|peer| &peer.online);
            ensure!(!first.has_desync() && !second.has_desync(), "a game reports a desync");
            let by_both = first.confirmed_ticks.min(second.confirmed_ticks);
            if by_both > confirmed {
                (confirmed, confirmed_at) = (by_both, self.clock);
            }
            ensure!(self.clock - confirmed_at < PATIENCE_TICKS, "it stalls at tick {confirmed}");
        }
        let Script { inputs, checksums, outcome, .. } = &self.script;
        let endings: Vec<_> = self.endings().flatten().collect();
        ensure!(endings.iter().all(|&end| end == Ending::Decided(*outcome)), "it ends {endings:?}");
        for (peer, player) in self.peers.iter().zip(1..) {
            let differs = |&tick: &usize| peer.checksums.get(tick) != Some(&checksums[tick]);
            if let Some(tick) = (0..checksums.len()).find(differs) {
                bail!("player {player} desyncs at tick {tick}");
            }
            ensure!(peer.online.inputs == *inputs, "player {player}'s replay has other inputs");
            let damaged = peer.room.wire().lock().dropped().damaged;
            ensure!(damaged == 0, "player {player} refuses an honest packet");
            self.totals.rollbacks += peer.rollbacks;
        }
        Ok(Totals { ticks: inputs.ticks().into(), ..self.totals })
    }

    /// Each game's, and then the referee's if there is one.
    pub fn endings(&self) -> impl Iterator<Item = Option<Ending>> {
        let games = self.peers.iter().map(|peer| peer.online.ending());
        games.chain(self.server.iter().map(Server::ruling))
    }
}
