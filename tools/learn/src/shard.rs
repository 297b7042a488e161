//! One core's share of the fights. They advance in step, so that a model decides for all of them at once.

use std::{ops::AddAssign, sync::Arc};

use clash_shared::{
    fight::Outcome,
    network::{self, Action, Mind, ONE},
    player::Stroke,
    rng::Rng,
    ruleset::Ruleset,
};

use crate::{
    batch::Batch,
    chance::Chance,
    environment::Environment,
    league::{League, Members, Pairing},
    learner::Pace,
    model::{Activations, Model},
    starts,
    whims::{Whim, Whims},
};

/// A batch is this many decisions' time of every fight.
const BATCH_STEPS: usize = 32;
/// How many matches are played by altered fighters.
const ALTERED_PERCENT: u32 = 30;
const VARIANTS_KEPT: usize = 3;
/// After this many batches, the oldest variant makes way for a new one.
const VARIANT_BATCHES: u32 = 200;
/// The league's networks take turns of this many batches. They remember little, so a match need not end first.
const RIVAL_BATCHES: u32 = 4;

pub struct Shard {
    tables: Vec<Table>,
    batch: Batch,
    rival: Option<Arc<Model>>,
    rival_rows: Activations,
    variants: Vec<Arc<Ruleset>>,
    whims: Whims,
    batches: u32,
    rng: Rng,
    pub gradient: Model,
    pub score: Score,
}

/// What has been played.
#[derive(Clone, Copy, Default)]
pub struct Score {
    /// One for each side that the learner played, in every decision's time.
    pub decisions: u64,
    /// The same for the sides that it played against.
    pub opponents_decisions: u64,
    /// The learner's wins, and its matches, against other networks.
    pub against_networks: [u32; 2],
    /// The same against every other kind of player.
    pub against_others: [u32; 2],
}

/// One fight, which is replaced when it ends.
struct Table {
    environment: Environment,
    agents: [Agent; 2],
}

struct Agent {
    role: Role,
    mind: Mind,
    /// The row of the decision that it is making, if it is not resting.
    asked: Option<usize>,
    /// For the learner, the row of its latest decision in this batch.
    latest: Option<usize>,
    whim: Option<Whim>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Learner,
    Rival,
    /// The side has a player of its own.
    None,
}

impl Shard {
    pub fn new(league: &League, tables: usize, seed: u64) -> Self {
        let mut shard = Self {
            tables: Vec::new(),
            batch: Batch::default(),
            rival: None,
            rival_rows: Activations::default(),
            variants: Vec::new(),
            whims: Whims::default(),
            batches: 0,
            rng: Rng::new(seed),
            gradient: Model::zeros(),
            score: Score::default(),
        };
        shard.tables = (0..tables).map(|number| shard.new_table(league, number)).collect();
        shard
    }

