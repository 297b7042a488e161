//! Runs our server or the stock one as a child process, and opens WebSockets to it.

use std::{
    fs,
    net::{SocketAddr, TcpListener},
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, ensure};
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tungstenite::protocol::WebSocketConfig;

pub type Socket = WebSocketStream<TcpStream>;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ours,
    Stock,
}

pub struct Server {
    pub kind: Kind,
    address: SocketAddr,
    process: Child,
    _data: TempDir,
}

impl Server {
    pub async fn start(kind: Kind, program: &str) -> anyhow::Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let (mut command, data) = (Command::new(program), TempDir::new()?);
        command.env("CLASH_DATA", data.path());
        match kind {
            Kind::Ours => command.args(["--max-per-ip", "0", "--log-level", "off", "--listen"]),
            Kind::Stock => command.env("RUST_LOG", "off"),
        };
        let process = command.arg(address.to_string()).stdout(Stdio::null()).spawn()?;
        let mut server = Self { kind, address, process, _data: data };
        while TcpStream::connect(address).await.is_err() {
            ensure!(server.process.try_wait()?.is_none(), "{program} stopped");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(server)
    }

    /// The `query` is sent only to our server, because the stock one would not understand it.
    pub async fn connect(&self, room: usize, query: &str) -> anyhow::Result<Socket> {
        let path = match self.kind {
            Kind::Ours => format!("ws/ROOM{room}{query}"),
            Kind::Stock => format!("ROOM{room}?next=2"),
        };
        connect_websocket(self.address, &path).await
    }

    pub fn cpu_time(&self) -> anyhow::Result<Duration> {
        let mut nanoseconds = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.process.id()))? {
            let schedstat = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += schedstat.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }

    pub fn resident_kib(&self) -> anyhow::Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        Ok(line.context("no VmRSS")?.trim_end_matches("kB").trim().parse()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

pub fn small_buffers() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0))
}

pub async fn connect_websocket(address: SocketAddr, path: &str) -> anyhow::Result<Socket> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(client_async_with_config(format!("ws://{address}/{path}"), stream, small_buffers()).await?.0)
}
