//! One round of the learner's environment, with the memory that its observations need.

use clash_learn::Environment;
use clash_players::{FEATURES, Playing, features};
use clash_shared::{
    fight::{Outcome, Setup},
    network::{ACTIONS, Action, Mind},
    player::Stroke,
    replay::{Replay, ReplayMetadata},
    rng::Rng,
};

use crate::options::{Opponent, Options};

pub type Row = [f32; FEATURES];

/// Slices of actions and observations have one for each agent, player 1's first.
#[derive(Clone)]
pub struct Episode {
    setup: Setup,
    environment: Environment<Playing>,
    minds: [Mind; 2],
    /// Plays a random opponent, and draws the next episode.
    rng: Rng,
}

impl Episode {
    pub fn begin(options: &Options, mut rng: Rng, observations: &mut [Row]) -> Self {
        let setup = options.draw_setup(&mut rng);
        let opponent = options.entrant().map(|entrant| entrant.player(1, setup.seed_of_side(1)));
        let environment = Environment::under(options.conditions, &setup, [None, opponent]);
        let mut episode = Self { setup, environment, minds: Default::default(), rng };
        episode.observe(observations);
        episode
    }

    pub fn begin_next(&mut self, options: &Options, observations: &mut [Row]) {
        *self = Self::begin(options, self.rng, observations);
    }

    /// Gives player 1's reward.
    pub fn step(&mut self, options: &Options, actions: &[Action], observations: &mut [Row]) -> f32 {
        let strokes = [0, 1].map(|side| match (self.environment.view(side), &options.opponent) {
            (None, _) => Stroke::default(),
            (Some(view), Opponent::Random) if side == 1 => {
                Action::numbered(self.rng.below(ACTIONS as u32) as usize).stroke(&view)
            }
            (Some(view), _) => self.minds[side].act(&view, actions[side]),
        });
        let reward = self.environment.step(strokes);
        if self.result().is_some() {
            self.environment.finish();
        }
        self.observe(observations);
        reward
    }

    pub fn result(&self) -> Option<Outcome> {
        self.environment.fight().result()
    }

    /// The round so far, if its inputs are kept.
    pub fn replay(&self, played_at: u64) -> Option<Replay> {
        let names = ["1", "2"].map(|side| clash_shared::room::labelled(side, true).into());
        let metadata = ReplayMetadata { names, online: false, played_at };
        Some(Replay::new(self.setup.clone(), metadata, self.environment.inputs()?.clone()))
    }

    fn observe(&mut self, observations: &mut [Row]) {
        for (side, (row, mind)) in observations.iter_mut().zip(&mut self.minds).enumerate() {
            let view = self.environment.view(side).expect("an agent has a view at every decision");
            *row = features(&mind.observe_always(&view));
        }
    }
}
