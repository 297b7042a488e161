//! One match in a room, played or watched: what is final about it, and how it ends.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use clash_shared::{
    cpu::Cpu,
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::InputLog,
    replay::{Replay, ReplayMetadata},
    room::{ClientMessage, Ending, MatchTerms, Name, Verdict},
    ruleset::Ruleset,
};
use clash_wire::Progress;

use super::{ClientOptions, Online, Room, Transport, Trouble, rollback};
use crate::{
    platform,
    play::{Bout, CurrentFight, History, Metronome, Source},
};

pub const CHECKSUM_EVERY_TICKS: u32 = 60;
const CHECKSUMS_KEPT: usize = 32;
const SHARE_EVERY_TICKS: u32 = 30;
/// A stall shorter than this is only a hitch.
const NOTICED_AFTER: Duration = Duration::from_millis(600);
const COUNTDOWN: Duration = Duration::from_secs(10);
/// For the server to say whose fault the silence is.
const RULING_LIMIT: Duration = Duration::from_secs(2);
/// Somebody may press READY and then go to paste the link. The match waits for them to come back.
const START_LIMIT: Duration = Duration::from_secs(600);

pub fn plugin(app: &mut App) {
    let systems = (
        play_aftermath.run_if(resource_exists::<Bout>).in_set(Online::Step),
        (watch_for_the_end, report_to_server).chain().in_set(Online::Conclude),
    );
    app.add_systems(Update, systems.run_if(resource_exists::<OnlineMatch>));
}

/// The latest match. It stays after the fight has left the screen, until the next.
#[derive(Resource)]
pub struct OnlineMatch {
    pub terms: MatchTerms,
    setup: Setup,
    /// `None` for a spectator.
    pub side: Option<usize>,
    pub names: [Name; 2],
    /// Only final ones.
    pub inputs: InputLog,
    pub confirmed_ticks: u32,
    /// Of every 60th confirmed tick.
    pub checksums: BTreeMap<u32, u64>,
    /// Of the confirmed tick that decided the match.
    pub final_checksum: Option<u64>,
    pub ending: Option<Ending>,
    pub stats: rollback::Stats,
    /// Since a tick was last confirmed.
    stalled_for: Duration,
    /// Of that, how long there has been a countdown's reason for it.
    missing_for: Duration,
    verdict: Option<Verdict>,
    /// What the server has been told on this connection.
    reported: (u32, Option<Verdict>),
}

/// Why a fight is standing still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Connecting,
    /// The opponent is in the room, and their game is not running: their tab is hidden.
    ForOpponent,
    Countdown {
        seconds_left: u32,
    },
    /// For a spectator: the players' inputs have stopped coming.
    ForPlayers,
    /// For a spectator: the match has outgrown the log of its inputs.
    TooLong,
}

/// What one tick came to. Until it is confirmed, a rollback may replace it.
#[derive(Clone, Copy)]
pub(super) struct Ticked {
    pub inputs: [Input; 2],
    /// Only where one is kept.
    checksum: Option<u64>,
    decided: Option<Outcome>,
}

impl Ticked {
    pub fn by_stepping(rules: &Ruleset, fight: &mut Fight, inputs: [Input; 2]) -> Self {
        let tick = fight.tick();
        fight.step(rules, inputs);
        let decided = fight.result().filter(|_| fight.round().phase_began_tick == tick);
        let is_kept = decided.is_some() || tick.is_multiple_of(CHECKSUM_EVERY_TICKS);
        Self { inputs, checksum: is_kept.then(|| fight.checksum()), decided }
    }
}

impl OnlineMatch {
    pub fn rules(&self) -> &Ruleset {
        &self.setup.rules
    }

    pub fn wait(&self) -> Option<Wait> {
        let left = (NOTICED_AFTER + COUNTDOWN).saturating_sub(self.missing_for);
        Some(match self.confirmed_ticks {
            _ if self.ending.is_some() => return None,
            _ if left < COUNTDOWN => {
                Wait::Countdown { seconds_left: left.as_secs_f32().ceil() as u32 }
            }
            0 if self.side.is_none() || self.stalled_for < 5 * NOTICED_AFTER => Wait::Connecting,
            0 => Wait::ForOpponent,
            _ if self.side.is_none() && self.stalled_for > 2 * NOTICED_AFTER => {
                if self.inputs.is_full() { Wait::TooLong } else { Wait::ForPlayers }
            }
            _ => return None,
        })
    }

    /// It ended, and not by being fought to a result.
    pub fn upset(&self) -> Option<Ending> {
        self.ending.filter(|&ending| ending == Ending::Desync || self.final_checksum.is_none())
    }

    /// The countdown ran out.
    pub fn timed_out(&self) -> bool {
        self.verdict == Some(Verdict::Silence)
    }

    /// As far as it has been confirmed.
    pub fn replay(&self) -> Replay {
        let metadata = ReplayMetadata {
            names: self.names.clone(),
            online: true,
            played_at: platform::seconds_since_1970(),
        };
        Replay::new(self.setup.clone(), metadata, self.inputs.clone())
    }

    /// Takes the next tick as final.
    pub(super) fn confirm(&mut self, ticked: Ticked) {
        if let Some(checksum) =
            ticked.checksum.filter(|_| self.confirmed_ticks.is_multiple_of(CHECKSUM_EVERY_TICKS))
        {
            self.checksums.insert(self.confirmed_ticks, checksum);
            if self.checksums.len() > CHECKSUMS_KEPT {
                self.checksums.pop_first();
            }
        }
        if let Some(outcome) = ticked.decided {
            self.final_checksum = ticked.checksum;
            (self.ending, self.verdict) =
                (Some(Ending::Decided(outcome)), Some(Verdict::Decided(outcome)));
        }
        self.confirmed_ticks += 1;
        (self.stalled_for, self.missing_for) = default();
    }

