//! Players who give the referee real matches to play.

use std::time::Instant;

use anyhow::Context;
use clash_shared::{
    input::Input,
    referee::{SigningKey, Transcript},
    rng::Rng,
    room::{ClientMessage, Lobby, MatchOptions, Pick, ServerMessage},
    ruleset::Ruleset,
    units::TICKS_PER_SECOND,
};
use futures_util::{SinkExt, StreamExt};
use tungstenite::Message;

use crate::server::{Server, Socket};

/// About ten changes a second, as a person makes.
const HOLD_TICKS: u32 = 12;

pub struct Player {
    transcript: Transcript,
    sent_ticks: u32,
    started_at: Instant,
}

impl Player {
    /// What has been pressed since the last. Both players can work out both sides' inputs.
    pub fn submission(&mut self) -> Message {
        let due_ticks =
            (self.started_at.elapsed().as_secs_f64() * f64::from(TICKS_PER_SECOND)) as u32;
        let Transcript { number, seat, own, heard, .. } = &mut self.transcript;
        for tick in own.ticks()..due_ticks {
            let mut rng = Rng::new(u64::from(*number) << 32 | u64::from(tick / HOLD_TICKS));
            let inputs = [(); 2]
                .map(|()| Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16));
            own.push(inputs[*seat]);
            heard.push(inputs[1 - *seat]);
        }
        let submission = self.transcript.submission([self.sent_ticks; 2], 600);
        self.sent_ticks = submission.own.end();
        text(&ClientMessage::Submit(Box::new(submission)))
    }
}

/// Joins a room, and waits to be in it.
pub async fn enter(server: &Server, room: usize, seat: usize) -> anyhow::Result<Socket> {
    let public_key = hex::encode(SigningKey::from_random([seat as u8; 32]).public().0);
    let mut socket =
        server.connect(room, &format!("?protocol=2&key={seat}&public_key={public_key}")).await?;
    socket.send(text(&ClientMessage::Pick(Pick::default()))).await?;
    let is_seated = |lobby: &Lobby| lobby.your_seat.is_some_and(|seat| lobby.seats[seat].is_some());
    lobby_where(&mut socket, is_seated).await?;
    Ok(socket)
}

pub async fn start_match(
    server: &Server,
    room: usize,
) -> anyhow::Result<Vec<(Socket, Option<Player>)>> {
    let mut sockets = [enter(server, room, 0).await?, enter(server, room, 1).await?];
    let options = MatchOptions { rounds_to_win: 9, ..MatchOptions::proposed(Ruleset::newest()) };
    sockets[0].send(text(&ClientMessage::Options(options))).await?;
    for socket in &mut sockets {
        let revision = lobby_where(socket, |lobby| lobby.options == options).await?.revision;
        socket.send(text(&ClientMessage::Ready { revision, ping_ms: None })).await?;
    }
    let mut players = Vec::new();
    for (seat, mut socket) in sockets.into_iter().enumerate() {
        let lobby = lobby_where(&mut socket, |lobby| lobby.latest_match.is_some()).await?;
        let terms = lobby.latest_match.context("no match")?.terms;
        let transcript = Transcript::new(terms.number, seat, terms.delay_ticks);
        players
            .push((socket, Some(Player { transcript, sent_ticks: 0, started_at: Instant::now() })));
    }
    Ok(players)
}

/// Whether a message says that the referee has ended the match, which would leave it with less to do.
pub fn is_ending(text: &str) -> bool {
    matches!(serde_json::from_str(text), Ok(ServerMessage::Lobby(lobby)) if lobby.latest_match.is_some_and(|latest| latest.ending.is_some()))
}

async fn lobby_where(socket: &mut Socket, test: impl Fn(&Lobby) -> bool) -> anyhow::Result<Lobby> {
    loop {
        if let Message::Text(text) = socket.next().await.context("the server hung up")??
            && let Ok(ServerMessage::Lobby(lobby)) = serde_json::from_str(&text)
            && test(&lobby)
        {
            return Ok(*lobby);
        }
    }
}

fn text(message: &ClientMessage) -> Message {
    Message::text(serde_json::to_string(message).expect("messages are plain data"))
}
