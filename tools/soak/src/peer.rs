//! One side of a match: a real GGRS session behind a real `Wire`, and the fight that it steps.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use anyhow::ensure;
use clash_shared::{
    fight::Fight, input::Input, referee::CHECKSUM_EVERY_TICKS, referee::SigningKey,
};
use clash_wire::{MatchKeys, NetConditions, Path, ROLLBACK_TICKS, Wire};
use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState,
};

use crate::script::Script;

struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Box<Fight>;
    type Address = ();
}

#[derive(Clone)]
struct Socket(Arc<Mutex<Wire>>);

impl Socket {
    fn wire(&self) -> MutexGuard<'_, Wire> {
        self.0.lock().expect("only one thread has it")
    }
}

impl ggrs::NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        self.wire().send(message);
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.wire().take_messages().into_iter().map(|message| ((), message)).collect()
    }
}

pub struct Peer {
    side: usize,
    socket: Socket,
    session: P2PSession<Config>,
    pub fight: Fight,
    /// After each tick, as it was last simulated.
    pub checksums: Vec<u64>,
    pub rollbacks: u64,
}

impl Peer {
    /// Its wire delays packets, and loses none: that is left to whoever carries them.
    pub fn new(side: usize, script: &Script) -> anyhow::Result<Self> {
        let (number, delay_ticks) = (script.setup.seed, script.delay_ticks);
        let conditions = NetConditions { loss_percent: 0.0, ..script.conditions };
        let mut wire = Wire::new(conditions, 2 * u64::from(number) + side as u64);
        let key_of = |side: usize| SigningKey::from_random([side as u8; 32]);
        let (own_key, opponents_key) = (key_of(side), key_of(1 - side).public());
        wire.begin_match(MatchKeys { number, seat: side, delay_ticks, own_key, opponents_key });
        Path::BOTH.into_iter().for_each(|path| wire.set_open(path, true));
        let socket = Socket(Arc::new(Mutex::new(wire)));
        let session = SessionBuilder::new()
            .with_max_prediction_window(ROLLBACK_TICKS)
            .with_input_delay(delay_ticks.into())
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_EVERY_TICKS })
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, side)?
            .add_player(PlayerType::Remote(()), 1 - side)?
            .start_p2p_session(socket.clone())?;
        let fight = Fight::new(&script.setup);
        Ok(Self { side, socket, session, fight, checksums: Vec::new(), rollbacks: 0 })
    }

    pub fn wire(&self) -> MutexGuard<'_, Wire> {
        self.socket.wire()
    }

    pub fn has_shaken_hands(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    pub fn confirmed_ticks(&self) -> u32 {
        self.session.confirmed_frame().try_into().unwrap_or(0)
    }

    pub fn tick(&mut self, script: &Script) -> anyhow::Result<()> {
        self.session.poll_remote_clients();
        if !self.has_shaken_hands() {
            return Ok(());
        }
        let due_tick = self.session.current_frame() as u32 + u32::from(script.delay_ticks);
        let input = script.inputs.get(due_tick).unwrap_or_default()[self.side];
        self.session.add_local_input(self.side, input)?;
        for request in self.session.advance_frame()? {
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
                    self.fight.step(&script.setup.rules, [inputs[0].0, inputs[1].0]);
                    self.checksums.push(self.fight.checksum());
                }
            }
        }
        let is_desync = |event| matches!(event, GgrsEvent::DesyncDetected { .. });
        ensure!(!self.session.events().any(is_desync), "GGRS reports a desync");
        Ok(())
    }
}
