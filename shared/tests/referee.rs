//! The referee's clocks, against two games that play in step with them, and against one that cheats.

use std::time::Duration;

use clash_shared::{
    fight::Outcome,
    input::Input,
    referee::{Attendance, Referee, SigningKey, Transcript},
    room::{Ending, MatchOptions, MatchTerms, ROLLBACK_TICKS},
};

const STEP: Duration = Duration::from_millis(250);
const STEP_TICKS: u32 = 30;
const START_LIMIT: Duration = Duration::from_secs(30);

/// What the second seat does in one step. The first is always honest.
#[derive(Clone, Copy)]
struct Conduct {
    new_ticks: u32,
    sends_to_opponent: bool,
    listens: bool,
    submits: bool,
}

const HONEST: Conduct =
    Conduct { new_ticks: STEP_TICKS, sends_to_opponent: true, listens: true, submits: true };
const SILENT: Conduct =
    Conduct { new_ticks: 0, sends_to_opponent: false, listens: false, submits: false };

/// A round of 20 seconds in which nobody presses anything.
struct Table {
    referee: Referee,
    games: [Transcript; 2],
    attendance: [Attendance; 2],
    first_submits: bool,
}

fn key(seat: usize) -> SigningKey {
    SigningKey::from_random([seat as u8; 32])
}

impl Table {
    fn new() -> Self {
        let options = MatchOptions { rounds_to_win: 1, round_seconds: 20, ..Default::default() };
        let (rules_id, fighters) = (options.ruleset().id, ["mage".parse().unwrap(); 2]);
        let terms = MatchTerms { number: 7, seed: 1, rules_id, fighters, options, delay_ticks: 2 };
        Self {
            referee: Referee::new(&terms, &[], [0, 1].map(|seat| key(seat).public())).unwrap(),
            games: [0, 1].map(|seat| Transcript::new(7, seat, 2)),
            attendance: [Attendance::Connected; 2],
            first_submits: true,
        }
    }

    fn begun() -> Self {
        let mut table = Self::new();
        assert_eq!(table.run(3, HONEST), None);
        table
    }

    /// Returns the ending and how many whole seconds it took, if it came within `seconds`.
    fn run(&mut self, seconds: u32, second_seat: Conduct) -> Option<(Ending, u32)> {
        let conducts = [Conduct { submits: self.first_submits, ..HONEST }, second_seat];
        (1..=4 * seconds).find_map(|step| {
            (0..2).for_each(|seat| self.act(seat, conducts));
            Some((self.referee.review(STEP, self.attendance, START_LIMIT)?, step / 4))
        })
    }

    fn act(&mut self, seat: usize, conducts: [Conduct; 2]) {
        let [game, other] = self.games.get_disjoint_mut([seat, 1 - seat]).unwrap();
        if let Some(chunk) =
            self.referee.take_missing_inputs(seat).filter(|_| conducts[seat].listens)
        {
            game.heard.extend(&chunk, u32::MAX);
        }
        let room = (game.heard.ticks() + ROLLBACK_TICKS as u32).saturating_sub(game.own.ticks());
        (0..conducts[seat].new_ticks.min(room)).for_each(|_| game.own.push(Input::NONE));
        if conducts[seat].sends_to_opponent && conducts[1 - seat].listens {
            other.heard.extend(&game.own.chunk(0..u32::MAX), u32::MAX);
            other.receipt = Some(game.sign(&key(seat)));
        }
        if conducts[seat].submits {
            self.referee.hear(seat, &game.submission([0, 0], 99_999));
        }
    }
}

const DRAW: Ending = Ending::Decided(Outcome::Draw);

#[test]
fn a_match_is_decided_even_if_a_player_keeps_their_inputs_from_the_referee_or_from_the_opponent() {
    for conduct in [
        HONEST,
        Conduct { submits: false, ..HONEST },
        Conduct { sends_to_opponent: false, ..HONEST },
    ] {
        assert_eq!(Table::begun().run(200, conduct).unwrap().0, DRAW);
    }
}

#[test]
fn a_player_who_stalls_in_any_way_forfeits_and_has_ten_seconds_first() {
    let stalls = [
        SILENT,
        Conduct { new_ticks: 0, ..HONEST },
        Conduct { new_ticks: 1, ..HONEST },
        Conduct { listens: false, ..HONEST },
    ];
    for conduct in stalls {
        let (ending, seconds) = Table::begun().run(60, conduct).unwrap();
        assert!(
            ending == Ending::Forfeit(1) && (10..17).contains(&seconds),
            "{ending:?} after {seconds} s"
        );
    }
}

#[test]
fn one_silence_of_nine_seconds_after_another_is_forgiven() {
    let mut table = Table::begun();
    for _ in 0..4 {
        assert_eq!([table.run(9, SILENT), table.run(3, HONEST)], [None; 2]);
    }
}