    pub(super) fn note_desync(&mut self) {
        (self.ending, self.verdict) = (Some(Ending::Desync), Some(Verdict::Desync));
    }

    /// What was said on a connection that has been lost may not have arrived.
    pub(super) fn report_afresh(&mut self) {
        self.reported = default();
    }
}

/// Puts the room's running match on screen, unless it is there already.
pub(super) fn begin_if_new(world: &mut World) {
    let Some(Room { lobby, .. }) = world.get_resource() else { return };
    let known = world.get_resource::<OnlineMatch>().map(|online| online.terms.number);
    let running = lobby.latest_match.filter(|latest| latest.ending.is_none());
    let Some(terms) =
        running.map(|latest| latest.terms).filter(|terms| Some(terms.number) != known)
    else {
        return;
    };
    let side = lobby.your_seat.map(|seat| seat.min(1));
    let names = lobby.seats.clone().map(|seat| seat.map(|seat| seat.pick.name).unwrap_or_default());
    let sources = [0, 1].map(|place| match world.resource::<ClientOptions>().cpu {
        _ if side != Some(place) => Source::Remote,
        Some(level) => {
            Source::Cpu(Box::new(Cpu::new(place, level, u64::from(terms.seed) + place as u64)))
        }
        None => Source::Person(0),
    });

    let setup = match terms.setup() {
        Ok(setup) => setup,
        Err(refusal) => return world.resource_mut::<Room>().fail(Trouble::Refused(refusal)),
    };

    rollback::stop(world);
    Bout::begin(world, setup.clone(), sources);
    world.insert_resource(OnlineMatch {
        terms,
        setup,
        side,
        names,
        inputs: default(),
        confirmed_ticks: 0,
        checksums: default(),
        final_checksum: None,
        ending: None,
        stats: default(),
        stalled_for: default(),
        missing_for: default(),
        verdict: None,
        reported: default(),
    });
    if let Some(side) = side {
        rollback::start(world, terms, side);
    }
}

/// Nobody attacks after the result, so the fall and the victory pose need no network, and go on if
/// the opponent has already left.
fn play_aftermath(
    time: Res<Time>,
    online: Res<OnlineMatch>,
    mut metronome: Local<Metronome>,
    mut fight: ResMut<CurrentFight>,
    mut bout: ResMut<Bout>,
    mut history: ResMut<History>,
) {
    if online.final_checksum.is_some() {
        for _ in 0..metronome.ticks_in(time.delta_secs()) {
            fight.step(bout.rules(), [Input::NONE; 2]);
            history.record(&fight);
        }
        bout.confirmed_ticks = fight.tick();
    }
}

fn watch_for_the_end(
    mut commands: Commands,
    (time, room, transport): (Res<Time>, Res<Room>, Res<Transport>),
    mut online: ResMut<OnlineMatch>,
) {
    let (ruling, theirs) = (room.ending_of(&online.terms), transport.wire().opponents_progress());
    let disagree = matches!((online.final_checksum, theirs), (Some(ours), Progress::Decided(theirs)) if ours != theirs);
    if disagree || ruling == Some(Ending::Desync) {
        online.note_desync();
    }
    if online.ending.is_none() {
        online.stalled_for += time.delta();
        let is_here = room.is_connected() && room.opponent().is_some_and(|seat| !seat.away);
        let is_awaited = online.confirmed_ticks == 0 && is_here && online.stalled_for < START_LIMIT;
        let counts = online.side.is_some() && !is_awaited;
        online.missing_for =
            if counts { online.missing_for + time.delta() } else { Duration::ZERO };

        let overdue = online.missing_for.checked_sub(NOTICED_AFTER + COUNTDOWN);
        online.verdict = overdue.map(|_| Verdict::Silence).or(online.verdict);
        // A server that restarted has no record of the match, and so no more of it to show.
        let is_unknown = online.side.is_none() && room.lobby.latest_match.is_none();
        let is_given_up =
            overdue.is_some_and(|overdue| overdue > RULING_LIMIT || !room.is_connected());
        online.ending = match ruling {
            // The result is shown when our own fight reaches it, unless that has stopped coming.
            Some(Ending::Decided(_)) if online.stalled_for < RULING_LIMIT => None,
            _ => ruling.or((is_given_up || is_unknown).then_some(Ending::Interrupted)),
        };
    }
    if online.upset().is_some() {
        commands.queue(|world: &mut World| {
            rollback::stop(world);
            Bout::end(world);
        });
    }
}

fn report_to_server(mut room: ResMut<Room>, mut online: ResMut<OnlineMatch>) {
    if online.side.is_none() || !room.is_connected() {
        return;
    }
    let (number, (shared, reported)) = (online.terms.number, online.reported);
    if online.inputs.ticks() >= shared + SHARE_EVERY_TICKS || online.verdict != reported {
        for stretch in online.inputs.chunks_from(shared) {
            room.send(&ClientMessage::Inputs { number, stretch });
        }
        if let Some(verdict) = online.verdict.filter(|_| online.verdict != reported) {
            room.send(&ClientMessage::Report { number, verdict });
        }
        online.reported = (online.inputs.ticks(), online.verdict);
    }
}
