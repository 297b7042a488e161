//! No file makes the pack reader panic, and the CPU can play whatever it accepts.

#![no_main]

use clash_shared::{
    cpu::{Cpu, Level},
    fight::{Fight, Setup},
    ruleset::{Pack, PackFiles, Ruleset},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Pack::from_compressed(bytes).ok();
    let Ok(pack) = PackFiles::File(bytes.into()).check("fuzzed") else { return };
    assert_eq!(Pack::from_compressed(pack.compressed()).as_ref(), Ok(&pack));
    let rules = Ruleset::newest().with_packs([pack.clone()]);
    let fighter = rules.hero(&pack.id()).unwrap().index;
    let mut fight = Fight::new(&Setup::versus(&rules, [fighter; 2], 1).with_gap(0));
    let mut cpus = [0, 1].map(|side| Cpu::new(side, Level::Normal, 1));
    for _ in 0..300 {
        fight.step(&rules, cpus.each_mut().map(|cpu| cpu.input(&rules, &fight)));
    }
});
