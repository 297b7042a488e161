//! Sockets that wait for their room's record to be loaded. Until then nobody knows whose room it is,
//! or who may come in, so it is never opened as a new one.

use std::time::{Duration, Instant};

use clash_shared::room::{ClientMessage, MAX_PEOPLE, RecordTrouble, Refusal, ServerMessage};

use super::{Member, Room, SocketId};
use crate::rooms::outbox::{Latest, json_message};

/// Everybody who was in the room, and an abandoned socket of each.
const MAX_WAITING: usize = 2 * MAX_PEOPLE;
/// A program may speak before it is welcomed. This many of its messages are kept for then.
const MAX_EARLY_MESSAGES: usize = 32;
/// A load that takes longer is explained to those who wait for it.
const EXPLAINED_AFTER: Duration = Duration::from_secs(1);

pub struct Waiting {
    member: Member,
    since: Instant,
    told: Option<RecordTrouble>,
    early_messages: Vec<ClientMessage>,
}

impl Room {
    pub(super) fn wait_in_doorway(&mut self, member: Member, now: Instant) -> Result<(), Refusal> {
        if self.doorway.len() == MAX_WAITING {
            return Err(Refusal::RoomFull);
        }
        self.doorway.push(Waiting { member, since: now, told: None, early_messages: Vec::new() });
        self.explain_wait(now);
        Ok(())
    }

    pub(super) fn keep_early_message(
        &mut self,
        socket: SocketId,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        if let Some(waiting) = self.doorway.iter_mut().find(|it| it.member.socket == socket) {
            if waiting.early_messages.len() == MAX_EARLY_MESSAGES {
                return Err(Refusal::TooManyMessages);
            }
            waiting.early_messages.push(message);
        }
        Ok(())
    }

    pub(super) fn leave_doorway(&mut self, socket: SocketId) {
        self.doorway.retain(|waiting| waiting.member.socket != socket);
    }

    pub(super) fn explain_wait(&mut self, now: Instant) {
        for waiting in &mut self.doorway {
            let is_slow = waiting.since + EXPLAINED_AFTER <= now;
            let trouble = self.saving.trouble.or(is_slow.then_some(RecordTrouble::Unreachable));
            if let Some(trouble) = trouble.filter(|_| trouble != waiting.told) {
                let message = json_message(&ServerMessage::Waiting(trouble));
                waiting.member.outbox.send_latest(Latest::Waiting, message);
                waiting.told = Some(trouble);
            }
        }
    }

    /// Lets everybody in, in the order in which they came.
    pub(super) fn open_doorway(&mut self, now: Instant) {
        for Waiting { member, early_messages, .. } in std::mem::take(&mut self.doorway) {
            let socket = member.socket;
            self.join(member, now).ok();
            let mut messages = early_messages.into_iter();
            if let Err(refusal) =
                messages.try_for_each(|message| self.handle_message(socket, message, now))
                && let Some(id) = self.id_on(socket)
            {
                self.turn_out(id, refusal);
                self.settle(now);
            }
        }
    }
}
