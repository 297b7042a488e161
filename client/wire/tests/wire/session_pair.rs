//! Two real GGRS sessions, each with its own `Wire`, on a clock that the test advances.

use std::{sync::MutexGuard, time::Duration};

use clash_shared::{input::Input, referee::SigningKey, rng::Rng};
use clash_wire::{
    MatchKeys, NetConditions, Packet, Path, ROLLBACK_TICKS, SharedWire, SignedInputs, Wire,
};
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder};

pub const MATCH_NUMBER: u32 = 7;
pub const DELAY_TICKS: u8 = 3;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 120);

pub fn batch_of_one(packet: &[u8]) -> Vec<u8> {
    postcard::to_allocvec(&vec![packet]).unwrap()
}

pub fn inputs_packet(inputs: SignedInputs) -> Vec<u8> {
    Packet::Inputs { match_number: MATCH_NUMBER, inputs }.encode()
}

pub fn keys_for(number: u32, seat: usize) -> MatchKeys {
    let (own_key, opponents_key) = (key_of(seat), key_of(1 - seat).public());
    MatchKeys { number, seat, delay_ticks: DELAY_TICKS, own_key, opponents_key }
}

fn key_of(side: usize) -> SigningKey {
    SigningKey::from_random([side as u8; 32])
}

pub struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// A hash of every input so far.
    type State = u64;
    type Address = ();
}

pub struct Player {
    socket: SharedWire,
    session: P2PSession<Config>,
    state: u64,
    pub desyncs: usize,
}

impl Player {
    fn new(side: usize, conditions: NetConditions) -> Self {
        let socket = SharedWire::new(conditions, side as u64);
        socket.lock().begin_match(keys_for(MATCH_NUMBER, side));
        Path::BOTH.into_iter().for_each(|path| socket.lock().set_open(path, true));
        let session = SessionBuilder::new()
            .with_max_prediction_window(ROLLBACK_TICKS)
            .with_input_delay(DELAY_TICKS.into())
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, side)
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - side))
            .and_then(|builder| builder.start_p2p_session(socket.clone()));
        Self { socket, session: session.unwrap(), state: 0, desyncs: 0 }
    }

    pub fn wire(&self) -> MutexGuard<'_, Wire> {
        self.socket.lock()
    }

    fn tick(&mut self, side: usize, input: Input) {
        self.session.add_local_input(side, input).unwrap();
        for request in self.session.advance_frame().unwrap_or_default() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.state), Some(self.state.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => self.state = cell.load().unwrap(),
                GgrsRequest::AdvanceFrame { inputs } => {
                    let bits = u64::from(inputs[0].0.bits()) << 16 | u64::from(inputs[1].0.bits());
                    self.state = Rng::new(self.state ^ bits).next_u64();
                }
            }
        }
        let is_desync = |event: &_| matches!(event, GgrsEvent::DesyncDetected { .. });
        self.desyncs += self.session.events().filter(is_desync).count();
    }
}

pub struct SessionPair {
    pub players: [Player; 2],
    /// Every packet sent on these paths is lost.
    pub broken_paths: Vec<Path>,
    /// The packets that were delivered, in both directions.
    pub delivered: Vec<(Path, Vec<u8>)>,
    now: Duration,
    rng: Rng,
}

impl SessionPair {
    pub fn new(conditions: NetConditions) -> Self {
        let players = [0, 1].map(|side| Player::new(side, conditions));
        Self {
            players,
            broken_paths: Vec::new(),
            delivered: Vec::new(),
            now: TICK,
            rng: Rng::new(1),
        }
    }

    /// Advances the clock by this many ticks, and returns how many frames were confirmed meanwhile.
    pub fn run(&mut self, ticks: usize) -> i32 {
        let before = self.confirmed();
        for _ in 0..ticks {
            self.now += TICK;
            self.players.iter().for_each(|player| player.wire().set_time(self.now));
            for side in 0..2 {
                self.players[side]
                    .tick(side, Input::from_bits_truncate(self.rng.next_u64() as u16));
                let sent = self.players[side].wire().flush();
                for (path, bytes) in
                    sent.into_iter().filter(|(path, _)| !self.broken_paths.contains(path))
                {
                    self.players[1 - side].wire().receive(path, &bytes);
                    self.delivered.push((path, bytes));
                }
            }
        }
        self.confirmed() - before
    }

    /// What player 2 would sign if they held `input` for this many more ticks.
    pub fn signed_inputs(&self, input: Input, ticks: u32) -> SignedInputs {
        let mut transcript = self.players[1].wire().transcript().unwrap().clone();
        let from = self.players[0].wire().transcript().unwrap().heard.ticks();
        (0..ticks).for_each(|_| transcript.own.push(input));
        let receipt = transcript.sign(&key_of(1));
        let chunk = transcript.own.chunk(from..receipt.own_ticks);
        SignedInputs {
            chunk,
            heard_ticks: receipt.heard_ticks,
            signature: receipt.signature.into(),
        }
    }

    pub fn confirmed(&self) -> i32 {
        self.players[0].session.confirmed_frame().min(self.players[1].session.confirmed_frame())
    }
}
