use std::time::Duration;

use clash_wire::{Dropped, NetConditions, Packet, Path, Progress, Wire};

use crate::session_pair::{MATCH_NUMBER, SessionPair, TICK, batch_of_one, keys_for};

fn relayed_frames(pair: &mut SessionPair, ticks: usize) -> usize {
    pair.delivered.clear();
    assert!(pair.run(ticks) >= ticks as i32 - 4, "the fight kept its speed");
    pair.delivered.iter().filter(|(path, _)| *path == Path::Relay).count()
}

fn paths(pair: &SessionPair) -> [Path; 2] {
    pair.players.each_ref().map(|player| player.wire().path())
}

#[test]
fn a_fight_starts_on_the_relay_goes_direct_and_falls_back() {
    let mut pair = SessionPair::new(NetConditions::default());
    pair.broken_paths = vec![Path::Direct];
    assert!(pair.run(60) > 0);
    assert_eq!(relayed_frames(&mut pair, 120), 120, "a batch every other tick, each way");
    assert_eq!(paths(&pair), [Path::Relay; 2]);

    pair.broken_paths.clear();
    pair.run(20);
    assert_eq!(relayed_frames(&mut pair, 120), 0);
    assert_eq!(
        pair.delivered.len(),
        120,
        "the direct path is sent no more messages than the relay was"
    );
    assert_eq!(paths(&pair), [Path::Direct; 2]);

    pair.broken_paths = vec![Path::Direct];
    assert!(pair.run(130) >= 120, "the fall takes less than the rollback window");
    assert_eq!(paths(&pair), [Path::Relay; 2]);
    assert_eq!(pair.players.each_ref().map(|player| player.desyncs), [0, 0]);
}

#[test]
fn nothing_is_sent_by_the_direct_path_until_both_ends_are_open() {
    let mut pair = SessionPair::new(NetConditions::default());
    pair.players[1].wire().set_open(Path::Direct, false);
    pair.run(60);
    assert!(pair.delivered.iter().all(|(path, _)| *path == Path::Relay));
    pair.players[1].wire().set_open(Path::Direct, true);
    pair.run(30);
    assert_eq!(paths(&pair), [Path::Direct; 2]);
}

#[test]
fn valid_packets_are_never_dropped_and_the_ping_is_the_round_trip() {
    let ms = Duration::from_millis;
    for jitter in [ms(0), ms(15)] {
        let mut pair = SessionPair::new(NetConditions { lag: ms(75), jitter, loss_percent: 0.0 });
        assert!(pair.run(1200) > 900);
        // Each way adds its jitter, and waits for a tick at either end. Probes count whole milliseconds.
        let round_trips = ms(150) - 2 * jitter..ms(151) + 2 * jitter + 4 * TICK;
        for player in &pair.players {
            assert_eq!((player.wire().dropped(), player.desyncs), (Dropped::default(), 0));
            let ping = player.wire().ping().unwrap();
            assert!(round_trips.contains(&ping), "{ping:?} with a jitter of {jitter:?}");
        }
    }
}

#[test]
fn progress_reaches_the_opponent_and_belongs_to_one_match() {
    let mut pair = SessionPair::new(NetConditions::default());
    pair.players[0].wire().announce(Progress::Decided(5));
    pair.run(2);
    assert_eq!(pair.players[1].wire().opponents_progress(), Progress::Decided(5));

    pair.players[1].wire().begin_match(keys_for(MATCH_NUMBER + 1, 1));
    pair.run(20);
    assert_eq!(pair.players[1].wire().opponents_progress(), Progress::Connecting);
}

#[test]
fn answering_a_flood_never_takes_us_past_the_servers_limit() {
    let mut wire = Wire::new(NetConditions::default(), 0);
    wire.set_open(Path::Relay, true);
    // Its echo is as long as an echo can be.
    let probe =
        Packet::Probe { sent_at_ms: u64::MAX, progress: None, is_direct_open: false }.encode();
    let mut relayed_bytes = 0;
    for now_ms in 0..10_000 {
        wire.set_time(Duration::from_millis(now_ms));
        for _ in 0..2 {
            wire.receive(Path::Relay, &batch_of_one(&probe));
        }
        relayed_bytes += wire.flush().iter().map(|(_, frame)| frame.len()).sum::<usize>();
    }
    assert!((15 << 10..21 << 10).contains(&(relayed_bytes / 10)), "{relayed_bytes}");
}
