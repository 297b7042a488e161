//! The `clash-signaling` command.

use std::{
    env,
    io::{self, IsTerminal},
    process::ExitCode,
};

use clash_signaling::{
    Cli, Config, Server, Task, backup, hand_over, remove_link, remove_name, start_logging,
};

/// musl's allocator maps and unmaps pages for nearly every connection, which slows pairing by a
/// fifth.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn main() -> ExitCode {
    let code = clash_cli::run(|Cli { task, config }| {
        tokio::runtime::Runtime::new()?.block_on(async {
            let report = match task {
                None => return serve(config).await,
                Some(Task::HandOver { room }) => hand_over(&room, &config).await?,
                Some(Task::Backup { file }) => backup(&file, &config).await?,
                Some(Task::RemoveName { name }) => remove_name(&name, &config).await?,
                Some(Task::RemoveLink { link }) => remove_link(&link, &config).await?,
            };
            println!("{report}");
            Ok(())
        })
    });
    // After a double click, Windows closes the console with the program, before an error could be
    // read.
    let may_be_double_click =
        cfg!(windows) && env::args_os().len() == 1 && io::stdin().is_terminal();
    if code != ExitCode::SUCCESS && may_be_double_click {
        eprintln!("Press Enter to close.");
        io::stdin().read_line(&mut String::new()).ok();
    }
    code
}

async fn serve(config: Config) -> anyhow::Result<()> {
    // Each socket is a file, and many systems start a process with room for only 1,024.
    let max_open_files = rlimit::increase_nofile_limit(u64::MAX).ok();
    let (logging, stop) = (config.logging, stop_signal()?);
    let server = Server::bind(config)?;

    let _flush_on_exit = start_logging(logging);
    let (version, address) = (env!("CARGO_PKG_VERSION"), server.addresses().listen);
    tracing::info!(version, %address, max_open_files, "listening");
    server.run(stop).await
}

/// Installs the signal handlers at once, so that a signal is not missed before the first `await`.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // SIGHUP means that the terminal was closed, so it stops the server. Under `nohup` the output
    // is not a terminal, and the signal stays ignored.
    let mut hangup =
        io::stdout().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut window_closed) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = window_closed.recv() => {}
        }
    })
}
