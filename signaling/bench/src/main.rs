//! Compares the server with the stock `matchbox_server`, on loopback. `cargo xtask bench server`
//! runs it.

mod refereed;
mod relay;
mod server;
mod signaling;

use std::time::{Duration, Instant};

use anyhow::Context;

use server::{Kind, Server};

const HELD_SOCKETS: usize = 10_000;
const RELAYED_MATCHES: usize = 200;
const CHURNED_ROOMS: usize = 100_000;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let files = rlimit::increase_nofile_limit(u64::MAX)?;
    anyhow::ensure!(files > HELD_SOCKETS as u64 + 100, "only {files} files may be open at once");
    let [ours, stock] = [1, 2].map(|index| std::env::args().nth(index));
    let (ours, stock) = ours.zip(stock).context("run `cargo xtask bench server`")?;
    let start_ours = || Server::start(Kind::Ours, &ours);

    let servers = [start_ours().await?, Server::start(Kind::Stock, &stock).await?];
    let [ours, stock] = signaling::pairing_times(&servers).await?;
    let [ours, stock] = [ours, stock].map(|times| percentile(times, 50));
    println!("Pairing, median: {ours:.3} ms, stock {stock:.3} ms, ratio {:.2}", ours / stock);

    let mut kib_per_socket = Vec::new();
    for server in servers {
        kib_per_socket.push(signaling::kib_per_held_socket(&server, HELD_SOCKETS).await?);
    }
    let (ours, stock) = (kib_per_socket[0], kib_per_socket[1]);
    println!(
        "Memory for each of {HELD_SOCKETS} sockets: {ours:.1} KiB, stock {stock:.1} KiB, ratio {:.2}",
        ours / stock
    );

    let (server, started_at) = (start_ours().await?, Instant::now());
    let relayed = relay::delays(relay::refereed_pairs(&server, RELAYED_MATCHES).await?).await?;
    let load = server.cpu_time()?.div_duration_f64(started_at.elapsed());
    let direct = relay::delays(relay::direct_pairs(RELAYED_MATCHES).await?).await?;
    let [relayed, direct] = [relayed, direct].map(|delays| percentile(delays, 99));
    println!(
        "{RELAYED_MATCHES} relayed and refereed matches, 99th percentile: {relayed:.2} ms, with no server {direct:.2} ms, added {:.2} ms, on {:.0}% of a core",
        relayed - direct,
        100.0 * load
    );

    let sizes = signaling::kib_during_churn(&start_ours().await?, CHURNED_ROOMS).await?;
    let growth = sizes[sizes.len() - 1] / sizes[0];
    println!(
        "KiB after each tenth of {CHURNED_ROOMS} rooms: {sizes:?}, last over first {growth:.3}"
    );
    Ok(())
}

/// In milliseconds.
fn percentile(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort_unstable();
    times[times.len() * percent / 100].as_secs_f64() * 1000.0
}
