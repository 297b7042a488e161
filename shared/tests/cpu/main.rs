//! The CPU's levels and rivals, and ghosts. The lab's tests measure them against the scripts.

mod ghost_links;
mod ghosts;
mod owners;
mod ratings;
mod tactics;

use std::{collections::BTreeMap, sync::Arc};

use clash_shared::{
    fight::Setup,
    network::{ActionKind, Follower},
    player::{Controller, Player, play_out},
    replay::Replay,
    ruleset::{FighterIndex, Ruleset},
};

fn rules() -> &'static Arc<Ruleset> {
    Ruleset::newest()
}

fn hero(number: u32) -> FighterIndex {
    rules().heroes()[number as usize % rules().heroes().len()].index
}

/// Plays a match, and gives it with the side that won.
fn play(setup: Setup, players: [Box<dyn Player>; 2]) -> (Replay, Option<usize>) {
    let seat = |(side, player)| Controller::seating(player, side, setup.seed_of_side(side));
    let mut seated: Vec<_> = players.into_iter().enumerate().map(seat).collect();
    let (end, inputs) = play_out(&setup, &mut seated, |_| {});
    (Replay::new(setup, Default::default(), inputs), end.result().and_then(|end| end.winner()))
}

/// Each kind's percentage of player 1's changes of buttons.
fn action_percents(matches: &[Replay]) -> BTreeMap<ActionKind, f64> {
    let changes = |replay: &Replay| Follower::changes(&replay.setup, &replay.inputs, 0);
    let kinds: Vec<_> = matches.iter().flat_map(changes).collect();
    let count = |kind| kinds.iter().filter(|&&made| made == kind).count();
    ActionKind::all().map(|kind| (kind, 100.0 * count(kind) as f64 / kinds.len() as f64)).collect()
}
