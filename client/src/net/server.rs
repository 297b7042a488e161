//! Asks the server things outside any room, and keeps track of whether there is one to ask.

use std::{pin::pin, time::Duration};

use bevy::prelude::*;
use clash_shared::requests::{Activity, Answer, Decline, Request};
use futures_channel::oneshot;
use futures_util::{SinkExt, StreamExt};

use super::{
    Address,
    link::{answers_over_http, within},
};
use crate::platform::{self, SocketMessage};

const ANSWER_LIMIT: Duration = Duration::from_secs(20);

/// An answer that is on its way.
pub struct Asked(oneshot::Receiver<Answer>);

impl Asked {
    pub fn new(address: &Address, request: Request) -> Self {
        let (address, (sender, answer)) = (address.clone(), oneshot::channel());
        platform::spawn(async move {
            sender
                .send(
                    ask(&address, &request).await.unwrap_or(Answer::Declined(Decline::Unavailable)),
                )
                .ok();
        });
        Self(answer)
    }

    /// Takes the answer to the question in `asked`, once it has come.
    pub fn take_answer(asked: &mut Option<Self>) -> Option<Answer> {
        asked.as_mut()?.0.try_recv().ok().flatten().inspect(|_| *asked = None)
    }
}

async fn ask(address: &Address, request: &Request) -> Option<Answer> {
    let exchange = async {
        let (sink, stream) = platform::socket::connect(&address.socket_url("ask")).await?;
        let (mut sink, mut stream) = (pin!(sink), pin!(stream));
        sink.send(SocketMessage::json(request)).await.ok()?;
        let SocketMessage::Text(text) = stream.next().await? else { return None };
        serde_json::from_str(&text).ok()
    };
    if address.has_server { within(ANSWER_LIMIT, exchange).await? } else { None }
}

/// What was last heard of the server. Until it fails to answer, it is taken to be there.
#[derive(Resource)]
pub struct Server {
    pub is_there: bool,
    pub activity: Option<Activity>,
    looking: Option<oneshot::Receiver<(bool, Option<Activity>)>>,
    looked_at: Option<Duration>,
}

impl FromWorld for Server {
    fn from_world(world: &mut World) -> Self {
        let is_there = world.resource::<Address>().has_server;
        Self { is_there, activity: None, looking: None, looked_at: None }
    }
}

impl Server {
    /// Asks again if the last answer is older than `interval`. With `None` it asks only if it never has.
    pub fn keep_up(&mut self, address: &Address, now: Duration, interval: Option<Duration>) {
        if let Some(Ok(Some(news))) = self.looking.as_mut().map(|looking| looking.try_recv()) {
            ((self.is_there, self.activity), self.looking) = (news, None);
        }
        let is_due =
            self.looked_at.is_none_or(|at| interval.is_some_and(|interval| at + interval <= now));
        if !is_due || self.looking.is_some() || !address.has_server {
            return;
        }
        let (address, (sender, news)) = (address.clone(), oneshot::channel());
        (self.looking, self.looked_at) = (Some(news), Some(now));
        platform::spawn(async move {
            let news = match ask(&address, &Request::Activity).await {
                Some(Answer::Activity(activity)) => (true, Some(activity)),
                // Where only WebSockets are blocked, trying a room explains that.
                _ => (answers_over_http(&address).await, None),
            };
            sender.send(news).ok();
        });
    }
}
