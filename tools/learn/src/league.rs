//! Whom a learner plays. Against only itself, it would forget what beat it earlier, and never meet anything that
//! it does not do.

use std::sync::Arc;

use clash_shared::{network::Network, player::Player, rng::Rng, ruleset::Ruleset};

use crate::{chance::Chance, model::Model, script::Script, variants::Variants};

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
}

impl League {
    /// A table keeps one kind of opponent, so that short matches do not crowd out long ones.
    pub fn pairing(&self, table: usize, side: usize, rng: &mut Rng) -> Pairing {
        match &self.members {
            Members::Everyone(everyone) => match table % 8 {
                0 => Pairing::Player(Box::new(everyone.script(rng).player(rng.next_u64()))),
                1 | 2 => Pairing::Rival,
                _ => Pairing::Itself,
            },
            Members::OneModel(_) => Pairing::Rival,
            Members::OnePlayer(seating) => Pairing::Player(seating(side, rng.next_u64())),
        }
    }

    pub fn rival(&self, rng: &mut Rng) -> Option<Arc<Model>> {
        match &self.members {
            Members::Everyone(Everyone { past_selves, exploiters, .. }) => {
                let is_exploiter = !exploiters.is_empty() && rng.chance(50);
                Some(rng.one_of(if is_exploiter { exploiters } else { past_selves }).clone())
            }
            Members::OneModel(model) => Some(model.clone()),
            Members::OnePlayer(_) => None,
        }
    }
}

impl Everyone {
    /// The blind loop is left out, so that there is a script to test on that it has never met.
    pub fn new(rules: &Ruleset, variants: Variants, first_self: Model) -> Self {
        let mut scripts = Script::all(rules);
        scripts.retain(|&script| script != Script::BlindLoop);
        Self { variants, scripts, past_selves: vec![Arc::new(first_self)], exploiters: Vec::new() }
    }

    /// Those that stand still come up often, since a learner never does and so cannot teach itself about them.
    fn script(&self, rng: &mut Rng) -> Script {
        if rng.chance(25) {
            rng.pick(&[Script::Idle, Script::Block, Script::BlockLow])
        } else {
            rng.pick(&self.scripts)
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
