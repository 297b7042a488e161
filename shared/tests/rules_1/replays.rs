//! The replay format: what it keeps, how small it is, and what it refuses.

use std::{fs, path::Path, sync::Arc};

use clash_shared::{
    cpu::{self, Level},
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::InputLog,
    replay::{BadReplay, MAX_BYTES, Replay, ReplayMetadata},
};

use crate::play::*;
use proptest::{collection::vec, prelude::*};

use crate::{every_version::properties::seeded, rules_files::edited};

fn cpu_round(seed: u32) -> (Replay, Fight) {
    let (fighter, level) = (heroes()[seed as usize % 3], Level::ALL[seed as usize / 3 % 3]);
    let setup = versus([fighter, rival(fighter)], seed);
    let (mut fight, log) = (Fight::new(&setup), cpu::record_fight(&setup, level));
    log.iter().for_each(|inputs| fight.step(rules(), inputs));
    let metadata = ReplayMetadata {
        names: ["Zoë", ""].map(|name| name.to_string().into()),
        online: true,
        played_at: 1 << 31,
    };
    (Replay::new(setup, metadata, log), fight)
}

fn open(bytes: &[u8]) -> Result<Fight, BadReplay> {
    Ok(Replay::from_bytes(bytes)?.play()?.1)
}

/// The same replay with its payload changed, and a hash that agrees.
fn with_payload(bytes: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = bytes[9..bytes.len() - 4].to_vec();
    change(&mut body);
    Replay::wrap_payload(bytes[4], &body)
}

#[test]
fn a_round_is_kept_whole_in_a_link_of_under_two_kilobytes() {
    for seed in 0..27 {
        let (replay, last) = cpu_round(seed);
        let link = replay.to_link("https://a.example/");
        assert!(link.len() < 2000, "seed {seed}: {} letters", link.len());
        let (start, end) = link.split_at(80);
        assert_eq!(
            Replay::from_file(format!("see ({start}\r\n{end}).\n").as_bytes(), None),
            Ok(replay.clone())
        );
        for added in ["]", ">", "\"", "?", "|a label>", "%22", "”", " look at this", "\nGG!"] {
            assert_eq!(
                Replay::from_link(&format!("{link}{added}")),
                Some(Ok(replay.clone())),
                "{added}"
            );
        }
        assert_eq!(open(&replay.to_bytes()), Ok(last));
    }
}

