//! One evening: the club plays through its misfortunes and leaves, a stranger visits, and the owner
//! comes back to see what is left.

use clash_shared::{
    rng::Rng,
    room::{
        ClientMessage, Format, HostCommand, HouseRules, Intent, MatchOptions, PlayerId, Record,
        Refusal, RoomCode, Tournament,
    },
};

use super::{
    STEPS_PER_SECOND,
    game::{Conduct, Game},
    judge::{Judge, Tally},
    server::{CLUB, Disk, DiskState, Server},
};

const OWNER: usize = 0;
const CHEATS: [Conduct; 6] = [
    Conduct::Leaves,
    Conduct::FallsSilent,
    Conduct::Withholds,
    Conduct::Forges,
    Conduct::NeverStarts,
    Conduct::Vandalises,
];
const DISK_FAULTS: [DiskState; 4] =
    [DiskState::Slow, DiskState::Full, DiskState::Unreadable, DiskState::LosesAnswers];
const WRONG_CLOCK_HOURS: i64 = 200 * 24;

#[derive(Clone, Copy, Debug)]
enum Misfortune {
    Stall,
    Kill,
    /// The server is killed, and comes back with a backup from a few seconds earlier.
    Restore,
    NetworkOutage,
    ClockJump,
    DiskFault,
    /// One player's connection drops for a moment.
    Blip,
}

struct Evening<'a> {
    games: Vec<Game>,
    server: Server<'a>,
    judge: Judge<'a>,
    rng: Rng,
    wants_matches: bool,
}

pub fn play(seed: u64, disk: &Disk, tally: &mut Tally) -> Result<(), String> {
    let mut rng = Rng::new(seed);
    let (server, judge) = (Server::new(disk, &mut rng), Judge::new(tally));
    let mut evening = Evening { games: Vec::new(), server, judge, rng, wants_matches: false };
    let is_locked = evening.gather();
    for _ in 0..=evening.rng.below(2) {
        let seconds = evening.rng.below(12);
        evening.pass_seconds(seconds);
        evening.suffer();
    }
    evening.pass_seconds(8);
    let members: Vec<_> = evening.games.iter().map(Game::id).collect();
    evening.go_home();
    let Record { tournament: before, nights, stream, .. } = evening.look_as_owner(is_locked);
    evening.go_home();

    evening.let_stranger_visit(is_locked);
    evening.go_home();
    let record = evening.look_as_owner(is_locked);
    let after = &record.tournament;
    let Evening { mut judge, games, .. } = evening;
    judge.check_standings(&games[OWNER].record, members.into_iter());
    let is_whole = |before: &Tournament| {
        let is_same = |after: &Tournament| after.played_results().eq(before.played_results());
        after.as_ref().is_some_and(|after| after.entrants == before.entrants && is_same(after))
    };
    judge.require(before.as_ref().is_none_or(is_whole), || {
        "a stranger destroyed the tournament".into()
    });
    judge.require(record.nights == nights && stream.is_some() && record.stream == stream, || {
        "a stranger changed the past nights or the stream link".into()
    });
    judge.require(!nights.is_empty() || before.is_none_or(|it| it.champion().is_none()), || {
        "a champion was not kept".into()
    });
    nights.iter().for_each(|_| judge.count("past night"));
    judge.fault.map_or(Ok(()), Err)
}