#[test]
fn an_outage_of_both_players_is_nobodys_fault_and_ends_the_match_only_after_a_minute() {
    let [mut short, mut long] = [Table::begun(), Table::begun()];
    (short.first_submits, long.first_submits) = (false, false);
    assert_eq!(short.run(40, Conduct { submits: false, ..HONEST }), None);
    short.first_submits = true;
    assert_eq!(short.run(5, SILENT).unwrap().0, DRAW);
    assert_eq!(long.run(99, SILENT), Some((Ending::Interrupted, 60)));
}

#[test]
fn a_game_that_has_not_begun_is_waited_for_unless_its_socket_has_gone() {
    assert_eq!(Table::new().run(99, SILENT), Some((Ending::Forfeit(1), 30)));
    let mut table = Table::new();
    table.attendance[1] = Attendance::Disconnected;
    assert_eq!(table.run(99, SILENT), Some((Ending::Forfeit(1), 11)));
}

#[test]
fn a_wrong_checksum_loses_the_match_for_whoever_sent_it() {
    let mut table = Table::begun();
    let mut submission = table.games[1].submission([0, 0], 0);
    submission.checksum = Some((60, 0));
    table.referee.hear(1, &submission);
    assert_eq!(table.run(1, HONEST), Some((Ending::OutOfStep(1), 0)));
}

#[test]
fn claiming_to_have_heard_other_inputs_blames_nobody_else() {
    let mut table = Table::begun();
    (0..9).for_each(|_| table.games[1].heard.push(Input::KICK));
    assert_eq!(table.run(60, HONEST).unwrap().0, Ending::Forfeit(1));
}

#[test]
fn a_game_that_submits_but_never_makes_an_input_forfeits() {
    let idle = Conduct { new_ticks: 0, ..HONEST };
    assert_eq!(Table::new().run(99, idle), Some((Ending::Forfeit(1), 30)));
}

#[test]
fn after_an_outage_nobody_is_blamed_until_both_games_have_been_heard_running() {
    for attendance in [Attendance::Connected, Attendance::Disconnected, Attendance::Gone] {
        let mut table = Table::begun();
        table.referee.note_outage(Duration::from_secs(20));
        table.attendance[1] = attendance;
        assert_eq!(table.run(99, SILENT).unwrap().0, Ending::Interrupted, "{attendance:?}");
    }
    let mut table = Table::begun();
    table.referee.note_outage(Duration::from_secs(20));
    assert_eq!(table.run(4, HONEST), None);
    assert_eq!(table.run(99, SILENT).unwrap().0, Ending::Forfeit(1));
}

#[test]
fn a_match_that_went_on_through_a_long_stall_is_taken_whole() {
    let mut table = Table::begun();
    for seat in 0..2 {
        let Transcript { own, heard, .. } = &mut table.games[seat];
        (own.ticks()..60 * 120).for_each(|_| own.push(Input::NONE));
        (heard.ticks()..60 * 120).for_each(|_| heard.push(Input::NONE));
    }
    table.referee.note_outage(Duration::from_secs(60));
    let submission = table.games[0].submission([0, 0], 99_999);
    table.referee.hear(0, &submission);
    assert_eq!(table.referee.hear(0, &table.games[0].submission([0, 0], 0)), Some([7200; 2]));
}

#[test]
fn inputs_that_reach_a_result_decide_it_though_they_are_never_acknowledged() {
    for is_called_off in [false, true] {
        let mut table = Table::begun();
        for seat in 0..2 {
            let own = &mut table.games[seat].own;
            (own.ticks()..3000).for_each(|_| own.push(Input::NONE));
            table.referee.hear(seat, &table.games[seat].submission([0, 0], 99_999));
        }
        (table.attendance, table.first_submits) = ([Attendance::Stopped; 2], false);
        assert_eq!(table.run(1, SILENT), None);
        let ending =
            if is_called_off { table.referee.call_off() } else { table.run(9, SILENT).unwrap().0 };
        assert_eq!(ending, DRAW);
        assert!(table.referee.played().ticks() >= 20 * 120, "the replay has the whole match");
    }
}

#[test]
fn inputs_that_are_first_offered_after_an_outage_do_not_bind_a_game_that_has_given_up() {
    let mut table = Table::begun();
    table.referee.note_outage(Duration::from_secs(20));
    for seat in 0..2 {
        let own = &mut table.games[seat].own;
        (own.ticks()..3000).for_each(|_| own.push(Input::NONE));
        table.referee.hear(seat, &table.games[seat].submission([0, 0], 99_999));
    }
    (table.attendance, table.first_submits) = ([Attendance::Stopped; 2], false);
    assert_eq!(table.run(9, SILENT).unwrap().0, Ending::Interrupted);
}
