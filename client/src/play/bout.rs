//! The fight on screen, with everything that belongs to it.

use std::{any::Any, sync::Arc};

use bevy::prelude::*;
use clash_shared::{
    fight::{Fight, Outcome, Setup},
    input::Input,
    match_stats::{self, SideStats},
    replay::Replay,
    room::Name,
    ruleset::{Ruleset, look::Palette},
};

use super::{History, Mode, Offline, Source, mode::Unclaimed};
use crate::{input::LocalInputs, text};

/// It is a resource while a fight is on screen. Being one value, it can be set aside for a replay and put back.
#[derive(Resource)]
pub struct Bout {
    pub setup: Setup,
    /// Online it includes guesses at the opponent's inputs, and it is the only part that is ever rolled back.
    pub fight: Fight,
    pub history: History,
    /// Ticks before this one are final: no rollback can change them.
    pub confirmed_ticks: u32,
    pub sources: [Source; 2],
    pub driver: Driver,
    pub mode: Box<dyn Mode>,
    /// The players' names, where they gave any.
    pub names: [Name; 2],
    /// What each side wears, if not its fighter's own colours.
    pub colours: [Option<Palette>; 2],
    /// The age of the card that introduces the fighters, in seconds. The fight does not start until it has gone.
    pub versus_card: Option<f32>,
    /// A menu is open over it, and has the buttons and the middle of the screen.
    pub is_behind_menu: bool,
    /// Training says FIGHT! once, and not at every reset.
    pub announces_start: bool,
    /// False in Training, which has no result even when a trial ends in a K.O.
    pub has_rounds: bool,
    pub ended: Option<Ended>,
}

/// What steps the fight.
pub enum Driver {
    Offline(Box<Offline>),
    /// GGRS for a player, and the server's log of inputs for a spectator.
    Network,
}

/// What is left of a contest once it has its result.
pub struct Ended {
    /// `None` if it was too long to record.
    pub replay: Option<Replay>,
    pub stats: [SideStats; 2],
}

/// Sent when a fight takes the screen, so that its readers start afresh.
#[derive(Message)]
pub struct BoutBegan;

/// The contest on screen has its result, whatever its mode.
#[derive(Event)]
pub struct Concluded;

/// A run condition for the systems of one mode.
pub fn playing<M: Mode>(bout: Option<Res<Bout>>) -> bool {
    bout.is_some_and(|bout| bout.mode_as::<M>().is_some())
}

impl Bout {
    pub const VERSUS_CARD_SECONDS: f32 = 1.5;

    pub fn online(setup: Setup, sources: [Source; 2]) -> Self {
        let (fight, mut history) = (Fight::new(&setup), History::default());
        history.restart(&fight);
        Self {
            setup,
            fight,
            history,
            confirmed_ticks: 0,
            sources,
            driver: Driver::Network,
            mode: Box::new(Unclaimed),
            names: default(),
            colours: default(),
            versus_card: None,
            is_behind_menu: false,
            announces_start: true,
            has_rounds: true,
            ended: None,
        }
    }

    pub fn local(mode: impl Mode, setup: Setup, sources: [Source; 2]) -> Self {
        let personas = sources.each_ref().map(Source::persona);
        let names =
            personas.map(|persona| persona.and_then(text::persona).unwrap_or_default().into());
        let colours = personas.map(|persona| persona?.palette());
        let bout = Self { names, colours, ..Self::online(setup, sources) };
        let offline = Offline::starting_at(bout.rules(), bout.fight);
        Self { driver: Driver::Offline(Box::new(offline)), mode: Box::new(mode), ..bout }
    }

    /// Takes the place of any other.
    pub fn begin(mut self, world: &mut World) {
        let mut local_inputs = world.resource_mut::<LocalInputs>();
        local_inputs.has_two_people = self.has_two_people();
        local_inputs.skip_to_present();
        self.history.jumped_to = Some(self.fight.tick());
        world.insert_resource(self);
        world.write_message(BoutBegan);
    }

