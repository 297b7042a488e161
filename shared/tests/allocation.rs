//! A tick allocates nothing. It is apart from the other tests, because it replaces the allocator.

use clash_shared::{
    cpu::{self, Level},
    fight::{Fight, Run, Setup},
    roster::Fighter::*,
};

#[test]
fn no_tick_snapshot_or_checksum_allocates() {
    let roof = Setup::rooftop([Ninja, Mage], 1, Run { first_wave: 12, ..Run::TOGETHER });
    for setup in [Setup::online([Knight, Mage], 1), roof] {
        let (script, mut fight) = (cpu::record_fight(&setup, Level::Hard), Fight::new(&setup));
        let counted = allocation_counter::measure(|| {
            for inputs in script.iter() {
                fight.step(inputs);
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
