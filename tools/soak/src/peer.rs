//! One player's game: the session that is shipped, with this file in the place of Bevy and bevy_ggrs.

use std::time::Duration;

use clash_session::{
    Event, GgrsSession, Identity, OnlineMatch, Phase, RoomClient, ticks_per_second,
};
use clash_shared::{
    fight::Fight,
    referee::SigningKey,
    room::{Pick, ServerMessage},
};
use clash_wire::{NetConditions, Path, SharedWire};
use ggrs::GgrsRequest;

use crate::script::Script;

pub struct Peer {
    pub room: RoomClient,
    pub online: OnlineMatch,
    pub fight: Fight,
    /// After each tick, as it was last simulated.
    pub checksums: Vec<u64>,
    pub rollbacks: u64,
    side: usize,
    ggrs: GgrsSession,
    last_confirmed: i32,
    /// The tick of the script whose input is next to be taken.
    next_input: u32,
    /// Time that has passed and not been simulated.
    owed: Duration,
}

pub fn key_of(side: usize) -> SigningKey {
    SigningKey::from_random([side as u8; 32])
}

impl Peer {
    /// `lobby` starts its match. Its wire delays packets, and loses none: that is left to whoever
    /// carries them.
    pub fn new(side: usize, script: &Script, lobby: ServerMessage) -> Self {
        let conditions = NetConditions { loss_percent: 0.0, ..script.conditions };
        let wire = SharedWire::new(conditions, 2 * u64::from(script.terms.seed) + side as u64);
        wire.lock().set_open(Path::Direct, true);
        let identity = Identity { signing_key: key_of(side), id_of_key: None };
        let mut room = RoomClient::new(None, Pick::default(), identity, wire);
        let Some(Event::MatchBegan(mut online)) = room.handle(lobby).pop() else {
            panic!("the lobby starts no match")
        };
        online.setup = script.setup.clone();
        Self {
            ggrs: online.open_ggrs().expect("a player has a seat"),
            fight: Fight::new(&online.setup),
            online: *online,
            room,
            checksums: Vec::new(),
            rollbacks: 0,
            side,
            last_confirmed: -1,
            next_input: script.terms.delay_ticks.into(),
            owed: Duration::ZERO,
        }
    }

    pub fn hear(&mut self, message: ServerMessage) {
        for event in self.room.handle(message) {
            if let Event::ForMatch(news) = event {
                self.online.hear(news);
            }
        }
    }

    pub fn run_frame(&mut self, elapsed: Duration, is_held: bool, script: &Script) {
        let _ = self.room.pass_time(elapsed);
        if self.online.phase() == Phase::Playing {
            let tick = Duration::from_secs(1) / ticks_per_second(self.ggrs.frames_ahead()) as u32;
            self.owed += elapsed;
            while let Some(left) = self.owed.checked_sub(tick) {
                self.owed = left;
                self.advance(script);
            }
        }
        self.online.review(&mut self.ggrs, self.last_confirmed, elapsed);
        if !is_held {
            self.online.get_ready(&self.ggrs);
        }
        self.online.pass_time(elapsed, &mut self.room);
    }

    fn advance(&mut self, script: &Script) {
        let input = self.online.offer_input(self.fight.tick(), || {
            self.next_input += 1;
            script.inputs.get(self.next_input - 1).unwrap_or_default()[self.side]
        });
        self.ggrs.add_local_input(self.side, input).expect("this side is local");
        for request in self.ggrs.advance_frame().expect("GGRS is running, and has its input") {
            self.last_confirmed = self.ggrs.confirmed_frame();
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let checksum = self.checksums.last().map(|&checksum| checksum.into());
                    cell.save(frame, Some(Box::new(self.fight)), checksum);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.fight = *cell.load().expect("GGRS loads only what it has saved");
                    self.checksums.truncate(self.fight.tick() as usize);
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.online.step(&mut self.fight, [inputs[0].0, inputs[1].0]);
                    self.checksums.push(self.fight.checksum());
                }
            }
        }
    }
}