    pub fn end(world: &mut World) -> Option<Self> {
        world.resource_mut::<LocalInputs>().has_two_people = false;
        world.remove_resource()
    }

    /// Tells the mode that the contest on screen has its result. Whatever drives the fight calls this once.
    pub fn conclude(world: &mut World, replay: Option<Replay>, inputs: Vec<[Input; 2]>) {
        let mut bout = world.resource_mut::<Self>();
        // A run shows no such figures, and is slow to play again.
        let is_duel = bout.setup.run.is_none();
        let stats = if is_duel { match_stats::of_duel(&bout.setup, inputs) } else { default() };
        bout.ended = Some(Ended { replay, stats });
        // The mode is lifted out, so that it can change itself and the world together.
        let mut mode = std::mem::replace(&mut bout.mode, Box::new(Unclaimed));
        mode.conclude(world);
        world.resource_mut::<Self>().mode = mode;
        world.trigger(Concluded);
    }

    /// Goes on from `fight`, as if nothing had come before it.
    pub fn start_over(&mut self, fight: Fight) {
        let clock = std::mem::take(&mut self.offline_mut().clock);
        *self.offline_mut() = Offline { clock, ..Offline::starting_at(self.rules(), fight) };
        self.fight = fight;
        self.history.restart(&fight);
    }

    pub fn is_online(&self) -> bool {
        matches!(self.driver, Driver::Network)
    }

    /// Only for the modes that are played on this device.
    pub fn offline(&self) -> &Offline {
        let Driver::Offline(offline) = &self.driver else { panic!("an online fight has no clock") };
        offline
    }

    pub fn offline_mut(&mut self) -> &mut Offline {
        let Driver::Offline(offline) = &mut self.driver else {
            panic!("an online fight has no clock")
        };
        offline
    }

    pub fn mode_as<M: Mode>(&self) -> Option<&M> {
        (&*self.mode as &dyn Any).downcast_ref()
    }

    pub fn mode_as_mut<M: Mode>(&mut self) -> Option<&mut M> {
        (&mut *self.mode as &mut dyn Any).downcast_mut()
    }

    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.setup.rules
    }

    /// The side of the person at this device.
    pub fn own_side(&self) -> usize {
        let side_of = |is_it: fn(&Source) -> bool| self.sources.iter().position(is_it);
        let person = side_of(|source| matches!(source, Source::Person(_)));
        person
            .or(side_of(|source| matches!(source, Source::Cpu(_) | Source::Headless(_))))
            .unwrap_or(0)
    }

    pub fn name_of(&self, side: usize) -> Option<&str> {
        Some(&*self.names[side]).filter(|name| !name.is_empty())
    }

    /// Nobody at this device is in it.
    pub fn is_watched(&self) -> bool {
        self.sources.iter().all(|source| matches!(source, Source::Remote | Source::Recorded(..)))
    }

    pub fn has_two_people(&self) -> bool {
        self.sources.iter().all(|source| matches!(source, Source::Person(_)))
    }

    /// Somebody at this device is in a match or a run that has no result yet.
    pub fn is_at_stake(&self) -> bool {
        self.mode.is_contest() && !self.is_watched() && self.result().is_none()
    }

    /// How the round ended, once no rollback can say otherwise.
    pub fn round_outcome(&self) -> Option<Outcome> {
        let round = self.fight.round();
        round.outcome().filter(|_| self.has_rounds && round.phase_began_tick < self.confirmed_ticks)
    }

    /// How the match ended, once no rollback can say otherwise.
    pub fn result(&self) -> Option<Outcome> {
        self.round_outcome().and(self.fight.result())
    }

    /// Of a contest that has ended.
    pub fn replay(&self) -> Option<&Replay> {
        self.ended.as_ref()?.replay.as_ref()
    }
}
