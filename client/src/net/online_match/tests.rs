use super::*;
use crate::net::fixtures::{entered, lobby_with_match};

const DRAW: Ending = Ending::Decided(Outcome::Draw);

/// A match of one second, in which nobody presses anything.
struct Table {
    room: Room,
    online: OnlineMatch,
    fight: Fight,
}

impl Table {
    fn seated_at(your_seat: Option<usize>) -> Self {
        let lobby = Lobby { your_seat, ..lobby_with_match(None) };
        let online = OnlineMatch::new(lobby.latest_match.unwrap().terms, &lobby).unwrap();
        Self { fight: Fight::new(&online.setup), online, room: entered(lobby) }
    }

    /// Confirms this many ticks, or as many as the match has left.
    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.online.ending.is_some() {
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
            self.online.pass_time(Duration::from_millis(100), &self.room, Progress::Synchronised);
        }
    }

    fn hear_ruling(&mut self, ending: Ending) {
        self.room.update_lobby(lobby_with_match(Some(ending)), None);
    }

    fn verdicts_sent(&mut self) -> Vec<Verdict> {
        self.online.report(&mut self.room);
        let verdict = |message| {
            if let ClientMessage::Report { verdict, .. } = message { Some(verdict) } else { None }
        };
        self.room.take_outbox().into_iter().filter_map(verdict).collect()
    }
}

#[test]
fn a_result_is_reported_once_and_again_after_a_reconnection() {
    let mut table = Table::seated_at(Some(0));
    table.play(1000);
    assert_eq!((table.online.ending, table.online.upset()), (Some(DRAW), None));
    assert_eq!(table.verdicts_sent(), [Verdict::Decided(Outcome::Draw)]);
    assert_eq!(table.verdicts_sent(), []);
    table.online.report_afresh();
    assert_eq!(table.verdicts_sent(), [Verdict::Decided(Outcome::Draw)]);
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
    assert_eq!((table.online.wait(), table.verdicts_sent()), (None, vec![]));
}

#[test]
fn a_silence_is_reported_and_ends_as_the_server_rules_or_else_with_no_result() {
    for ruling in [Some(Ending::Forfeit(1)), None] {
        let mut table = Table::seated_at(Some(0));
        table.play(10);
        table.stall(11);
        assert_eq!((table.verdicts_sent(), table.online.ending), (vec![Verdict::Silence], None));
        ruling.into_iter().for_each(|ending| table.hear_ruling(ending));
        table.stall(2);
        assert_eq!(table.online.upset(), ruling.or(Some(Ending::Interrupted)));
    }
}

#[test]
fn an_opponent_in_another_tab_is_waited_for_before_the_first_tick() {
    let mut table = Table::seated_at(Some(0));
    assert_eq!(table.online.wait(), Some(Wait::Connecting));
    table.stall(590);
    assert_eq!(table.online.wait(), Some(Wait::ForOpponent));
    table.stall(25);
    assert_eq!(table.online.ending, Some(Ending::Interrupted));
}

#[test]
fn the_servers_result_waits_for_our_own_fight_to_reach_it() {
    let mut table = Table::seated_at(Some(0));
    table.play(10);
    table.hear_ruling(DRAW);
    table.stall(1);
    assert_eq!(table.online.ending, None);
    table.stall(1);
    assert_eq!(table.online.upset(), Some(DRAW));
}

#[test]
fn different_last_checksums_turn_a_result_into_a_desync() {
    let mut table = Table::seated_at(Some(0));
    table.play(1000);
    let theirs = Progress::Decided(!table.online.final_checksum.unwrap());
    table.online.pass_time(Duration::ZERO, &table.room, theirs);
    assert_eq!(
        (table.online.upset(), table.verdicts_sent()),
        (Some(Ending::Desync), vec![Verdict::Desync])
    );
}

#[test]
fn a_spectator_reports_nothing_and_gives_up_only_when_the_server_forgets_the_match() {
    let mut table = Table::seated_at(None);
    table.play(60);
    table.stall(60);
    assert_eq!((table.online.wait(), table.verdicts_sent()), (Some(Wait::ForPlayers), vec![]));
    table.room.update_lobby(Lobby::default(), None);
    table.stall(1);
    assert_eq!(table.online.ending, Some(Ending::Interrupted));
}
