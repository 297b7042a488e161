//! A tick allocates nothing. It is apart from the other tests, because it replaces the allocator.

use clash_shared::{
    cpu::{self, Level},
    fight::{Fight, Run, Setup},
    ruleset::Ruleset,
};

#[test]
fn no_tick_snapshot_or_checksum_allocates() {
    let rules = Ruleset::classic();
    let [knight, ninja, mage] = ["knight", "ninja", "mage"].map(|id| rules.hero(id).unwrap().index);
    let roof = Setup::rooftop(rules, [ninja, mage], 1, Run { first_wave: 12, ..Run::TOGETHER });
    for setup in [Setup::online(rules, [knight, mage], 1), roof] {
        let (script, mut fight) = (cpu::record_fight(&setup, Level::Hard), Fight::new(&setup));
        let counted = allocation_counter::measure(|| {
            for inputs in script.iter() {
                fight.step(rules, inputs);
                std::hint::black_box((fight, fight.checksum()));
            }
        });
        assert_eq!((counted.count_total, fight.result().is_some()), (0, true));
    }
    assert_eq!(
        allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1)))).count_total,
        1
    );
}
