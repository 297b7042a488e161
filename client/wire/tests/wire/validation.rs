use clash_wire::{
    ConnectionStatus, Dropped, Inputs, Message, MessageBody, NetConditions, Packet, Path,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    hostile_peer,
    session_pair::{MATCH_NUMBER, SessionPair},
};

fn game_packet(match_number: u32, body: MessageBody) -> Vec<u8> {
    Packet::Game { match_number, message: Message { magic: 1, body } }.encode()
}

/// Gives these packets to player 1 in the middle of a match, and returns what it dropped. It also
/// checks that the match continues without a stall or a desync.
fn dropped_after_receiving(packets: impl FnOnce(&SessionPair) -> Vec<Vec<u8>>) -> Dropped {
    let mut pair = SessionPair::new(NetConditions::default());
    pair.run(60);
    for packet in packets(&pair) {
        pair.players[0].wire().receive(Path::Direct, &packet);
    }
    let dropped = pair.players[0].wire().dropped();
    assert!(pair.run(120) > 100);
    assert_eq!(pair.players.each_ref().map(|player| player.desyncs), [0, 0]);
    dropped
}

#[test]
fn each_packet_that_would_break_ggrs_is_dropped() {
    let one_input = [4 << 1, 2, 0, 1, 0];
    let corruptions: [fn(&mut Inputs); 9] = [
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
    let dropped_when = |corrupt: fn(&mut Inputs)| {
        dropped_after_receiving(|pair| {
            let mut inputs = Inputs {
                players: vec![ConnectionStatus { disconnected: false, last_frame: 0 }; 2],
                disconnect_requested: false,
                first_frame: pair.confirmed(),
                ack_frame: pair.confirmed(),
                bytes: one_input.into(),
            };
            corrupt(&mut inputs);
            vec![game_packet(MATCH_NUMBER, MessageBody::Inputs(inputs))]
        })
    };
    assert_eq!(dropped_when(|_| ()), Dropped::default());
    assert_eq!(corruptions.map(dropped_when), [Dropped { damaged: 1, ..Dropped::default() }; 9]);
}

#[test]
fn any_flipped_bit_or_truncation_is_detected() {
    let packet = game_packet(MATCH_NUMBER, MessageBody::Ack(9));
    let flipped = (0..8 * packet.len()).map(|bit| {
        let mut flipped = packet.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        flipped
    });
    let damaged: Vec<_> =
        flipped.chain((0..packet.len()).map(|end| packet[..end].into())).collect();
    assert_eq!(damaged.len() as u32, dropped_after_receiving(|_| damaged.clone()).damaged);
}

#[test]
fn stale_oversized_and_flooding_packets_are_each_counted() {
    let unsolicited = game_packet(MATCH_NUMBER, MessageBody::QualityReply { clock_ms: 0 });
    assert_eq!(
        dropped_after_receiving(|_| vec![
            game_packet(MATCH_NUMBER - 1, MessageBody::KeepAlive),
            unsolicited
        ])
        .stale,
        2
    );
    assert_eq!(dropped_after_receiving(|_| vec![vec![0; 1201]]).oversized, 1);
    let flooding = dropped_after_receiving(|_| {
        vec![game_packet(MATCH_NUMBER, MessageBody::SyncRequest(1)); 10_000]
    })
    .flooding;
    assert!((8500..8510).contains(&flooding), "{flooding}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn nothing_that_an_opponent_sends_makes_ggrs_panic(script in prop::collection::vec(any::<u8>(), 400)) {
        prop_assert!(hostile_peer::run_script(&script) > 0);
    }
}
