//! The first minute, and the review that follows a duel.

use clash_shared::{
    cpu::{self, Level},
    fight::Setup,
    input::Input,
    review::Review,
    ruleset::Ruleset,
};

use super::*;

const KEYS: [(Input, KeyCode); 11] = [
    (Input::LEFT, KeyA),
    (Input::RIGHT, KeyD),
    (Input::JUMP, KeyW),
    (Input::CROUCH, KeyC),
    (Input::BLOCK, KeyS),
    (Input::PUNCH, KeyJ),
    (Input::KICK, KeyK),
    (Input::SPECIAL, KeyL),
    (Input::HEAVY, KeyI),
    (Input::DASH, KeyU),
    (Input::THROW, KeyO),
];

#[test]
fn a_first_fight_prompts_one_thing_at_a_time_and_a_heavy_loss_offers_the_lesson_and_an_easier_level()
 {
    let mut player = Player::new().preferring("cpu_level = 'hard'").opened(HOME);
    let first = "Walk up to them: left (A), right (D).";
    player.click(&["START FIGHT"]).skip_versus_card().sees(&[first]);
    assert!(!player.sees(&["Up close, punch (J) is your fastest attack."]).has(first));
    player.sees(&["REMATCH"]);
    player.click(&["TRY NORMAL"]).reaches("fight");
    player.sees(&["TRY EASY"]);
    player.click(&["TAKE THE LESSON"]).sees(&["Walk up to the dummy."]);
    player.reload().click(&["LESSON"]).sees(&["Walk up to the dummy."]);
}

#[test]
fn the_prompts_and_an_invitations_lobby_name_the_device_in_hand() {
    let (server, mut phone) = (Server::start(&[]), Player::on_phone(640.0, 360.0).opened(HOME));
    phone.click(&["START FIGHT"]).sees(&["Slide your left thumb to walk up to them."]);
    phone.open(&server.room());
    phone.sees(&["Your left thumb moves and jumps. Your right attacks and blocks."]);
    Player::new().opened(&server.room()).sees(&["READY", "A D", "Move", "J K L", "Attack"]);
}

/// Plays the drill on screen with real keys, each set held from its tick on, and gives the verdict.
fn play_drill(player: &mut Player, holds: &[(u32, Input)]) -> &'static str {
    player.sees(&["Drill"]);
    player.advance(112);
    let mut held = Input::NONE;
    for &(tick, buttons) in holds {
        let due = i64::from(tick) + 2;
        while player.shown.tick() < due && !player.shown.has("COPY LINK") {
            player.advance((due - player.shown.tick()).min(28) as u32);
        }
        for (button, key) in KEYS {
            if held.contains(button) {
                player.key_up(key);
            }
            if buttons.contains(button) {
                player.key_down(key);
            }
        }
        held = buttons;
    }
    player.sees(&["COPY LINK"]);
    KEYS.into_iter().for_each(|(_, key)| _ = player.key_up(key));
    let shown = &player.advance(84).shown;
    ["YOU DID IT", "NOT YET", "LIKE THAT"].into_iter().find(|text| shown.has(text)).unwrap()
}

#[test]
fn a_reviews_drill_is_shown_failed_passed_and_shared() {
    let rules = Ruleset::newest();
    let fighters = ["ninja", "knight"].map(|id| rules.hero(id).unwrap().index);
    let setup = Setup::versus(rules, fighters, 1);
    let inputs = cpu::record_fight(&setup, Level::Hard);
    let review = Review::of(&setup, &inputs);
    let advice = &review.moments_of(0).next().unwrap().advice;
    let holds: Vec<_> = advice
        .script
        .0
        .iter()
        .map(|&(after, input)| (advice.window.start + after, input))
        .collect();

    let mut player = Player::new().opened(&Replay::new(setup, default(), inputs).to_link(HOME));
    player.click(&["REVIEW"]).sees(&["SHOW ME", "OPENINGS"]);
    assert_eq!(play_drill(player.click(&["SHOW ME"]), &[]), "LIKE THAT");
    assert_eq!(play_drill(player.click(&["TRY IT"]), &[]), "NOT YET");
    let mut friend = Player::new().opened(&player.copy_link());
    friend.sees(&["TRY IT"]);
    assert!(!friend.advance(1200).shown.has("Drill"), "it waits while the friend reads");
    assert_eq!(play_drill(friend.click(&["TRY IT"]), &holds), "YOU DID IT");
    friend.click(&["REVIEW"]).sees(&["OPENINGS"]);
    friend.press(&[Escape]).sees(&["START FIGHT"]);
}
