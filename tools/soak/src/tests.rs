//! Two sessions against each other, on the soak's network.

use clash_session::{Phase, Wait};
use clash_shared::{room::Ending, units::TICKS_PER_SECOND};

use crate::{
    network::{Network, Totals},
    script::Script,
    server::Server,
};

const BOTH: &[usize] = &[0, 1];

/// The first duel of over ten seconds that has a referee, or that has none.
fn long_duel(is_refereed: bool) -> Network {
    let is_long = |script: &Script| script.inputs.ticks() > 1200 && !script.terms.options.rooftop;
    let mut networks = (0..).map(Script::of).filter(is_long).map(Network::new);
    networks.find(|network| network.server.is_some() == is_refereed).unwrap()
}

fn run(network: &mut Network, seconds: i32, sides: &[usize]) {
    (0..seconds * TICKS_PER_SECOND).for_each(|_| network.pass_tick(sides));
}

fn endings(network: &Network) -> Vec<Option<Ending>> {
    network.endings().collect()
}

#[test]
fn a_few_matches_lose_packets_roll_back_and_stay_in_step() {
    let totals = (0..4).map(|seed| Network::new(Script::of(seed)).play().unwrap());
    let totals = totals.fold(Totals::default(), Totals::plus);
    assert!(totals.lost_messages > 20 && totals.rollbacks > 20);
}

#[test]
fn a_peer_whose_fight_differs_is_caught() {
    let mut network = long_duel(false);
    network.peers[1].fight.set_dummy_countered(true);
    assert_eq!(network.play().err().unwrap().to_string(), "a game reports a desync");
}

#[test]
fn peers_who_agree_on_the_wrong_fight_are_caught() {
    let mut script = Script::of(0);
    script.checksums[100] ^= 1;
    let error = Network::new(script).play().err().unwrap();
    assert_eq!(error.to_string(), "player 1 desyncs at tick 100");
}

#[test]
fn the_game_whose_fight_differs_from_the_referees_loses() {
    let mut network = long_duel(true);
    network.peers[1].fight.set_dummy_countered(true);
    run(&mut network, 5, BOTH);
    assert_eq!(endings(&network), [Some(Ending::OutOfStep(1)); 3]);
}

#[test]
fn neither_game_begins_until_both_are_ready() {
    let mut network = long_duel(true);
    network.script.held_ticks = [0, 5 * TICKS_PER_SECOND as u32];
    run(&mut network, 4, BOTH);
    let phases = network.peers.each_ref().map(|peer| peer.online.phase());
    assert!(matches!(phases, [Phase::Ready { .. }, Phase::Connecting]), "{phases:?}");
    assert_eq!(network.peers[0].fight.tick(), 0);
    network.play().unwrap();
}

#[test]
fn a_stall_shows_a_countdown_and_loses_no_press() {
    let mut network = long_duel(true);
    run(&mut network, 3, BOTH);
    run(&mut network, 4, &[0]);
    assert_eq!(network.peers[0].online.wait(), Some(Wait::Countdown { seconds_left: 7 }));
    network.play().unwrap();
}

#[test]
fn a_game_that_stops_forfeits_and_is_told_so_when_it_runs_again() {
    let mut network = long_duel(true);
    run(&mut network, 3, BOTH);
    run(&mut network, 15, &[0]);
    let forfeit = Some(Ending::Forfeit(1));
    assert_eq!(endings(&network), [forfeit, None, forfeit]);
    run(&mut network, 1, BOTH);
    assert_eq!(endings(&network), [forfeit; 3]);
}

#[test]
fn with_no_server_a_silent_opponent_leaves_no_result() {
    let mut network = long_duel(false);
    run(&mut network, 3, BOTH);
    assert!(network.peers[0].online.confirmed_ticks > 0);
    run(&mut network, 12, &[0]);
    assert_eq!(endings(&network), [Some(Ending::Interrupted), None]);
}

#[test]
fn a_match_goes_on_through_a_restart_and_the_new_referee_is_given_all_of_it() {
    let mut network = long_duel(true);
    run(&mut network, 3, BOTH);
    network.server = None;
    run(&mut network, 3, BOTH);
    assert!(network.peers.iter().all(|peer| peer.room.is_reconnecting()));
    let server = network.server.insert(Server::new(network.script.terms));
    for (side, peer) in network.peers.iter_mut().enumerate() {
        peer.hear(server.lobby_for(side));
    }
    network.play().unwrap();
}
