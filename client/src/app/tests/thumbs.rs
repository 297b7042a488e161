//! The stick and the arc of buttons, and the camera that follows the fighters.

use PointerAction::*;

use super::*;

const UPRIGHT: (f32, f32) = (390.0, 844.0);
const SIDEWAYS: (f32, f32) = (844.0, 390.0);
/// The finger that is on the stick. Taps are made with another.
const LEFT_THUMB: u64 = 1;

fn phone((width, height): (f32, f32), settings: &str) -> Player {
    Player::on_phone(width, height).preferring(settings).opened(HOME)
}

/// Walks by the stick, throws once, and then chains attacks. Says whether a combo was celebrated.
fn fight_by_thumbs(player: &mut Player) -> bool {
    let [jump, crouch, throw, chain @ ..] = ["JUMP", "CROUCH", "THROW", "PUNCH", "KICK", "SPECIAL"]
        .map(|label| player.find(label).center());
    let stick = vec2(jump.x, jump.y.midpoint(crouch.y));
    let (mut has_thrown, mut was_celebrated) = (false, false);
    player.point(LEFT_THUMB, Press, stick);
    while player.shown.fight["result"].is_null() {
        let (shown, offset) = (&player.shown, player.shown.x(1) - player.shown.x(0));
        if offset.abs() >= 60.0 || shown.state(0) != "free" || shown.y(1) > 0.0 {
            let pushed = stick + vec2(35.0 * offset.signum() as f32, 0.0);
            player.point(LEFT_THUMB, Move, pushed).advance(14);
        } else if has_thrown {
            player.point(LEFT_THUMB, Move, stick);
            for button in chain {
                was_celebrated |= player.tap(button).advance(20).shown.has("HITS");
            }
        } else {
            player.point(LEFT_THUMB, Move, stick);
            has_thrown = player.tap(throw).advance(28).shown.state(1) == "held";
        }
    }
    player.point(LEFT_THUMB, Release, stick);
    was_celebrated
}

#[test]
fn two_thumbs_win_a_match_with_a_throw_and_a_true_combo() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut player = phone(size, "");
        player.click(&["START FIGHT"]).sees(&["KNIGHT", "YOU", "VS", "NINJA", "CPU · BEGINNER"]);
        assert!(fight_by_thumbs(player.skip_versus_card()));
        assert!(!player.advance(28).shown.has("RESET"), "it would lie under a late thumb");
        let shown = player.sees(&["REMATCH", "KNIGHT WINS", "SET 1 – 0"]);
        let [damage, throws, best_combo] = ["DAMAGE", "THROWS", "BEST COMBO"]
            .map(|name| shown.value_of(name).unwrap().parse::<u32>().unwrap());
        assert!(damage == 100 && throws > 0 && best_combo > 1, "{damage} {throws} {best_combo}");

        player.advance(84).click(&["REMATCH"]).until(|shown| shown.fight["result"].is_null());
        assert!(player.device.vibrations > 5);
    }
}

#[test]
fn a_button_that_is_dragged_in_the_editor_stays_there_and_still_works() {
    let (mut player, place) = (phone(SIDEWAYS, ""), vec2(500.0, 340.0));
    player.click(&["SETTINGS", "TOUCH", "Vibrate", "MOVE THE BUTTONS…"]).advance(84);
    let punch = player.find("PUNCH").center();
    for (action, at) in [(Press, punch), (Move, place), (Release, place)] {
        player.point(0, action, at).settle();
    }
    player.click(&["DONE"]).reload().click(&["TRAINING", "START FIGHT"]);
    assert_eq!(player.find("PUNCH").center(), place);
    assert_eq!(player.tap(place).advance(2).shown.state(0), "attacking");
    assert_eq!(player.device.vibrations, 0);
}

#[test]
fn the_touch_buttons_fade_once_a_key_is_used_and_a_touch_brings_them_back() {
    let mut player = phone(SIDEWAYS, "");
    assert!(!player.click(&["TRAINING", "START FIGHT"]).sees(&["PUNCH"]).has("Sword Jab"));
    assert!(!player.press(&[KeyD]).advance(84).sees(&["J", "Sword Jab", "MENU"]).has("PUNCH"));
    player.rest_finger().advance(84).sees(&["PUNCH"]);
}

#[test]
fn the_following_camera_makes_close_fighters_large_and_changes_no_checksum() {
    let cameras = [
        (UPRIGHT, "", 0.15..1.0),
        (SIDEWAYS, "camera = 'follow'", 0.35..1.0),
        ((1280.0, 720.0), "camera = 'follow'", 0.35..1.0),
        (UPRIGHT, "camera = 'fixed'", 0.0..0.1),
    ];
    let checksums = cameras.map(|(size, settings, shares)| {
        let mut player = Player::on_phone(size.0, size.1).preferring(settings);
        player.device.dice.seed(7);
        player.open(HOME).click(&["TRAINING", "START FIGHT"]);
        let shown = &player.close_in(70.0).land(&[KeyJ]).advance(336).shown;
        let share = shown.heights_px.iter().flatten().copied().fold(f32::MAX, f32::min) / size.1;
        assert!(shares.contains(&share), "{size:?}, {settings}: {share}");
        shown.fight["checksum"].clone()
    });
    assert!(checksums.iter().all(|checksum| *checksum == checksums[0]), "{checksums:?}");
}
