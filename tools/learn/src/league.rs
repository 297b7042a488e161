//! Whom a learner plays. Against only itself, it would forget what beat it earlier, and never meet anything that
//! it does not do.

use std::sync::Arc;

use clash_shared::{network::Network, player::Player, rng::Rng, ruleset::Ruleset};

use crate::{
    model::Model,
    script::Script,
    variants::{RulesFiles, Variants},
};

/// The newest this many past selves are kept, and as many exploiters.
const MAX_KEPT: usize = 12;

/// Makes the player of one match, from its side and a seed.
pub type Seating = Arc<dyn Fn(usize, u64) -> Box<dyn Player> + Send + Sync>;

/// One player to find the best response to.
pub enum Opponent {
    /// It plays in batches, which is far quicker than as any other player.
    Network(Arc<Network>),
    Other(Seating),
}

pub struct League {
    pub rules: Arc<Ruleset>,
    pub members: Members,
}

pub enum Members {
    Everyone(Everyone),
    OneModel(Arc<Model>),
    OnePlayer(Seating),
}

pub struct Everyone {
    pub variants: Variants,
    sturdy_guard_rules: Option<Arc<Ruleset>>,
    scripts: Vec<Script>,
    /// Oldest first, and never empty.
    past_selves: Vec<Arc<Model>>,
    /// Each was trained only to beat one of those.
    exploiters: Vec<Arc<Model>>,
}

/// Who takes the side across from the learner.
pub enum Pairing {
    Itself,
    /// The model that [`League::rival`] last gave.
    Rival,
    Player(Box<dyn Player>),
    /// A script that only blocks, under rules in which only a throw gets past its guard.
    SturdyBlocker(Box<dyn Player>, Arc<Ruleset>),
}

impl League {
    /// A table keeps one kind of opponent, so that short matches do not crowd out long ones.
    pub fn pairing(&self, table: usize, side: usize, rng: &mut Rng) -> Pairing {
        match &self.members {
            Members::Everyone(everyone) => match table % 16 {
                0..2 => everyone.script(rng),
                // A network seldom blocks where jumping pays, and would otherwise not meet a careful opponent.
                2..4 => Pairing::Player(Box::new(Script::BlockAndPoke.player(rng.next_u64()))),
                4..8 => Pairing::Rival,
                _ => Pairing::Itself,
            },
            Members::OneModel(_) => Pairing::Rival,
            Members::OnePlayer(seating) => Pairing::Player(seating(side, rng.next_u64())),
        }
    }

    pub fn rival(&self, rng: &mut Rng) -> Option<Arc<Model>> {
        match &self.members {
            Members::Everyone(Everyone { past_selves, exploiters, .. }) => {
                let is_exploiter = !exploiters.is_empty() && rng.chance(70);
                let models = if is_exploiter { exploiters } else { past_selves };
                // The newer of two, since it has the most to teach.
                let [first, second] = [(); 2].map(|()| rng.below(models.len() as u32) as usize);
                Some(models[first.max(second)].clone())
            }
            Members::OneModel(model) => Some(model.clone()),
            Members::OnePlayer(_) => None,
        }
    }
}

impl Everyone {
    /// The blind loop is left out, so that there is a script to test on that it has never met.
    pub fn new(rules: &Ruleset, files: &RulesFiles, first_self: Model) -> Self {
        let mut scripts = Script::all(rules);
        scripts.retain(|&script| script != Script::BlindLoop);
        let variants = Variants::of(files);
        Self {
            sturdy_guard_rules: variants.with_sturdy_guard().map(Arc::new),
            variants,
            scripts,
            past_selves: vec![Arc::new(first_self)],
            exploiters: Vec::new(),
        }
    }

    /// Those that stand still come up often, since a learner never does and so cannot teach itself about them.
    /// It would answer a blocker with a sweep or by breaking the guard, and never find out what throws are for.
    /// So most blockers have a guard that nothing else beats, and a network is not told which.
    fn script(&self, rng: &mut Rng) -> Pairing {
        let still = [Script::Idle, Script::Block, Script::BlockLow];
        let among = if rng.chance(22) { &still[..] } else { &self.scripts };
        let script = rng.pick(among);
        let player = Box::new(script.player(rng.next_u64()));
        match (script, &self.sturdy_guard_rules) {
            (Script::Block | Script::BlockLow, Some(rules)) if rng.chance(80) => {
                Pairing::SturdyBlocker(player, rules.clone())
            }
            _ => Pairing::Player(player),
        }
    }

    pub fn add_past_self(&mut self, model: Model) {
        keep(&mut self.past_selves, model);
    }

    pub fn add_exploiter(&mut self, model: Model) {
        keep(&mut self.exploiters, model);
    }
}

fn keep(models: &mut Vec<Arc<Model>>, model: Model) {
    models.push(Arc::new(model));
    models.drain(..models.len().saturating_sub(MAX_KEPT));
}
