use std::time::Duration;

use clash_wire::{Dropped, Path, Progress, Weather};

use crate::duel::{Duel, MATCH, TICK};

fn relayed_frames(duel: &mut Duel, ticks: usize) -> usize {
    duel.carried.clear();
    assert!(duel.run(ticks) >= ticks as i32 - 4, "the fight kept its speed");
    duel.carried.iter().filter(|(path, _)| *path == Path::Relay).count()
}

fn paths(duel: &Duel) -> [Path; 2] {
    duel.players.each_ref().map(|player| player.wire().path())
}

#[test]
fn a_fight_starts_on_the_relay_goes_direct_and_falls_back() {
    let mut duel = Duel::new(Weather::default());
    duel.cut = vec![Path::Direct];
    assert!(duel.run(60) > 0);
    assert_eq!(relayed_frames(&mut duel, 120), 120, "a batch every other tick, each way");
    assert_eq!(paths(&duel), [Path::Relay; 2]);

    duel.cut.clear();
    duel.run(20);
    assert_eq!(relayed_frames(&mut duel, 120), 0);
    assert_eq!(paths(&duel), [Path::Direct; 2]);

    duel.cut = vec![Path::Direct];
    assert!(duel.run(130) >= 120, "the fall takes less than the rollback window");
    assert_eq!(paths(&duel), [Path::Relay; 2]);
    assert_eq!(duel.players.each_ref().map(|player| player.desyncs), [0, 0]);
}

#[test]
fn honest_packets_are_never_dropped_and_the_ping_is_the_round_trip() {
    let ms = Duration::from_millis;
    let mut duel = Duel::new(Weather { lag: ms(75), jitter: ms(15), loss_percent: 0.0 });
    assert!(duel.run(1200) > 900);
    for player in &duel.players {
        assert_eq!((player.wire().dropped(), player.desyncs), (Dropped::default(), 0));
        assert!((ms(140)..ms(150) + 4 * TICK).contains(&player.wire().ping().unwrap()));
    }
}

#[test]
fn progress_reaches_the_opponent_and_belongs_to_one_match() {
    let mut duel = Duel::new(Weather::default());
    duel.players[0].wire().announce(Progress::Decided(5));
    duel.run(1);
    assert_eq!(duel.players[1].wire().opponents_progress(), Progress::Decided(5));

    duel.players[1].wire().begin_match(MATCH + 1, 0);
    duel.run(20);
    assert_eq!(duel.players[1].wire().opponents_progress(), Progress::Connecting);
}
