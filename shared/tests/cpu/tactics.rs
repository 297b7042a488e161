//! A pack's `tactics.toml` shapes the CPU.

use clash_shared::{
    cpu::{Level, Persona},
    fight::{Fight, Setup},
    network::ActionKind,
    replay::Replay,
    ruleset::{Pack, PackFiles},
    units::px,
};

use crate::{action_percents, hero, play, rules};

/// Normal's rounds as a Knight with this `[cpu]` table.
fn rounds_with(spacing: u32, caution: u32, favourite: &str) -> Vec<Replay> {
    let text = Pack::of_built_in("knight".parse().unwrap()).unwrap().to_single_file();
    let edited = |line: &str| match line.split(' ').next() {
        Some("spacing_px") => format!("spacing_px = [{spacing}]\n"),
        Some("caution_percent") => format!("caution_percent = {caution}\n"),
        Some("favourites") => format!("favourites = [{favourite:?}]\n"),
        _ => format!("{line}\n"),
    };
    let text: String = text.lines().map(edited).collect();
    let pack = PackFiles::File(text.into()).check("my.fighter").unwrap();
    let rules = rules().with_packs([pack.clone()]);
    let one = |seed: u32| {
        let fighters = [rules.hero(&pack.id()).unwrap().index, hero(seed)];
        let cpu = |seed: u32| Box::new(Persona::from(Level::Normal).player(seed.into())) as _;
        play(Setup::versus(&rules, fighters, seed), [cpu(seed), cpu(!seed)]).0
    };
    (0..144).map(one).collect()
}

fn mean_distance_px(rounds: &[Replay]) -> i32 {
    let mut distances = Vec::new();
    for Replay { setup, inputs, .. } in rounds {
        let mut fight = Fight::new(setup);
        for pressed in inputs.iter() {
            fight.step(&setup.rules, pressed);
            distances.push((fight.bodies()[0].position.x - fight.bodies()[1].position.x).abs());
        }
    }
    distances.iter().map(|distance| distance / px(1)).sum::<i32>() / distances.len() as i32
}

#[test]
fn it_keeps_the_distance_guards_as_much_and_favours_the_moves_that_its_tactics_say() {
    let (bold, wary) = (rounds_with(50, 50, "kick"), rounds_with(300, 150, "sweep"));
    let distances = [&bold, &wary].map(|rounds| mean_distance_px(rounds));
    assert!(distances[1] >= distances[0] + 15, "{distances:?}");
    let [bold, wary, low] =
        [bold, wary, rounds_with(50, 50, "sweep")].map(|rounds| action_percents(&rounds));
    for (more, kind) in [(wary, ActionKind::Block), (low, ActionKind::Sweep)] {
        assert!(more[&kind] >= 1.5 * bold[&kind], "{kind:?}: {} {}", bold[&kind], more[&kind]);
    }
}
