//! The fighters that this device can play, and which of them the settings have chosen.

use std::sync::Arc;

use bevy::prelude::*;
use clash_shared::ruleset::{Fighter, Ruleset};

use crate::settings::{Opponent, RulesChoice, Settings};

/// The newest rules, with this device's packs.
#[derive(Resource, Clone, Deref)]
pub struct Roster(pub(super) Arc<Ruleset>);

/// What a fight on this device is played by, and by whom. A choice that those rules lack gives way to one they have.
#[derive(Clone, Copy)]
pub struct Lineup<'a> {
    pub rules: &'a Arc<Ruleset>,
    pub fighter: &'a Fighter,
    pub opponent: &'a Fighter,
    /// Player 2 on the roof.
    pub partner: &'a Fighter,
}

impl Roster {
    pub fn lineup(&self, settings: &Settings) -> Lineup<'_> {
        let rules = match settings.rules_choice {
            RulesChoice::Newest => &self.0,
            RulesChoice::Classic => Ruleset::classic(),
        };
        let fighter = rules.hero(&settings.fighter).unwrap_or(&rules.heroes()[0]);
        let rival = &rules[fighter.rival];
        let [opponent, partner] =
            [settings.opponent, settings.partner].map(|choice| match choice {
                Opponent::Rival => rival,
                Opponent::Chosen(id) => rules.hero(&id).unwrap_or(rival),
            });
        Lineup { rules, fighter, opponent, partner }
    }
}

impl<'a> Lineup<'a> {
    pub fn of(world: &'a World) -> Self {
        world.resource::<Roster>().lineup(world.resource())
    }
}
