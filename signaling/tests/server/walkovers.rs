//! A tournament's set is given away only to somebody who was there while the other had time to come.

use std::time::{Duration, Instant};

use clash_shared::{
    referee::PublicKey,
    room::{ClientMessage, Format, HostCommand, Pick, Reason, ServerMessage, Tournament},
};
use clash_signaling::{
    outbox::OutboxReceiver,
    room::{ClientInfo, LeaveReason, Member, Room, SocketId},
};

use crate::fairness::new_room;

const READY: ClientMessage = ClientMessage::Ready { revision: u32::MAX, ping_ms: None };

/// Ann and Bo have just been seated for the only set of a tournament, with 45 s to be ready.
struct Final {
    room: Room,
    now: Instant,
    ann: (SocketId, OutboxReceiver),
    bo: (SocketId, OutboxReceiver),
}

fn join(room: &mut Room, name: &str, now: Instant) -> (SocketId, OutboxReceiver) {
    let (token, page_id) = (Some(name.into()), Some("1".into()));
    let public_key = Some(PublicKey::default());
    let (member, outbox) =
        Member::new(ClientInfo { token, page_id, public_key, ..ClientInfo::default() });
    let socket = member.socket();
    room.join(member, now).unwrap();
    room.handle_message(socket, ClientMessage::Pick(Pick::default()), now).unwrap();
    (socket, outbox)
}

impl Final {
    fn new() -> Self {
        let (mut room, now) = (new_room(), Instant::now());
        let [ann, bo] = ["ann", "bo"].map(|name| join(&mut room, name, now));
        let start = HostCommand::StartTournament(Format::SingleElimination);
        room.handle_message(ann.0, ClientMessage::Host(start), now).unwrap();
        Self { room, now, ann, bo }
    }

    fn pass(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            self.room.pass_time(self.now);
        }
    }

    fn ann_comes_back_ready(&mut self) {
        self.ann = join(&mut self.room, "ann", self.now);
        self.room.handle_message(self.ann.0, READY, self.now).unwrap();
    }

    /// The tournament, if Ann has been told of a change to it since this was last asked.
    fn news(&mut self) -> Option<Tournament> {
        self.room.publish();
        let messages = std::iter::from_fn(|| self.ann.1.try_recv());
        let tournaments =
            messages.filter_map(|message| match serde_json::from_slice(&message.into_data()) {
                Ok(ServerMessage::Record(record)) => record.tournament,
                _ => None,
            });
        tournaments.last()
    }
}

#[test]
fn somebody_who_has_only_just_come_back_waits_a_whole_timer_for_a_walkover() {
    // The network fails, and the server notices only that Ann's socket has gone.
    let mut set = Final::new();
    set.room.leave(set.ann.0, LeaveReason::ConnectionLost, set.now);
    set.pass(40);
    set.ann_comes_back_ready();
    set.pass(44);
    let tournament = set.news().unwrap();
    assert_eq!((tournament.results.len(), tournament.is_paused), (0, false));

    set.pass(1);
    let result = set.news().unwrap().results[0];
    assert_eq!((result.seeds[result.winner], result.reason), (0, Reason::NoShow));
}

#[test]
fn somebody_whom_an_outage_cut_off_loses_no_set_however_long_the_other_has_been_back() {
    let mut set = Final::new();
    for socket in [set.ann.0, set.bo.0] {
        set.room.leave(socket, LeaveReason::ConnectionLost, set.now);
    }
    set.ann_comes_back_ready();
    set.pass(100);
    let tournament = set.news().unwrap();
    assert_eq!((tournament.results.len(), tournament.is_paused), (0, true));
}
