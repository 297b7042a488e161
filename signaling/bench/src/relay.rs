//! Measures the relay's delay, with the traffic of matches that have no direct path.

use std::time::Duration;

use anyhow::Context;
use futures_util::{SinkExt, StreamExt, TryStreamExt, stream};
use tokio::{
    net::TcpListener,
    task::JoinSet,
    time::{Instant, interval_at},
};
use tokio_tungstenite::accept_async_with_config;
use tungstenite::Message;

use crate::{
    refereed::{self, Player},
    server::{Server, Socket, connect_websocket, small_buffers},
};

/// Frames have the rate and size of the game's, and are sent for twenty seconds.
const FRAME_INTERVAL: Duration = Duration::from_millis(16);
const FRAME_BYTES: usize = 160;
const FRAMES: usize = 1250;
const FRAMES_PER_SUBMISSION: usize = 16;
const CONCURRENT_STARTS: usize = 16;

/// A socket, and for a refereed match, what plays on it.
type Seat = (Socket, Option<Player>);

pub async fn refereed_pairs(server: &Server, matches: usize) -> anyhow::Result<Vec<Seat>> {
    let started = stream::iter(0..matches).map(|room| refereed::start_match(server, room));
    started.buffered(CONCURRENT_STARTS).try_concat().await
}

/// Sockets connected to each other with no server, to measure the delay that the benchmark itself
/// adds.
pub async fn direct_pairs(matches: usize) -> anyhow::Result<Vec<Seat>> {
    let (listener, mut sockets) = (TcpListener::bind("127.0.0.1:0").await?, Vec::new());
    for _ in 0..matches {
        let answer = async {
            let (stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            anyhow::Ok(accept_async_with_config(stream, small_buffers()).await?)
        };
        let call = connect_websocket(listener.local_addr()?, "");
        sockets.extend(<[Socket; 2]>::from(tokio::try_join!(call, answer)?));
    }
    Ok(sockets.into_iter().map(|socket| (socket, None)).collect())
}

/// How long each frame took from one player to the other.
pub async fn delays(sockets: Vec<Seat>) -> anyhow::Result<Vec<Duration>> {
    let (epoch, count, mut players) = (Instant::now(), sockets.len() as u32, JoinSet::new());
    for (socket, index) in sockets.into_iter().zip(0..) {
        players.spawn(play(socket, epoch, FRAME_INTERVAL * index / count));
    }
    let mut delays = Vec::new();
    for played in players.join_all().await {
        delays.extend(played?.0);
    }
    Ok(delays)
}

/// Returns the socket too, so that it stays open until the other side has received every frame.
async fn play(
    (mut socket, mut player): Seat,
    epoch: Instant,
    phase: Duration,
) -> anyhow::Result<(Vec<Duration>, Socket)> {
    let (mut frames, mut sent, mut delays) =
        (interval_at(epoch + FRAME_INTERVAL + phase, FRAME_INTERVAL), 0, Vec::new());
    while sent < FRAMES || delays.len() < FRAMES {
        tokio::select! {
            _ = frames.tick() => {
                anyhow::ensure!(sent < 2 * FRAMES, "frames were dropped: the machine is too busy");
                let mut frame = (epoch.elapsed().as_micros() as u64).to_le_bytes().to_vec();
                frame.resize(FRAME_BYTES, 0);
                socket.send(Message::binary(frame)).await?;
                if let Some(player) = player.as_mut().filter(|_| sent % FRAMES_PER_SUBMISSION == 0) {
                    socket.send(player.submission()).await?;
                }
                sent += 1;
            }
            message = socket.next() => match message.context("the server hung up")?? {
                Message::Binary(frame) => {
                    let sent_at = Duration::from_micros(u64::from_le_bytes(frame[..8].try_into()?));
                    delays.push(epoch.elapsed() - sent_at);
                }
                Message::Text(text) => anyhow::ensure!(!refereed::is_ending(&text), "a match ended early: {text}"),
                _ => {}
            },
        }
    }
    Ok((delays, socket))
}
