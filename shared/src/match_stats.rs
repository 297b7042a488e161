//! What each side did in a duel, counted by playing its inputs again.

use crate::{
    fight::{EventKind, Fight, Setup},
    input::Input,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideStats {
    /// The health that the opponent lost, through a block too.
    pub damage: u32,
    /// Throws count among them.
    pub hits: u32,
    /// The most hits in one true combo.
    pub best_combo: u32,
    pub throws: u32,
}

pub fn of_duel(setup: &Setup, inputs: impl IntoIterator<Item = [Input; 2]>) -> [SideStats; 2] {
    let (mut fight, mut sides) = (Fight::new(setup), [SideStats::default(); 2]);
    for tick_inputs in inputs {
        let hp_before = [0, 1].map(|side| fight.bodies()[side].hp);
        fight.step(&setup.rules, tick_inputs);
        for (victim, before) in hp_before.into_iter().enumerate() {
            sides[1 - victim].damage += (before - fight.bodies()[victim].hp).max(0) as u32;
        }
        for hit in fight.latest_events().filter(|event| event.kind() == EventKind::Hit) {
            let Some(stats) = sides.get_mut(hit.by()) else { continue };
            stats.hits += 1;
            stats.throws += u32::from(hit.is_throw());
            stats.best_combo =
                stats.best_combo.max(fight.bodies()[hit.target()].combo_taken.hits.max(1).into());
        }
    }
    sides
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ruleset::Ruleset, units::px};

    #[test]
    fn a_combo_and_a_throw_are_counted_for_whoever_did_them() {
        let rules = Ruleset::newest();
        let setup = Setup::versus(rules, [rules.heroes()[0].index; 2], 1).with_gap(px(60));
        let script = [
            (Input::PUNCH, 2),
            (Input::NONE, 16),
            (Input::KICK, 2),
            (Input::NONE, 200),
            (Input::LEFT, 120),
            (Input::THROW, 2),
            (Input::NONE, 200),
        ];
        let inputs = script
            .into_iter()
            .flat_map(|(input, ticks)| std::iter::repeat_n([Input::NONE, input], ticks));
        let mut fight = Fight::new(&setup);
        inputs.clone().for_each(|inputs| fight.step(rules, inputs));
        let damage = (100 - fight.bodies()[0].hp) as u32;
        assert_eq!(
            of_duel(&setup, inputs),
            [SideStats::default(), SideStats { damage, hits: 3, best_combo: 2, throws: 1 }]
        );
    }
}
