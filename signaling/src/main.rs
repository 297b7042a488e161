//! The `clash-signaling` command.

use std::{io, process::ExitCode};

use clash_signaling::{Addresses, Config, Server, start_logging};

/// musl's allocator maps and unmaps pages for nearly every connection, which slows pairing by a
/// fifth.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn main() -> ExitCode {
    clash_cli::run(|config: Config| tokio::runtime::Runtime::new()?.block_on(serve(config)))
}

async fn serve(config: Config) -> anyhow::Result<()> {
    // Each socket is a file, and many systems start a process with room for only 1,024.
    let max_open_files = rlimit::increase_nofile_limit(u64::MAX).ok();
    let (logging, stop) = (config.logging, stop_signal()?);
    let server = Server::bind(config).await?;
    println!("{}", banner(server.addresses()));

    let _flush_on_exit = start_logging(logging);
    let (version, address) = (env!("CARGO_PKG_VERSION"), server.addresses().listen);
    tracing::info!(version, %address, max_open_files, "listening");
    // Accepting on a worker thread lets the same thread serve the connection, without waking
    // another.
    Ok(tokio::spawn(server.run(stop)).await?)
}

fn banner(addresses: &Addresses) -> String {
    let mut banner = format!("Clash Circuit is served at\n  local:  {}", addresses.local_url());
    for url in addresses.lan_urls() {
        banner += &format!("\n  LAN:    {url}");
    }
    if let Some(url) = &addresses.public_url {
        banner += &format!("\n  public: {url}");
    }
    banner
}

/// Installs the signal handlers at once, so that a signal is not missed before the first `await`.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
