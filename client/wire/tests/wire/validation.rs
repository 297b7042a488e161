use clash_shared::input::Input;
use clash_wire::{Dropped, Inputs, MessageBody, NetConditions, Packet, Path, SignedInputs, Wire};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    hostile_peer,
    session_pair::{MATCH_NUMBER, SessionPair, batch_of_one, inputs_packet},
};

fn game_packet(match_number: u32, body: MessageBody) -> Vec<u8> {
    Packet::Game { match_number, body }.encode()
}

/// Gives these packets to player 1 in the middle of a match, and returns what it dropped. It also
/// checks that the match continues without a stall or a desync.
fn dropped_after_receiving(packets: impl FnOnce(&SessionPair) -> Vec<Vec<u8>>) -> Dropped {
    let mut pair = SessionPair::new(NetConditions::default());
    pair.run(60);
    for packet in packets(&pair) {
        pair.players[0].wire().receive(Path::Direct, &batch_of_one(&packet));
    }
    let dropped = pair.players[0].wire().dropped();
    assert!(pair.run(120) > 100);
    assert_eq!(pair.players.each_ref().map(|player| player.desyncs), [0, 0]);
    dropped
}

#[test]
fn inputs_that_are_not_as_they_were_signed_are_dropped() {
    let corruptions: [fn(&mut SignedInputs); 6] = [
        |inputs| inputs.chunk.runs.last_mut().unwrap().1 ^= 1,
        |inputs| inputs.chunk.runs.push((1, 0)),
        |inputs| inputs.chunk.from = u32::MAX,
        |inputs| inputs.heard_ticks -= 1,
        |inputs| inputs.signature[9] ^= 1,
        |inputs| inputs.signature.clear(),
    ];
    let dropped_when = |corrupt: fn(&mut SignedInputs)| {
        dropped_after_receiving(|pair| {
            let mut inputs = pair.signed_inputs(Input::KICK, 1);
            corrupt(&mut inputs);
            vec![inputs_packet(inputs)]
        })
    };
    assert_eq!(corruptions.map(dropped_when), [Dropped { damaged: 1, ..Dropped::default() }; 6]);
}

#[test]
fn each_packet_that_would_break_ggrs_is_dropped() {
    let unsigned = Inputs {
        players: Vec::new(),
        disconnect_requested: true,
        first_frame: 0,
        ack_frame: 0,
        bytes: vec![0xff],
    };
    let bodies = [
        MessageBody::Inputs(unsigned),
        MessageBody::Ack(999),
        MessageBody::Checksum { checksum: 0, frame: i32::MAX },
    ];
    let dropped = dropped_after_receiving(|pair| {
        let too_far_ahead = inputs_packet(pair.signed_inputs(Input::KICK, 128));
        bodies
            .map(|body| game_packet(MATCH_NUMBER, body))
            .into_iter()
            .chain([too_far_ahead])
            .collect()
    });
    assert_eq!(dropped, Dropped { damaged: 4, ..Dropped::default() });
}

#[test]
fn a_match_goes_on_with_only_the_inputs_that_the_referee_passes_on() {
    let mut pair = SessionPair::new(NetConditions::default());
    pair.run(60);
    pair.broken_paths = Path::BOTH.into();
    let mut confirmed = 0;
    for _ in 0..20 {
        for side in 0..2 {
            let chunk = pair.players[side].wire().transcript().unwrap().own.chunk(0..9999);
            pair.players[1 - side].wire().receive_missing_inputs(MATCH_NUMBER, &chunk);
        }
        confirmed += pair.run(30);
    }
    pair.broken_paths.clear();
    assert!(confirmed > 500 && pair.run(120) > 100, "{confirmed}");
    assert_eq!(pair.players.each_ref().map(|player| player.desyncs), [0, 0]);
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
fn a_batch_that_claims_more_than_it_holds_or_has_bytes_to_spare_is_dropped() {
    let batch = batch_of_one(&Packet::Echo { sent_at_ms: 0 }.encode());
    let mut wire = Wire::new(NetConditions::default(), 0);
    wire.receive(Path::Direct, &batch);
    assert_eq!(wire.dropped(), Dropped::default());
    wire.receive(Path::Direct, &[&batch[..], &[0]].concat());
    wire.receive(Path::Direct, &[&[0xff, 0xff, 0xff, 0xff, 0x0f], &batch[1..]].concat());
    assert_eq!(wire.dropped(), Dropped { damaged: 2, ..Dropped::default() });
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