/// These files are never made again: each must play in every later version.
#[test]
fn golden_replays_play() {
    for (name, format_version, ticks, hp, score) in [
        ("duel.clash", 1, 1129, [28, 0], None),
        ("online.clash", 1, 3298, [20, 0], None),
        ("rooftop.clash", 1, 7912, [81, 99], Some(114_340)),
        ("format-2.clash", 2, 1111, [67, 0], None),
    ] {
        let bytes = fs::read(Path::new("tests/replays").join(name)).unwrap();
        let (replay, fight) = (Replay::from_bytes(&bytes).unwrap(), open(&bytes).unwrap());
        assert_eq!((replay.format_version(), &replay.setup.rules), (format_version, rules()));
        assert_eq!(replay.to_bytes(), bytes, "it is stored again as it was");
        assert_eq!(
            (fight.result(), fight.tick(), [0, 1].map(|place| fight.bodies()[place].hp)),
            (Some(Outcome::P1), ticks, hp)
        );
        assert_eq!(fight.roof().map(|roof| roof.score), score);
    }
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let (replay, _) = cpu_round(0);
    let (bytes, text) = (replay.to_bytes(), replay.to_text());
    (1..bytes.len())
        .for_each(|length| assert_eq!(open(&bytes[..length]), Err(BadReplay::Truncated)));
    (4..text.len()).for_each(|length| {
        assert_eq!(Replay::from_text(&text[..length]), Err(BadReplay::Truncated))
    });
    for bit in 0..8 * bytes.len() {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(open(&altered).is_err_and(|refusal| bit < 72 || refusal == BadReplay::Altered));
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let (mut replay, _) = cpu_round(0);
    let bytes = replay.to_bytes();
    assert_eq!(open(b""), Err(BadReplay::NotAReplay));
    assert_eq!(open(b"\x89PNG and so on"), Err(BadReplay::NotAReplay));
    assert_eq!(open(&bytes.repeat(MAX_BYTES / bytes.len() + 1)), Err(BadReplay::TooLarge));
    assert_eq!(open(&[b"CLSH\x04", &bytes[5..]].concat()), Err(BadReplay::Newer));
    assert_eq!(open(&with_payload(&bytes, |payload| payload[0] = 99)), Err(BadReplay::Newer));
    assert_eq!(open(&Replay::wrap_payload(1, &[9, 1, 2, 3])), Err(BadReplay::Newer));
    replay.setup.start_hp[0] = 60;
    assert!(matches!(open(&replay.to_bytes()), Err(BadReplay::Diverges(_))));
}

#[test]
fn a_replay_names_its_rules_and_its_fighters_by_id() {
    let altered = Arc::new(edited("fighters/mage/fighter.toml", "order = 3", "order = 0").unwrap());
    let fighters = [MAGE, KNIGHT].map(|id| altered.hero(id).unwrap().index);
    assert_ne!(fighters, indices([MAGE, KNIGHT]));
    let setup = Setup::versus(&altered, fighters, 1);
    let inputs = cpu::record_fight(&setup, Level::Easy);
    let replay = Replay::new(setup, ReplayMetadata::default(), inputs);
    let bytes = replay.to_bytes();

    let start = [b"\x01", &altered.id.hash.to_le_bytes()[..], b"\x04mage\x06knight"].concat();
    assert!(bytes[9..].starts_with(&start));
    assert_eq!(open(&bytes), Err(BadReplay::OtherRules(altered.id)));
    assert_eq!(Replay::from_file(&bytes, Some(&altered)), Ok(replay));
}

/// Each byte before the inputs is changed in turn, with a hash that agrees. What comes of that depends
/// on the field, so every kind of outcome must be seen, and each replay that opens must be sound.
#[test]
fn a_forged_replay_is_refused_or_found_out_or_is_a_replay_like_any_other() {
    for bytes in
        [&include_bytes!("../replays/duel.clash")[..], include_bytes!("../replays/format-2.clash")]
    {
        let honest = Replay::from_bytes(bytes).unwrap();
        let (mut refused, mut diverged, mut played) = (0, 0, 0);
        for (position, flip) in
            (0..70).flat_map(|position| [1, 2, 16, 128].map(|flip| (position, flip)))
        {
            let forged = with_payload(bytes, |payload| payload[position] ^= flip);
            let Ok(replay) = Replay::from_bytes(&forged) else {
                refused += 1;
                continue;
            };
            assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
            match replay.play() {
                Ok((_, fight)) => {
                    assert_eq!(
                        (fight.result(), fight.tick()),
                        (honest.result, honest.inputs.ticks())
                    );
                    played += 1;
                }
                Err(refusal) => {
                    assert!(matches!(refusal, BadReplay::Diverges(_)), "{refusal}");
                    diverged += 1;
                }
            }
        }
        assert!(
            [refused, diverged, played].iter().all(|&count| count >= 10),
            "{refused}, {diverged}, {played}"
        );
    }
}

#[test]
fn a_forged_result_is_found_out() {
    let (mut replay, _) = cpu_round(0);
    replay.result = Some(Outcome::Draw);
    assert_eq!(open(&replay.to_bytes()), Err(BadReplay::Diverges(replay.inputs.ticks())));
}

#[test]
fn the_most_input_that_a_log_holds_fits_in_a_file() {
    let (mut log, mut bits) = (InputLog::default(), 0_u16);
    while log.push([Input::from_bits_truncate(bits | 512); 2], 1 + 128 * u32::from(bits % 16 == 0))
    {
        bits = (bits + 1) % 512;
    }
    let replay = Replay::new(training([MAGE; 2], 1), ReplayMetadata::default(), log);
    assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_inputs_come_back_as_they_were(holds in vec((0..1024_u16, 0..40_u16, 1..200_u32), 0..60)) {
        let mut log = InputLog::default();
        for (first, second, ticks) in holds {
            log.push([first, second].map(Input::from_bits_truncate), ticks);
        }
        let replay = Replay::new(versus([NINJA; 2], 1), ReplayMetadata::default(), log);
        prop_assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
    }
}
