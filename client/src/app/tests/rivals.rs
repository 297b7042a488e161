//! Rivals, the player's rating, ghosts and the costliest habit.

use super::*;

pub const GHOST: &str = include_str!("../../../../shared/tests/samples/ghost.link");

impl Player {
    /// Fights the match on screen by walking in and attacking.
    pub fn fight_it_out(&mut self) -> &mut Self {
        self.skip_versus_card().rush(|shown| !shown.fight["result"].is_null());
        self.sees(&["REMATCH"]);
        self.advance(84)
    }
}

fn career(player: &Player) -> Value {
    serde_json::from_str(&player.stored("career.json")).unwrap()
}

#[test]
fn a_fight_with_a_rival_moves_the_rating_tells_the_weakness_and_offers_another() {
    let (mut player, weakness) = (Player::at_menu(), "Always jabs after a block.");
    player.click(&["RIVALS", "START FIGHT", "ZERO"]).sees_part("Every rival has a weakness");
    player.click(&["FIGHT ZERO"]).sees_part("CPU");
    player.skip_versus_card().sees(&["REMATCH"]);
    assert_eq!(career(&player)["records"], json!({ "zero": [0, 1] }));
    assert_eq!(career(&player)["rating"], json!({ "points": 600, "rounds": 1 }));

    let offer = player.advance(84).sees_part("NEXT: PIP");
    player.click(&[&offer]).skip_versus_card().sees(&["REMATCH"]);
    assert!(career(&player)["rating"]["points"].as_u64() < Some(560));
    player.reload().click(&["RIVALS", "START FIGHT", "ZERO"]).sees_part(weakness);
}

#[test]
fn a_ghost_is_made_from_three_duels_sent_as_a_link_kept_and_fought() {
    let mut player = Player::at_menu();
    player.click(&["RIVALS", "START FIGHT", "GHOSTS", "MAKE MY GHOST"]).sees_part("So far: 0.");
    player.click(&["RIVALS", "ZERO", "FIGHT ZERO"]).fight_it_out();
    for _ in 0..2 {
        player.click(&["REMATCH"]).rush(|shown| shown.has("REMATCH"));
        player.advance(84);
    }
    player.reload().click(&["RIVALS", "START FIGHT", "HABIT"]).sees(&["DRILL IT"]);
    player.click(&["GHOSTS", "MAKE MY GHOST"]).sees_part("as you did in 3 matches");
    let link = player.copy_link();
    assert!(link.len() < 2000);

    player.paste(&link).sees(&["YOUR GHOST"]);
    assert!(player.stored("ghosts.json").contains(r#""kept":[]"#));

    let mut friend = Player::new().opened(&link);
    friend.sees_part("plays as its owner did in 3 matches");
    friend.open(&link).sees(&["FIGHT"]);
    let kept: Value = serde_json::from_str(&friend.stored("ghosts.json")).unwrap();
    assert_eq!(kept["kept"].as_array().map(Vec::len), Some(1));
    friend.open(HOME).click(&["RIVALS", "START FIGHT", "GHOSTS", "GHOST", "FIGHT"]);
    friend.skip_versus_card().until(|shown| shown.hp(0) < 100);
}

#[test]
fn a_damaged_ghost_is_refused_and_a_sound_one_never_ends_a_fight() {
    let mut player = Player::new().opened(&format!("{HOME}{}", &GHOST[..200]));
    player.sees_part("cut short or damaged");
    player.open(HOME).click(&["START FIGHT"]).skip_versus_card().drop_file(GHOST.as_bytes());
    assert_eq!(player.sees(&["The ghost is kept under RIVALS."]).screen, "fight");
}
