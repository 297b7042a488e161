//! What the targets that read a player's file have in common.

use clash_shared::{
    cpu::{Cpu, Persona},
    fight::{Fight, Setup},
    ruleset::Ruleset,
};

/// `bytes` with their last four replaced by the CRC-32 of the rest, which a fuzzer would never come upon.
pub fn with_sound_crc(bytes: &[u8]) -> Vec<u8> {
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body);
    [body, &crc.to_le_bytes()].concat()
}

/// Two seconds of a duel at close quarters, with `persona` on both sides.
pub fn play(persona: Persona) {
    let rules = Ruleset::newest();
    let fighters = [0, 1].map(|side| rules.heroes()[side].index);
    let mut fight = Fight::new(&Setup::versus(rules, fighters, 1).with_gap(20));
    let mut cpus = [0, 1].map(|side| Cpu::new(side, persona.clone(), 1));
    for _ in 0..240 {
        fight.step(rules, cpus.each_mut().map(|cpu| cpu.input(rules, &fight)));
    }
}
