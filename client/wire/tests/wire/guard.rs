use clash_wire::{Body, Dropped, Inputs, Message, Packet, Path, Standing, Weather};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    duel::{Duel, MATCH},
    hostile,
};

fn game(number: u32, body: Body) -> Vec<u8> {
    Packet::Game { number, message: Message { magic: 1, body } }.encode()
}

/// What player 1 drops of these, in mid-match. The match must go on unharmed.
fn dropped_of(packets: impl FnOnce(&Duel) -> Vec<Vec<u8>>) -> Dropped {
    let mut duel = Duel::new(Weather::default());
    duel.run(60);
    for packet in packets(&duel) {
        duel.players[0].wire().receive(Path::Direct, &packet);
    }
    let dropped = duel.players[0].wire().dropped();
    assert!(duel.run(120) > 100);
    assert_eq!(duel.players.each_ref().map(|player| player.desyncs), [0, 0]);
    dropped
}

#[test]
fn each_packet_that_ggrs_would_fall_to_is_dropped() {
    let one_input = [4 << 1, 2, 0, 1, 0];
    let spoilers: [fn(&mut Inputs); 9] = [
        |inputs| inputs.bytes.truncate(3),
        |inputs| inputs.bytes = vec![0xfd, 0xff, 0xff, 0xff, 0x7f],
        |inputs| inputs.bytes = inputs.bytes.repeat(120),
        |inputs| inputs.bytes = vec![3 << 1, 1, 0, 1],
        |inputs| inputs.first_frame += 128,
        |inputs| inputs.first_frame = i32::MAX,
        |inputs| inputs.ack_frame += 99,
        |inputs| inputs.players[0].disconnected = true,
        |inputs| inputs.disconnect_requested = true,
    ];
    let dropped_when = |spoil: fn(&mut Inputs)| {
        dropped_of(|duel| {
            let mut inputs = Inputs {
                players: vec![Standing { disconnected: false, last_frame: 0 }; 2],
                disconnect_requested: false,
                first_frame: duel.confirmed(),
                ack_frame: duel.confirmed(),
                bytes: one_input.into(),
            };
            spoil(&mut inputs);
            vec![game(MATCH, Body::Inputs(inputs))]
        })
    };
    assert_eq!(dropped_when(|_| ()), Dropped::default());
    assert_eq!(spoilers.map(dropped_when), [Dropped { damaged: 1, ..Dropped::default() }; 9]);
}

#[test]
fn any_flipped_bit_or_lost_end_is_noticed() {
    let packet = game(MATCH, Body::Ack(9));
    let flipped = (0..8 * packet.len()).map(|bit| {
        let mut flipped = packet.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        flipped
    });
    let damaged: Vec<_> =
        flipped.chain((0..packet.len()).map(|end| packet[..end].into())).collect();
    assert_eq!(damaged.len() as u32, dropped_of(|_| damaged.clone()).damaged);
}

#[test]
fn stale_oversized_and_flooding_packets_are_each_counted() {
    let unasked = game(MATCH, Body::QualityReply { clock_ms: 0 });
    assert_eq!(dropped_of(|_| vec![game(MATCH - 1, Body::KeepAlive), unasked]).stale, 2);
    assert_eq!(dropped_of(|_| vec![vec![0; 1201]]).oversized, 1);
    let flooding = dropped_of(|_| vec![game(MATCH, Body::SyncRequest(1)); 10_000]).flooding;
    assert!((8500..8510).contains(&flooding), "{flooding}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn nothing_that_an_opponent_sends_makes_ggrs_panic(script in prop::collection::vec(any::<u8>(), 400)) {
        prop_assert!(hostile::attack(&script) > 0);
    }
}
