use clash_shared::room::{ClientMessage, Lobby};
use clash_wire::{Packet, Path};

use super::*;
use crate::fixtures::{connecting, lobby_with_match, show};

const DRAW: Ending = Ending::Decided(Outcome::Draw);

/// A match of one second, in which nobody presses anything.
struct Table {
    room: RoomClient,
    online: OnlineMatch,
    fight: Fight,
}

impl Table {
    fn seated_at(your_seat: Option<usize>) -> Self {
        let mut room = connecting();
        let online = show(&mut room, Lobby { your_seat, ..lobby_with_match(None) }).unwrap();
        Self { fight: Fight::new(&online.setup), online, room }
    }

    /// Confirms this many ticks, or as many as the match has left.
    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.online.ending().is_some() {
                break;
            }
            let ticked =
                Ticked::by_stepping(self.online.rules(), &mut self.fight, [Input::NONE; 2]);
            self.online.inputs.push(ticked.inputs, 1);
            self.online.confirm(ticked);
        }
    }

    fn stall(&mut self, seconds: u32) {
        for _ in 0..10 * seconds {
            self.online.pass_time(Duration::from_millis(100), &mut self.room);
        }
    }

    fn hear_ruling(&mut self, ending: Ending) {
        show(&mut self.room, lobby_with_match(Some(ending)));
    }

    fn reports_sent(&mut self) -> usize {
        self.online.submit(Duration::from_secs(1), &mut self.room);
        let is_report = |message: &_| matches!(message, ClientMessage::Report { .. });
        self.room.take_outbox().into_iter().filter(is_report).count()
    }
}

#[test]
fn a_result_is_reported_once_and_again_after_a_reconnection() {
    let mut table = Table::seated_at(Some(0));
    table.play(1000);
    assert_eq!((table.online.ending(), table.online.upset()), (Some(DRAW), None));
    assert_eq!(table.reports_sent(), 1);
    assert_eq!(table.reports_sent(), 0);
    table.online.hear(MatchNews::Reconnected);
    assert_eq!(table.reports_sent(), 1);
}

#[test]
fn a_stall_counts_down_from_ten_and_one_confirmed_tick_clears_it() {
    let mut table = Table::seated_at(Some(0));
    table.play(10);
    table.stall(1);
    assert_eq!(table.online.wait(), Some(Wait::Countdown { seconds_left: 10 }));
    table.stall(9);
    assert_eq!(table.online.wait(), Some(Wait::Countdown { seconds_left: 1 }));
    table.play(1);
    assert_eq!((table.online.wait(), table.reports_sent()), (None, 0));
}

#[test]
fn a_silence_ends_as_the_referee_rules_or_with_no_result_if_there_is_no_referee() {
    let [mut refereed, mut cut_off] = [(); 2].map(|()| Table::seated_at(Some(0)));
    cut_off.room.lose_connection();
    for table in [&mut refereed, &mut cut_off] {
        table.play(10);
        table.stall(11);
    }
    assert_eq!(
        [refereed.online.ending(), cut_off.online.ending()],
        [None, Some(Ending::Interrupted)]
    );
    refereed.hear_ruling(Ending::Forfeit(1));
    refereed.stall(1);
    assert_eq!(
        (refereed.online.upset(), refereed.online.timed_out()),
        (Some(Ending::Forfeit(1)), true)
    );
}

#[test]
fn an_opponent_in_another_tab_is_waited_for_before_the_first_tick() {
    let mut table = Table::seated_at(Some(0));
    assert_eq!(table.online.wait(), Some(Wait::Connecting));
    table.stall(590);
    assert_eq!(table.online.wait(), Some(Wait::ForOpponent));
    table.stall(25);
    table.hear_ruling(Ending::Interrupted);
    table.stall(1);
    assert_eq!(table.online.ending(), Some(Ending::Interrupted));
}

#[test]
fn the_servers_result_waits_for_our_own_fight_to_reach_it() {
    let mut table = Table::seated_at(Some(0));
    table.play(10);
    table.hear_ruling(DRAW);
    table.stall(1);
    assert_eq!(table.online.ending(), None);
    table.stall(1);
    assert_eq!(table.online.upset(), Some(DRAW));
}

#[test]
fn an_opponents_checksum_cannot_take_a_result_away_and_the_referee_can() {
    let mut table = Table::seated_at(Some(0));
    table.play(1000);
    let theirs = Progress::Decided(!table.online.phase.final_checksum().unwrap());
    let probe = Packet::Probe { sent_at_ms: 0, progress: Some((7, theirs)), is_direct_open: false };
    let batch = postcard::to_allocvec(&vec![probe.encode()]).unwrap();
    table.room.wire().lock().receive(Path::Relay, &batch);
    table.stall(1);
    assert_eq!((table.online.upset(), table.online.has_desync()), (None, true));
    table.hear_ruling(Ending::OutOfStep(0));
    table.stall(1);
    assert_eq!(table.online.upset(), Some(Ending::OutOfStep(0)));
}

#[test]
fn a_spectator_gives_up_only_when_the_server_forgets_the_match() {
    let mut table = Table::seated_at(None);
    table.play(60);
    table.stall(60);
    assert_eq!(table.online.wait(), Some(Wait::ForPlayers));
    show(&mut table.room, Lobby::default());
    table.stall(1);
    assert_eq!(table.online.ending(), Some(Ending::Interrupted));
}

#[test]
fn a_stalled_tick_is_offered_the_same_input_and_takes_no_other() {
    let mut online = Table::seated_at(Some(0)).online;
    let mut presses = [Input::PUNCH, Input::KICK].into_iter();
    let offered = [0, 0, 0, 1].map(|tick| online.offer_input(tick, || presses.next().unwrap()));
    assert_eq!(offered, [Input::PUNCH, Input::PUNCH, Input::PUNCH, Input::KICK]);
}

#[test]
fn the_side_behind_speeds_up_and_a_slight_lead_is_barely_slowed() {
    let rates = [-40, -4, -3, -1, 0, 1, 3, 4, 40].map(ticks_per_second);
    assert_eq!(rates, [128, 128, 123, 123, 120, 119, 119, 109, 109]);
}

#[test]
fn a_spectator_fills_a_cushion_keeps_it_and_skips_when_far_behind() {
    let Table { room, mut online, mut fight } = Table::seated_at(None);
    let mut pace_with = |ticks| {
        online.hear(MatchNews::Inputs(InputChunk { from: 0, runs: vec![(ticks, 0, 0)] }));
        online.watching_pace(&room)
    };
    assert_eq!([59, 60, 120].map(&mut pace_with), [0.0, 1.0, 1.15].map(WatchingPace::Speed));
    assert_eq!(pace_with(1000), WatchingPace::Skip(940));
    while online.watch_tick(&mut fight) {}
    assert_eq!((online.ending(), fight.result()), (Some(DRAW), Some(Outcome::Draw)));
}
