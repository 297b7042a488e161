//! Plain matchbox signaling, which both servers speak, and the memory that sockets and rooms take.

use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::{SinkExt, StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tungstenite::Message;

use crate::{
    refereed,
    server::{Kind, Server, Socket},
};

const PAIRINGS: usize = 2000;
const CONCURRENT_PAIRINGS: usize = 32;
/// About the size of a browser's offer.
const OFFER_BYTES: usize = 600;

async fn expect(socket: &mut Socket, kind: &str) -> anyhow::Result<Value> {
    loop {
        if let Message::Text(text) = socket.next().await.context("the server hung up")??
            && let Some(contents) = serde_json::from_str::<Value>(&text)?.get(kind)
        {
            return Ok(contents.clone());
        }
    }
}

/// Two peers join a room, and exchange an offer and an answer.
async fn pair(server: &Server, room: usize) -> anyhow::Result<[Socket; 2]> {
    let signal = |receiver| {
        let data = json!({"Offer": "x".repeat(OFFER_BYTES)});
        Message::text(json!({"Signal": {"receiver": receiver, "data": data}}).to_string())
    };
    let mut first = server.connect(room, "").await?;
    let first_id = expect(&mut first, "IdAssigned").await?;
    let mut second = server.connect(room, "").await?;
    let second_id = expect(&mut first, "NewPeer").await?;
    first.send(signal(second_id)).await?;
    expect(&mut second, "Signal").await?;
    second.send(signal(first_id)).await?;
    expect(&mut first, "Signal").await?;
    Ok([first, second])
}

/// Our server is measured with its dearest sockets, those of protocol 2.
async fn fill_room(server: &Server, room: usize) -> anyhow::Result<[Socket; 2]> {
    match server.kind {
        Kind::Ours => {
            Ok([refereed::enter(server, room, 0).await?, refereed::enter(server, room, 1).await?])
        }
        Kind::Stock => pair(server, room).await,
    }
}

async fn close_both(sockets: [Socket; 2]) -> anyhow::Result<()> {
    for mut socket in sockets {
        socket.close(None).await?;
        while let Some(Ok(_)) = socket.next().await {}
    }
    Ok(())
}

/// The servers take turns, so that other load on the machine affects both equally.
pub async fn pairing_times(servers: &[Server; 2]) -> anyhow::Result<[Vec<Duration>; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for room in 0..PAIRINGS {
        for (server, times) in servers.iter().zip(&mut times) {
            let started_at = Instant::now();
            let sockets = pair(server, room).await?;
            times.push(started_at.elapsed());
            close_both(sockets).await?;
        }
    }
    Ok(times)
}

pub async fn kib_per_held_socket(server: &Server, sockets: usize) -> anyhow::Result<f64> {
    let before = server.resident_kib()?;
    let pairs = stream::iter(0..sockets / 2).map(|room| fill_room(server, PAIRINGS + room));
    let _held: Vec<_> = pairs.buffer_unordered(CONCURRENT_PAIRINGS).try_collect().await?;
    Ok((server.resident_kib()? - before) / sockets as f64)
}

pub async fn kib_during_churn(server: &Server, rooms: usize) -> anyhow::Result<Vec<f64>> {
    let mut sizes = Vec::new();
    for first in (0..rooms).step_by(rooms / 10) {
        let pair_and_close = async |room| close_both(fill_room(server, room).await?).await;
        stream::iter(first..first + rooms / 10)
            .map(Ok)
            .try_for_each_concurrent(CONCURRENT_PAIRINGS, pair_and_close)
            .await?;
        sizes.push(server.resident_kib()?);
    }
    Ok(sizes)
}
