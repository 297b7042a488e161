//! Short trainings. They are counted in steps and run on two threads, so they are the same on a slow machine.

use std::sync::Arc;

use clash_learn::{Opponent, RulesFiles, Script, Trainer};
use clash_shared::{
    fight::Setup,
    network::{Network, NetworkPlayer},
    player::{Controller, Player, play_out},
    ruleset::{RulesVersion, Ruleset},
};

const VERSION: RulesVersion = RulesVersion(2);

fn rules() -> &'static Arc<Ruleset> {
    Ruleset::built_in(VERSION).unwrap()
}

fn train(steps: u32, from: Option<&Network>, opponent: Option<Opponent>) -> Network {
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(|| {
        let mut trainer = Trainer::new(rules(), &RulesFiles::built_in(VERSION), from, opponent, 1);
        (0..steps).for_each(|_| trainer.step(&|| false));
        trainer.network()
    })
}

/// Of 36 matches against an idle player, those that it ends by a K.O. within 15 seconds.
fn quick_knockouts(network: Network) -> usize {
    let (network, heroes) = (Arc::new(network), rules().heroes());
    let knocks_out = |&seed: &usize| {
        let fighters = [seed % 6, seed / 6].map(|hero| heroes[hero].index);
        let setup =
            Setup { round_seconds: Some(15), ..Setup::versus(rules(), fighters, seed as u32) };
        let player = NetworkPlayer::new(network.clone(), seed as u64);
        let (end, _) = play_out(&setup, &mut [Controller::seating(player, 0, seed as u64)], |_| {});
        end.bodies()[1].hp == 0
    };
    (0..36).filter(knocks_out).count()
}

#[test]
fn a_few_seconds_of_training_learn_to_knock_out_an_idle_player() {
    let idle = |_, seed| Box::new(Script::Idle.player(seed)) as Box<dyn Player>;
    let [before, after] = [0, 250]
        .map(|steps| quick_knockouts(train(steps, None, Some(Opponent::Other(Arc::new(idle))))));
    assert!(before <= 6 && after >= 33, "{before}, and then {after}");
}

#[test]
fn a_seed_gives_the_same_training_and_another_goes_on_from_it() {
    let network = train(6, None, None);
    assert!(network == train(6, None, None));
    let further = train(6, Some(&network), None);
    assert!(
        further.trained_decisions == 2 * network.trained_decisions
            && further.layers() != network.layers()
    );
}

#[test]
fn a_step_that_is_stopped_at_once_leaves_a_network_that_plays_as_well() {
    let trained =
        Network::from_bytes(include_bytes!("../../../shared/tests/samples/format-1.network"))
            .unwrap();
    let mut trainer =
        Trainer::new(rules(), &RulesFiles::built_in(VERSION), Some(&trained), None, 1);
    trainer.step(&|| true);
    assert_eq!(trainer.network().trained_decisions, trained.trained_decisions);
    let [before, after] = [trained, trainer.network()].map(quick_knockouts);
    assert!(before >= 18 && after + 3 >= before, "{before}, and then {after}");
}

#[test]
fn every_script_is_read_back_from_its_name() {
    for script in Script::all(rules()) {
        assert_eq!(script.to_string().parse::<Script>().unwrap(), script);
    }
}