impl Evening<'_> {
    /// Returns whether the owner has locked the room.
    fn gather(&mut self) -> bool {
        for name in ["Owner", "Bo", "Cy", "Dee"].iter().take(2 + self.rng.below(3) as usize) {
            let cheats = if self.games.is_empty() { &[Conduct::Vandalises][..] } else { &CHEATS };
            let conduct = if self.rng.chance(70) { Conduct::Honest } else { self.rng.pick(cheats) };
            let game = Game::new(name, CLUB, conduct);
            if conduct == Conduct::Honest {
                self.judge.honest.insert(game.id());
            }
            self.games.push(game);
            self.pass(2);
        }
        let (is_locked, tables) = (self.rng.chance(50), self.rng.pick(&[1, 2]));
        let options = MatchOptions { rounds_to_win: 1, hp: 1, ..MatchOptions::default() };
        self.games[OWNER].say(ClientMessage::Options(options));
        self.command(OWNER, HostCommand::Rules(HouseRules { tables, ..HouseRules::default() }));
        self.command(OWNER, HostCommand::Lock(is_locked));
        self.command(OWNER, HostCommand::Stream(true));
        if self.rng.chance(40) {
            self.start_tournament();
        }
        if is_locked && self.rng.chance(30) {
            self.answer_knock();
        }
        if self.games.len() > 2 && self.rng.chance(30) {
            self.judge.honest.remove(&self.games[OWNER].id());
            self.games[OWNER].leave();
        }
        self.pass(2);
        self.wants_matches = true;
        is_locked
    }

    /// The last to arrive may be left out, and then entered late.
    fn start_tournament(&mut self) {
        let player = self.games[self.games.len() - 1].id();
        let is_late = self.games.len() > 2 && self.rng.chance(50);
        self.command(OWNER, HostCommand::TakeEntries(true));
        self.command(OWNER, HostCommand::Seed { player, before: Some(self.games[OWNER].id()) });
        self.command(OWNER, HostCommand::Enter { player, is_in: !is_late });
        self.command(OWNER, HostCommand::StartTournament(Format::RoundRobin));
        self.command(OWNER, HostCommand::Enter { player, is_in: true });
        self.pass(2);
        let entrants = self.games[OWNER].record.tournament.as_ref().map(|it| it.entrants.len());
        self.judge
            .require(entrants == Some(self.games.len()), || "somebody missed the bracket".into());
        self.judge.count(if is_late { "latecomer" } else { "no latecomer" });
    }

    fn answer_knock(&mut self) {
        self.pass(2);
        let (mut newcomer, lets_in) = (Game::new("Ed", CLUB, Conduct::Honest), self.rng.chance(50));
        let player = newcomer.id();
        newcomer.knocks = true;
        self.games.push(newcomer);
        self.pass(3);
        let knocks = self.games[OWNER].roster.knocks.len();
        self.command(OWNER, HostCommand::AnswerKnock { player, lets_in });
        self.pass(3);
        let is_answered = knocks == 1 && self.games[self.games.len() - 1].is_inside() == lets_in;
        self.judge.require(is_answered, || "a knock was not answered as the owner said".into());
        self.judge.count("knock");
        self.games.pop_if(|_| !lets_in);
    }

    fn suffer(&mut self) {
        use Misfortune::*;
        let misfortune =
            self.rng.pick(&[Stall, Kill, Restore, NetworkOutage, ClockJump, DiskFault, Blip]);
        let longest = self.rng.pick(&[5, 20, 45]);
        let seconds = 1 + self.rng.below(longest);
        self.judge.count(&format!("{misfortune:?}"));
        match misfortune {
            Stall => self.cut_off(seconds, |server, is_cut| server.is_stalled = is_cut),
            NetworkOutage => self.cut_off(seconds, |server, is_cut| server.has_network = !is_cut),
            Kill => self.restart_after(seconds, self.judge.saved_results()),
            Restore => {
                self.server.set_disk_state(DiskState::Working);
                self.server.back_up();
                let results = self.judge.saved_results();
                self.pass_seconds(seconds.min(10));
                self.server.kill();
                self.server.restore_backup();
                self.restart_after(seconds, results);
            }
            ClockJump => {
                self.judge.note_outage();
                self.server.move_date(self.rng.pick(&[
                    -WRONG_CLOCK_HOURS,
                    -1,
                    1,
                    WRONG_CLOCK_HOURS,
                ]));
                self.pass(1);
                self.judge.is_outage = false;
            }
            DiskFault => self.server.set_disk_state(self.rng.pick(&DISK_FAULTS)),
            Blip => {
                let (game, steps) = (self.rng.below(self.games.len() as u32), self.rng.below(16));
                // Both players of a match may then be silent at once, which no server can tell from an outage.
                self.judge.note_outage();
                self.games[game as usize].abandon_socket(steps);
                self.pass(steps);
                self.judge.is_outage = false;
            }
        }
    }

    fn cut_off(&mut self, seconds: u32, set: fn(&mut Server, bool)) {
        self.judge.note_outage();
        set(&mut self.server, true);
        self.pass_seconds(seconds);
        set(&mut self.server, false);
        self.come_back(seconds);
    }

    fn restart_after(&mut self, seconds: u32, results_on_disk: usize) {
        self.judge.note_outage();
        self.server.kill();
        self.judge.rewind_to(results_on_disk);
        self.pass_seconds(seconds);
        self.server.start(&mut self.rng);
        self.come_back(seconds);
    }

    /// Those who lost their sockets return in any order. Some reload, and some give up.
    fn come_back(&mut self, outage_seconds: u32) {
        for game in self.games.iter_mut().filter(|game| !game.is_inside()) {
            if self.rng.chance(20) && outage_seconds > 5 {
                game.reload();
            }
            game.has_left |= self.rng.chance(20) && outage_seconds > 30;
            game.retry_in = self.rng.below(outage_seconds.min(20) * STEPS_PER_SECOND);
        }
        self.pass(2);
        self.judge.is_outage = false;
    }

    /// Everything is mended, the matches end, and the room empties.
    fn go_home(&mut self) {
        self.wants_matches = false;
        self.server.set_disk_state(DiskState::Working);
        self.games.iter_mut().for_each(|game| game.say(ClientMessage::Unready));
        self.pass(3);
        let has_match =
            |game: &Game| !game.has_left && (!game.is_inside() || game.running_match().is_some());
        self.pass_until("a match never ended", |evening| !evening.games.iter().any(has_match));
        self.judge.honest.clear();
        self.games.iter_mut().for_each(Game::leave);
        self.pass(1);
        self.games.clear();
        self.pass_until("the room never closed", |evening| !evening.server.has_open_rooms());
    }

    /// Returns the record, as the owner finds it.
    fn look_as_owner(&mut self, is_locked: bool) -> Record {
        self.games = vec![Game::new("Owner", CLUB, Conduct::Honest)];
        self.pass(4);
        let owner = &self.games[OWNER];
        let is_theirs =
            owner.roster.owner == Some(owner.id()) && owner.roster.is_locked == is_locked;
        let is_as_set = owner.lobby.as_ref().is_some_and(|lobby| lobby.options.hp == 1);
        self.judge
            .require(is_theirs && is_as_set, || "the room is not as its owner left it".into());
        // The owner erases the record by mistake, and takes that back.
        if self.rng.chance(10) && !owner.record.standings.is_empty() {
            self.command(OWNER, HostCommand::Erase);
            self.pass(2);
            self.command(OWNER, HostCommand::Undo);
            self.pass(2);
        }
        self.games[OWNER].record.clone()
    }

    fn let_stranger_visit(&mut self, is_locked: bool) {
        let hours = self.rng.pick(&[0, 2, 24, WRONG_CLOCK_HOURS]);
        self.server.move_date(hours);
        self.server.start(&mut self.rng);
        let disk =
            if self.rng.chance(50) { self.rng.pick(&DISK_FAULTS) } else { DiskState::Working };
        self.server.set_disk_state(disk);
        self.games = vec![Game::new("Stranger", CLUB, Conduct::Honest)];
        for state in [disk, DiskState::Working] {
            self.server.set_disk_state(state);
            self.pass(12);
            let is_in = self.games[0].is_inside();
            self.judge.require(!is_locked || !is_in, || "a stranger got into a locked room".into());
            self.games[0].say(ClientMessage::Options(MatchOptions::default()));
            for command in [
                HostCommand::Correct { pairing: 0, winner: None },
                HostCommand::Enter { player: PlayerId::of_secret("Bo"), is_in: false },
                HostCommand::Stream(false),
                HostCommand::EndTournament,
                HostCommand::Erase,
                HostCommand::Lock(!is_locked),
            ] {
                self.command(0, command);
            }
        }
        self.go_home();
        match self.rng.below(40) {
            0 if !is_locked => (0..56).for_each(|pair| self.forfeit(pair, CLUB)),
            1 | 2 => (0..4).for_each(|pair| self.forfeit(pair, &format!("ROOM{pair}"))),
            3 => (0..4)
                .for_each(|pair| self.forfeit(pair, &RoomCode::for_quick_match(pair).to_string())),
            _ => {}
        }
        if hours == WRONG_CLOCK_HOURS {
            self.server.move_date(-hours);
        }
    }

    /// Two new keys start a match, and leave.
    fn forfeit(&mut self, pair: u64, code: &str) {
        self.judge.count("strangers' forfeits");
        self.games =
            ["a", "b"].map(|key| Game::new(&format!("{pair}{key}"), code, Conduct::Honest)).into();
        self.wants_matches = true;
        self.pass(8);
        self.games.iter_mut().for_each(Game::leave);
        self.pass(2);
    }

    fn command(&mut self, game: usize, command: HostCommand) {
        self.games[game].say(ClientMessage::Host(command));
    }

    fn pass_seconds(&mut self, seconds: u32) {
        self.pass(seconds * STEPS_PER_SECOND);
    }

    fn pass_until(&mut self, fault: &str, is_done: impl Fn(&Self) -> bool) {
        // The longest wait is the ten minutes for a game that has not begun.
        for _ in 0..720 * STEPS_PER_SECOND {
            if is_done(self) {
                return;
            }
            self.pass(1);
        }
        self.judge.require(false, || fault.into());
    }

    fn pass(&mut self, steps: u32) {
        for _ in 0..steps {
            (0..self.games.len()).for_each(|index| self.act(index));
            for from in 0..self.games.len() {
                for to in 0..self.games.len() {
                    if let Ok([to, from]) = self.games.get_disjoint_mut([to, from]) {
                        to.hear_opponent(from, self.server.is_listening());
                    }
                }
            }
            let first = self.rng.below(4) as usize;
            for index in 0..self.games.len() {
                let index = (first + index) % self.games.len();
                self.games[index].submit();
                self.games[index].use_network(&self.server, &mut self.rng);
                self.inspect(index);
            }
            self.server.step(&mut self.rng, &mut self.judge);
        }
    }

    fn act(&mut self, index: usize) {
        let game = &mut self.games[index];
        if let Some(own) = game.new_match() {
            game.begin(&own, self.judge.script_of(&own));
        }
        game.play();
        let Some(lobby) = game.lobby.clone().filter(|_| self.wants_matches && !game.has_left)
        else {
            return;
        };
        let seat = lobby.your_seat.and_then(|seat| lobby.seats[seat].as_ref());
        if !lobby.place.intent.is_to_play() {
            game.say(ClientMessage::Intent(Intent::Queue));
        } else if seat.is_some_and(|seat| !seat.ready) && game.running_match().is_none() {
            game.say(ClientMessage::Ready { revision: lobby.revision, ping_ms: None });
        }
        let is_losing = game.bout.as_ref().is_some_and(|bout| bout.is_lost() && !bout.has_stopped);
        if game.conduct == Conduct::Vandalises && (is_losing || self.rng.chance(2)) {
            let (id, pairing) = (game.id(), self.rng.below(3) as usize);
            let victim = lobby.opponent().map_or(id, |seat| seat.id);
            // Only a stand-in's erasing is in vain, so the owner's is left to `look_as_owner`.
            let last = if index == OWNER { HostCommand::EndTournament } else { HostCommand::Erase };
            let correct = HostCommand::Correct { pairing, winner: lobby.your_seat };
            let withdraw = HostCommand::Enter { player: victim, is_in: false };
            let command = self.rng.pick(&[HostCommand::Remove(victim), withdraw, correct, last]);
            self.judge.note_command(id);
            self.command(index, command);
        }
    }

    fn inspect(&mut self, index: usize) {
        let game = &self.games[index];
        if game.refusal == Some(Refusal::Removed) && game.running_match().is_none() {
            self.judge.honest.remove(&game.id());
        }
        let is_displaced = game.refusal == Some(Refusal::Replaced);
        self.judge
            .require(!is_displaced, || "a live socket was taken over by an abandoned one".into());
        if let Some(bout) = game.bout.as_ref().filter(|bout| bout.has_reported)
            && bout.transcript.receipt.is_some_and(|receipt| {
                receipt.own_ticks.min(receipt.heard_ticks) >= bout.script.ticks()
            })
            && game.conduct == Conduct::Honest
            && game.running_match().is_some()
            && self.server.is_listening()
        {
            self.judge.note_proved(bout.transcript.number);
        }
    }
}