    /// Plays a batch, or less if it is told to stop, and leaves its gradient. Gives how many decisions that is of.
    pub fn train(
        &mut self,
        model: &Model,
        league: &League,
        pace: Pace,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> usize {
        self.change_opponents(league);
        self.whims.odds = pace.whim_odds;
        self.batch.clear();
        // A bot can take long over each of its decisions.
        let may_be_slow = matches!(league.members, Members::OnePlayer(_));
        self.tables
            .iter_mut()
            .flat_map(|table| &mut table.agents)
            .for_each(|agent| agent.latest = None);
        for _ in (0..BATCH_STEPS).take_while(|_| !should_stop()) {
            self.observe();
            model.forward(&mut self.batch.rows);
            if let Some(rival) = &self.rival {
                rival.forward(&mut self.rival_rows);
            }
            for number in (0..self.tables.len()).take_while(|_| !(may_be_slow && should_stop())) {
                self.advance(league, number);
            }
        }
        let decisions = self.batch.learn(model, pace.entropy_bonus, &mut self.gradient);
        self.batch.whims().for_each(|(whim, advantage)| self.whims.judge(whim, advantage));
        decisions
    }

    fn change_opponents(&mut self, league: &League) {
        if self.batches.is_multiple_of(RIVAL_BATCHES) {
            self.rival = league.rival(&mut self.rng);
        }
        if let Members::Everyone(everyone) = &league.members
            && self.batches.is_multiple_of(VARIANT_BATCHES)
        {
            self.variants.extend(everyone.variants.draw(&mut self.rng).map(Arc::new));
            self.variants.drain(..self.variants.len().saturating_sub(VARIANTS_KEPT));
        }
        self.batches += 1;
    }

    fn observe(&mut self) {
        self.rival_rows.clear();
        for Table { environment, agents } in &mut self.tables {
            for (side, agent) in agents.iter_mut().enumerate() {
                let observation = environment.view(side).and_then(|view| agent.mind.observe(&view));
                agent.asked = observation.map(|observation| match agent.role {
                    Role::Learner => {
                        *agent.latest.insert(self.batch.ask(&observation, agent.latest))
                    }
                    Role::Rival | Role::None => self.rival_rows.push(&observation),
                });
            }
        }
    }

    fn advance(&mut self, league: &League, number: usize) {
        let strokes = [0, 1].map(|side| self.stroke(number, side));
        let table = &mut self.tables[number];
        let reward = table.environment.step(strokes);
        let result = table.environment.fight().result();
        for (agent, reward) in table.agents.iter().zip([reward, -reward]) {
            self.score.decisions += u64::from(agent.role == Role::Learner);
            self.score.opponents_decisions += u64::from(agent.role != Role::Learner);
            if let Some(row) = agent.latest {
                self.batch.reward(row, reward, result.is_some());
            }
        }
        if let Some(result) = result {
            table.environment.finish();
            self.score.count(table.agents.each_ref().map(|agent| agent.role), result);
            self.tables[number] = self.new_table(league, number);
        }
    }

    fn stroke(&mut self, number: usize, side: usize) -> Stroke {
        let Table { environment, agents } = &mut self.tables[number];
        let (agent, Some(view)) = (&mut agents[side], environment.view(side)) else {
            return Stroke::default();
        };
        let Some(row) = agent.asked else { return view.hands.hold() };
        let action = match agent.role {
            Role::Learner => {
                agent.whim = self.whims.after(agent.whim, view.own.fighter, &mut self.rng);
                Action::numbered(match agent.whim {
                    Some(whim) => self.batch.impose(whim),
                    None => self.batch.choose(self.rng.unit()),
                })
            }
            Role::Rival | Role::None => {
                let outputs =
                    self.rival_rows.outputs[row].map(|output| (output * ONE as f32) as i16);
                network::choose(&outputs, &mut self.rng)
            }
        };
        agent.mind.act(&view, action)
    }

    fn new_table(&mut self, league: &League, number: usize) -> Table {
        let is_altered = !self.variants.is_empty() && self.rng.chance(ALTERED_PERCENT);
        let rules = if is_altered { self.rng.one_of(&self.variants) } else { &league.rules };
        let (mut rules, across) = (rules.clone(), self.rng.below(2) as usize);
        let (mut roles, mut players) = ([Role::Learner; 2], [None, None]);
        (roles[across], players[across]) = match league.pairing(number, across, &mut self.rng) {
            Pairing::Itself => (Role::Learner, None),
            Pairing::Rival => (Role::Rival, None),
            Pairing::Player(player) => (Role::None, Some(player)),
            Pairing::SturdyBlocker(player, sturdy) => {
                rules = sturdy;
                (Role::None, Some(player))
            }
        };
        Table {
            environment: Environment::new(&starts::draw(&rules, &mut self.rng), players),
            agents: roles.map(|role| Agent {
                role,
                mind: Mind::default(),
                asked: None,
                latest: None,
                whim: None,
            }),
        }
    }
}

impl Score {
    fn count(&mut self, roles: [Role; 2], result: Outcome) {
        let [wins, matches] = match roles {
            [Role::Learner, Role::Learner] => return,
            [Role::Rival, _] | [_, Role::Rival] => &mut self.against_networks,
            _ => &mut self.against_others,
        };
        *wins += u32::from(result.winner().is_some_and(|side| roles[side] == Role::Learner));
        *matches += 1;
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        let add = |own: [u32; 2], other: [u32; 2]| [own[0] + other[0], own[1] + other[1]];
        self.decisions += other.decisions;
        self.opponents_decisions += other.opponents_decisions;
        self.against_networks = add(self.against_networks, other.against_networks);
        self.against_others = add(self.against_others, other.against_others);
    }
}
