//! Two real GGRS peers, each guessing at the other's late inputs, must end every tick as a fight
//! that never rolled back does.

use std::{
    cell::Cell,
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
    time::Duration,
};

use clash_shared::{
    fight::{Fight, Setup},
    input::Input,
    room::ROLLBACK_TICKS,
    ruleset::Ruleset,
};
use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder};
use proptest::prelude::*;

use crate::{every_version::properties::*, play::*};

/// Each way. It is nearly the whole window, so that rollbacks are as deep as they can be.
const LAG_TICKS: usize = ROLLBACK_TICKS - 2;

struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Vec<u8>;
    type Address = ();
}

#[derive(Clone, Default)]
struct Socket {
    sent: Arc<Mutex<Vec<Message>>>,
    arrived: Arc<Mutex<Vec<Message>>>,
}

impl ggrs::NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.sent.lock().unwrap().push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.arrived.lock().unwrap().drain(..).map(|message| ((), message)).collect()
    }
}

type Step<'a> = &'a dyn Fn(&mut Fight, &Ruleset, [Input; 2]);

struct Peer {
    side: usize,
    session: P2PSession<Config>,
    socket: Socket,
    /// What it sent on each of the last ticks, oldest first.
    in_flight: VecDeque<Vec<Message>>,
    /// Its own copy, as a peer on another machine has.
    rules: Ruleset,
    fight: Fight,
    /// After each tick, as it was last simulated.
    checksums: BTreeMap<u32, u64>,
    /// How often a rollback changed one of those.
    corrections: usize,
}

impl Peer {
    fn new(side: usize, setup: &Setup) -> Self {
        let socket = Socket::default();
        let session = SessionBuilder::new()
            .with_max_prediction_window(ROLLBACK_TICKS)
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, side)
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - side))
            .and_then(|builder| builder.start_p2p_session(socket.clone()));
        Self {
            side,
            session: session.unwrap(),
            socket,
            in_flight: vec![Vec::new(); LAG_TICKS].into(),
            rules: Ruleset::load(Ruleset::built_in_files(setup.rules.id.version)).unwrap(),
            fight: Fight::new(setup),
            checksums: BTreeMap::new(),
            corrections: 0,
        }
    }

    /// Runs a tick of the clock, and returns the messages that now reach the other peer.
    fn tick(&mut self, script: &[[Input; 2]], step: Step) -> Vec<Message> {
        let inputs = script.get(self.session.current_frame() as usize).copied().unwrap_or_default();
        self.session.add_local_input(self.side, inputs[self.side]).unwrap();
        // It fails only while the two are still shaking hands.
        for request in self.session.advance_frame().unwrap_or_default() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(bytemuck::bytes_of(&self.fight).into()), None);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.fight = bytemuck::pod_read_unaligned(&cell.load().unwrap());
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    step(&mut self.fight, &self.rules, [inputs[0].0, inputs[1].0]);
                    let checksum = self.fight.checksum();
                    let before = self.checksums.insert(self.fight.tick(), checksum);
                    self.corrections +=
                        usize::from(before.is_some_and(|before| before != checksum));
                }
            }
        }
        self.in_flight.push_back(std::mem::take(&mut self.socket.sent.lock().unwrap()));
        self.in_flight.pop_front().unwrap()
    }
}

/// The first tick on which either peer differs from the fight that never rolled back.
fn first_desync(setup: &Setup, script: &[[Input; 2]], step: Step) -> Option<u32> {
    let mut peers = [0, 1].map(|side| Peer::new(side, setup));
    for clock in 0.. {
        assert!(clock < 4 * script.len() + 2000, "the peers stalled");
        if peers
            .iter()
            .all(|peer| peer.session.confirmed_frame() > (script.len() + LAG_TICKS) as i32)
        {
            break;
        }
        for side in 0..2 {
            let arriving = peers[side].tick(script, step);
            peers[1 - side].socket.arrived.lock().unwrap().extend(arriving);
        }
    }
    assert!(peers.iter().all(|peer| peer.corrections > 10), "too few wrong guesses were undone");

    let mut straight = Fight::new(setup);
    script.iter().find_map(|&inputs| {
        step(&mut straight, &setup.rules, inputs);
        let agrees = |peer: &Peer| peer.checksums[&straight.tick()] == straight.checksum();
        (!peers.iter().all(agrees)).then_some(straight.tick())
    })
}

pub fn assert_rollbacks_converge(setup: &Setup, script: &[[Input; 2]]) {
    assert_eq!(first_desync(setup, script, &Fight::step), None);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn peers_who_guess_wrong_and_roll_back_agree_on_every_tick(setup in setups(), script in scripts()) {
        assert_rollbacks_converge(&setup, &script);
    }
}

/// The mistake that rollback invites: something that a tick reads is kept outside the fight.
#[test]
fn state_that_does_not_roll_back_is_caught() {
    let kicks = Cell::new(0);
    let every_other_kick_is_a_punch =
        |fight: &mut Fight, rules: &Ruleset, mut inputs: [Input; 2]| {
            kicks.set(kicks.get() + u32::from(inputs[0] == Input::KICK));
            if inputs[0] == Input::KICK && kicks.get().is_multiple_of(2) {
                inputs[0] = Input::PUNCH;
            }
            fight.step(rules, inputs);
        };
    let pressed =
        |tick: u32, period, button| if tick.is_multiple_of(period) { button } else { Input::NONE };
    let script: Vec<_> = (0..1200)
        .map(|tick| [pressed(tick, 70, Input::KICK), pressed(tick, 45, Input::JUMP)])
        .collect();
    let setup = training([KNIGHT, NINJA], 1);
    assert_eq!(first_desync(&setup, &script, &Fight::step), None);
    assert!(first_desync(&setup, &script, &every_other_kick_is_a_punch).is_some());
}
