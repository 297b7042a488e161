//! How [`Player`]s meet in a room, and play each other.

use std::{
    thread,
    time::{Duration, Instant},
};

use super::*;

/// How much real time to wait for something. It only ends a test that has failed.
pub fn patience() -> Duration {
    Duration::from_millis(
        std::env::var("CLASH_PATIENCE_MS").map_or(150_000, |ms| ms.parse().unwrap()),
    )
}

impl Player {
    /// Somebody with a mouse, who has been let into the server's [room](Server::room).
    #[track_caller]
    pub fn in_room(server: &Server, name: &str) -> Self {
        Self::new().entering(server, name)
    }

    #[track_caller]
    pub fn entering(self, server: &Server, name: &str) -> Self {
        let mut player = self.preferring(&format!("online_name = '{name}'")).opened(&server.room());
        player.until(|shown| !shown.net["roster"]["host"].is_null());
        player
    }

    /// Steps a value that is the server's to change, and so waits for each step to be answered.
    #[track_caller]
    pub fn choose_agreed(&mut self, name: &str, value: &str) -> &mut Self {
        self.click(&[name]);
        for _ in 0..20 {
            let before = self.shown.value_of(name).map(String::from);
            if before.as_deref() == Some(value) {
                return self;
            }
            self.press(&[ArrowRight]).until(|shown| shown.value_of(name) != before.as_deref());
        }
        panic!("{name} is never {value}");
    }

    /// From the lobby, as its host.
    #[track_caller]
    pub fn choose_short_match(&mut self) -> &mut Self {
        self.click(&["MATCH OPTIONS"]).choose_agreed("Rounds", "ONE ROUND");
        self.choose_agreed("Health", "25 HP").click(&["BACK"])
    }
}

/// Runs several games side by side, in the real time that the server keeps, until `is_done`. That is
/// asked after every frame, and may press keys.
#[track_caller]
pub fn together<const N: usize>(
    mut players: [&mut Player; N],
    mut is_done: impl FnMut(&mut [&mut Player; N]) -> bool,
) {
    let (began, mut ticks_passed) = (Instant::now(), 0);
    while !is_done(&mut players) {
        if began.elapsed() > patience() {
            panic!("it never came: {:#?}", players.each_ref().map(|one| one.shown.to_string()));
        }
        thread::sleep(Duration::from_millis(10));
        let ticks = (began.elapsed() * TICKS_PER_SECOND).as_secs() as u32 - ticks_passed;
        ticks_passed += ticks;
        players.iter_mut().for_each(|player| _ = player.frames([ticks]));
    }
}

/// The first two press READY, once each sees the other, and their match begins. Any others look on.
#[track_caller]
pub fn begin_match<const N: usize>(mut players: [&mut Player; N]) {
    for player in &mut players[..2] {
        let signs = [" IS SET", " IS CHOOSING", "NEXT: YOU AGAINST"];
        player.until(|shown| signs.iter().any(|sign| shown.containing(sign).is_some()));
        player.click(&["READY"]);
    }
    together(players, |players| {
        players[..2].iter().all(|one| one.shown.screen == "fight" && one.shown.confirmed_tick() > 0)
    });
}

/// The first walks up and wins, and the second stands still.
#[track_caller]
pub fn finish_match<const N: usize>(players: [&mut Player; N]) {
    let mut attacks = [KeyJ, KeyK, KeyL].into_iter().cycle();
    together(players, |players| {
        let winner = players[0].key_up(KeyA).key_up(KeyD);
        if winner.shown.screen == "fight" {
            let seat = winner.shown.net["seat"].as_u64().unwrap() as usize;
            let offset = winner.shown.x(1 - seat) - winner.shown.x(seat);
            winner.key_down(toward(offset));
            if let Some(attack) = attacks.next().filter(|_| offset.abs() < 100.0) {
                winner.key_down(attack).key_up(attack);
            }
        }
        let is_decided = |one: &&mut Player| {
            one.shown.screen == "result" && one.shown.net["roster"]["tables"][0]["is_live"] == false
        };
        players[..2].iter().all(is_decided)
    });
}

#[track_caller]
pub fn play_match([winner, loser]: [&mut Player; 2]) {
    begin_match([winner, loser]);
    finish_match([winner, loser]);
}
