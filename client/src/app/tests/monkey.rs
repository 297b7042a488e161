//! Seeded random use. `CLASH_MONKEY_SEED` and `CLASH_MONKEY_STEPS` make it a longer soak.

use std::{collections::BTreeSet, env};

use fastrand::Rng;

use super::*;

const STEPS_BETWEEN_CHECKS: u64 = 100;
const KEYS: [KeyCode; 20] = [
    Enter, Enter, Space, Escape, Tab, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, KeyJ, KeyK, KeyI,
    KeyP, KeyR, KeyT, KeyF, Comma, Digit5, Digit6, Digit7,
];
const SIZES: [(f32, f32); 4] = [(480.0, 270.0), (240.0, 420.0), (300.0, 300.0), (120.0, 90.0)];
const BEST_RUN: &str =
    r#"{"version":1,"score":62990,"wave":7,"rank":"C","fighters":["knight"],"played_at":5}"#;

fn setting(variable: &str, default: u64) -> u64 {
    env::var(variable).map_or(default, |number| number.parse().unwrap())
}

/// Gets to the menu by the buttons that each screen offers for it.
fn find_the_way_out(player: &mut Player) {
    player.switch_language("en").settle();
    for _ in 0..12 {
        if player.shown.screen == "menu" {
            return;
        }
        let mut controls = player.outline().controls.into_iter();
        match controls.find(|control| ["QUIT TO MENU", "BACK TO MENU"].contains(&&*control.label)) {
            Some(exit) => player.activate(&exit),
            None => player.press(&[Escape]),
        };
    }
    panic!("there is no way out of {:?}", player.shown.words());
}

fn act(player: &mut Player, dice: &mut Rng) {
    let area = dice.choice(player.outline().controls).map(|control| control.rect());
    let area = area.unwrap_or(Rect::new(0.0, 0.0, 90.0, 90.0));
    let at = area.min + area.size() * vec2(dice.f32(), dice.f32());
    let mut click = |finger| {
        let events = [PointerAction::Press, PointerAction::Release]
            .map(|action| PageEvent::Pointer { finger, action, at: at.into() });
        player.device.events.extend(events);
    };
    let (key, (width, height)) = (dice.choice(KEYS).unwrap(), dice.choice(SIZES).unwrap());
    match dice.u32(..196) {
        0..90 => _ = player.key_down(key).key_up(key),
        90..135 => click(Some(0)),
        135..165 => click(None),
        165..180 => [None; 2].into_iter().for_each(click),
        180..188 => _ = player.back(),
        188..192 => _ = player.set_focus(false).set_focus(true),
        192..195 => _ = player.resize(width, height),
        _ => _ = player.reload(),
    }
}

#[test]
fn a_monkey_never_crashes_the_game_is_never_trapped_and_loses_nothing_that_was_stored() {
    let (server, replay) = (Server::start(&[]), sample_replay().to_text());
    let stored = [
        ("replays.txt", &*replay),
        ("best_runs.jsonl", BEST_RUN),
        ("settings.toml", r#"completed = ["lesson"]"#),
    ];
    let mut player = Player::on_phone(480.0, 270.0);
    stored.iter().for_each(|(name, text)| player.store(name, text));
    player.open(&server.url);

    let (mut dice, mut titles) = (Rng::with_seed(setting("CLASH_MONKEY_SEED", 1)), BTreeSet::new());
    for step in 1..=setting("CLASH_MONKEY_STEPS", 1000) {
        act(&mut player, &mut dice);
        titles.insert(player.frames(dice.choice([0, 2, 12, 29])).outline().title);
        if step % STEPS_BETWEEN_CHECKS == 0 {
            find_the_way_out(&mut player);
            for (name, text) in stored {
                assert!(player.stored(name).contains(text.trim_end_matches(']')), "{step}: {name}");
            }
            assert_eq!(player.stored("settings.damaged.toml"), "");
        }
    }
    assert!(titles.len() > 12, "{titles:?}");
}
