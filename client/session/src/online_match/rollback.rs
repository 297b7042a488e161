//! A player's match under GGRS. The driver keeps the GGRS session, and saves and loads the fight when
//! that asks it to.

use std::{collections::BTreeMap, time::Duration};

use clash_shared::{
    fight::Fight, input::Input, referee::CHECKSUM_EVERY_TICKS, room::MAX_DELAY_TICKS,
    units::TICKS_PER_SECOND,
};
use clash_wire::{Progress, ROLLBACK_TICKS};
use ggrs::{DesyncDetection, GgrsEvent, PlayerType, SessionBuilder, SessionState};

use super::{OnlineMatch, Phase, Ticked};

/// GGRS must never drop a peer itself: it can panic in doing so. The countdown is ours.
const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// After this long, the game starts without its opponent, and stalls a rollback window later. The
/// referee then has inputs from this side alone, and so can tell who is holding the match up.
const START_ALONE_AFTER: Duration = Duration::from_secs(10);
/// The HUD shows the deepest rollback of about the last second.
const RECENT_TICKS: u32 = TICKS_PER_SECOND as u32;

pub type GgrsSession = ggrs::P2PSession<GgrsConfig>;

pub struct GgrsConfig;

impl ggrs::Config for GgrsConfig {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Box<Fight>;
    type Address = ();
}

/// How much rolling back a match has taken.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    /// Ticks simulated, not counting those that were simulated again.
    pub ticks: u32,
    pub resimulated_ticks: u32,
    pub deepest_rollback: u32,
    pub recent_rollback: u32,
    recent_until_tick: u32,
    /// Real time since the first tick.
    pub played_for: Duration,
}

impl Stats {
    fn note_step(&mut self, tick: u32) {
        let depth = self.ticks - tick;
        self.ticks = self.ticks.max(tick + 1);
        self.resimulated_ticks += u32::from(depth > 0);
        self.deepest_rollback = self.deepest_rollback.max(depth);
        if depth >= self.recent_rollback || tick > self.recent_until_tick {
            (self.recent_rollback, self.recent_until_tick) = (depth, tick + RECENT_TICKS);
        }
    }
}

#[derive(Default)]
pub(super) struct Unconfirmed {
    /// The latest tick that an input was offered for, and that input.
    offered: Option<(u32, Input)>,
    ticks: BTreeMap<u32, Ticked>,
}

impl OnlineMatch {
    /// `None` for a spectator. Advance it only while the phase is [`Phase::Playing`].
    pub fn open_ggrs(&self) -> Option<GgrsSession> {
        let side = self.side?;
        let session = SessionBuilder::new()
            .with_max_prediction_window(ROLLBACK_TICKS)
            .with_input_delay(self.terms.delay_ticks.min(MAX_DELAY_TICKS).into())
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_EVERY_TICKS })
            .with_disconnect_timeout(NEVER)
            .with_fps(TICKS_PER_SECOND as usize)
            .and_then(|builder| builder.add_player(PlayerType::Local, side))
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - side))
            .and_then(|builder| builder.start_p2p_session(self.wire.clone()));
        Some(session.expect("its settings are within bounds"))
    }

    /// Call it in each frame in which nothing on screen keeps the player from beginning.
    pub fn get_ready(&mut self, ggrs: &GgrsSession) {
        if self.phase == Phase::Connecting && ggrs.current_state() == SessionState::Running {
            self.phase = Phase::Ready { waited: Duration::ZERO };
            self.wire.lock().announce(Progress::Synchronised);
        }
    }

    /// Each side is ready at a different time, and whoever began first would stall. So each waits to
    /// hear that the other is ready, and for its own message to have had time to arrive.
    pub(super) fn start_when_ready(&mut self, elapsed: Duration) {
        let Phase::Ready { waited } = &mut self.phase else { return };
        let wire = self.wire.lock();
        let has_arrived = *waited >= wire.ping().unwrap_or_default() / 2;
        let is_opponent_ready = wire.opponents_progress() >= Progress::Synchronised;
        *waited += elapsed;
        if has_arrived && is_opponent_ready || *waited > START_ALONE_AFTER {
            self.phase = Phase::Playing;
        }
    }

    /// The input to give GGRS while the fight is at `tick`. During a stall, GGRS asks again and drops
    /// the answer. So that no press is lost, `take_input` is called only for a new tick.
    pub fn offer_input(&mut self, tick: u32, take_input: impl FnOnce() -> Input) -> Input {
        let repeated = self.unconfirmed.offered.filter(|&(offered, _)| offered == tick);
        let input = repeated.map_or_else(take_input, |(_, input)| input);
        self.unconfirmed.offered = Some((tick, input));
        input
    }

    /// Plays a tick that GGRS has asked for, which may be one that it has rolled back.
    pub fn step(&mut self, fight: &mut Fight, inputs: [Input; 2]) {
        // Unknown bits are masked off. They would enter our state but not a spectator's, and the two
        // would differ.
        let (tick, inputs) = (fight.tick(), inputs.map(|input| input & Input::all()));
        self.stats.note_step(tick);
        self.unconfirmed.ticks.insert(tick, Ticked::by_stepping(&self.setup.rules, fight, inputs));
    }

    /// Call it once in each frame, after any ticks. `last_confirmed` is GGRS's confirmed frame as it was
    /// when GGRS last advanced: since then it may have had inputs whose rollback has not run.
    pub fn review(&mut self, ggrs: &mut GgrsSession, last_confirmed: i32, real_elapsed: Duration) {
        if self.phase != Phase::Playing {
            return ggrs.poll_remote_clients();
        }
        if self.stats.ticks > 0 {
            self.stats.played_for += real_elapsed;
        }
        while self.phase == Phase::Playing
            && let Some(next) = self.unconfirmed.ticks.first_entry()
            && *next.key() as i32 <= last_confirmed
        {
            let ticked = next.remove();
            self.inputs.push(ticked.inputs, 1);
            self.confirm(ticked);
        }
        for event in ggrs.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                self.disputed_tick.get_or_insert(frame as u32);
            }
        }
    }
}
