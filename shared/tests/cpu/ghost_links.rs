//! A ghost is a stranger's data.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use clash_shared::{
    cpu::{Level, Persona},
    fight::Setup,
    ghost::{BadGhost, Ghost},
    rng::Rng,
};

use crate::{
    ghosts::{ghost_of, matches_of},
    hero,
    owners::OWNERS,
    play, rules,
};

const STORED: &str = include_str!("../samples/ghost.link");

fn stored() -> Ghost {
    Ghost::from_link(STORED).unwrap().unwrap()
}

/// The stored ghost with its bytes changed, and a checksum that fits them.
fn forged(change: impl FnOnce(&mut Vec<u8>)) -> Result<Ghost, BadGhost> {
    let mut bytes = URL_SAFE_NO_PAD.decode(stored().to_text()).unwrap();
    bytes.truncate(bytes.len() - 4);
    change(&mut bytes);
    bytes.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    Ghost::from_text(&URL_SAFE_NO_PAD.encode(bytes))
}

#[test]
fn a_link_of_format_1_opens_whole() {
    let ghost = stored();
    assert_eq!((&*ghost.name, &*ghost.fighter, ghost.matches), ("Ada", "knight", 3));
    assert_eq!(ghost.to_link(""), STORED.trim());
}

#[test]
fn the_largest_ghost_with_the_longest_name_fits_a_link_of_under_2000_characters() {
    let mixed = OWNERS.iter().flat_map(|owner| matches_of(owner.with_hero(0), 2)).collect();
    let ghost = ghost_of(mixed).unwrap().named("𠮷".repeat(100).into());
    let link = ghost.to_link(&format!("https://{}.example/", "a".repeat(150)));
    assert!((1800..2000).contains(&link.len()), "{}", link.len());
    assert_eq!(Ghost::from_link(&format!("Fight me: {link}.")), Some(Ok(ghost)));
}

#[test]
fn one_that_is_cut_altered_too_long_or_newer_is_refused() {
    let text = stored().to_text();
    for length in 0..text.len() {
        assert_eq!(Ghost::from_text(&text[..length]), Err(BadGhost::Damaged));
    }
    assert_eq!(Ghost::from_text(&text.replacen('A', "B", 1)), Err(BadGhost::Damaged));
    assert_eq!(Ghost::from_text(&"A".repeat(1804)), Err(BadGhost::TooLarge));
    assert_eq!(forged(|bytes| bytes[0] = 2), Err(BadGhost::Newer));
    assert_eq!(forged(|bytes| bytes.push(0)), Err(BadGhost::Damaged));
}

#[test]
fn any_forgery_that_opens_plays_a_round_to_its_end() {
    let (mut rng, mut opened) = (Rng::new(1), 0);
    for seed in 0..400 {
        let scramble = |bytes: &mut Vec<u8>| {
            for _ in 0..3 {
                let at = 1 + rng.below(bytes.len() as u32 - 1) as usize;
                bytes[at] = rng.pick(&[0, 1, 23, 127, 128, 255]);
            }
        };
        let Ok(ghost) = forged(scramble) else { continue };
        let personas = [Persona::Ghost(ghost.into()), Level::Hard.into()];
        let players = personas.map(|persona| Box::new(persona.player(1)) as _);
        let (replay, _) = play(Setup::versus(rules(), [hero(seed); 2], seed), players);
        assert!(replay.play().unwrap().1.result().is_some());
        opened += 1;
    }
    assert!(opened >= 20, "{opened}");
}
