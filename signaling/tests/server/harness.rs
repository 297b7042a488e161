use std::{
    io::{BufRead, BufReader},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

/// Only a hung test ever waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    pub address: String,
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clash-signaling"));
    command.env_clear().env("CLASH_LISTEN", "127.0.0.1:0").env("CLASH_LOG_LEVEL", "warn");
    command
}

#[track_caller]
pub fn wait_until(mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !done() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(command().args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines =
            BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| Some(line.split_once("http://")?.1.replace('/', "")));
        Self { address: address.expect("it prints its address"), process }
    }

    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> ureq::http::Response<String> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build();
        let mut request = config.new_agent().get(format!("http://{}{path}", self.address));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        request.call().unwrap().map(|mut body| body.read_to_string().unwrap())
    }

    pub fn metric(&self, name: &str) -> u64 {
        let metrics = self.get("/metrics", &[]).into_body();
        metrics.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }

    pub fn connect_room(&self, code_and_query: &str) -> Client {
        self.connect_path(&format!("/ws/{code_and_query}"))
    }

    pub fn connect_path(&self, path: &str) -> Client {
        self.connect_with_headers(path, &[])
    }

    pub fn connect_with_headers(&self, path: &str, headers: &[(&str, &str)]) -> Client {
        let url = format!("ws://{}{path}", self.address).parse().unwrap();
        let request =
            headers.iter().fold(ClientRequestBuilder::new(url), |request, &(name, value)| {
                request.with_header(name, value)
            });
        Client(tungstenite::client(request, self.connect_tcp()).unwrap().0)
    }

    pub fn connect_tcp(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream
    }

    /// Connects as the game does.
    pub fn connect_player(&self, code: &str) -> Client {
        self.connect_room(&format!("{code}?protocol={}", clash_shared::room::PROTOCOL_VERSION))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub struct Client(pub WebSocket<TcpStream>);

impl Client {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    pub fn next_json(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    /// Skips to the next message of this kind, and returns its contents.
    pub fn expect(&mut self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.next_json())
            .find_map(|message| message.get(kind).cloned())
            .unwrap()
    }

    /// Skips to the next lobby that passes `test`.
    pub fn lobby_where(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.expect("Lobby")).find(test).unwrap()
    }

    pub fn next_relayed_frame(&mut self) -> Vec<u8> {
        loop {
            if let Message::Binary(frame) = self.0.read().unwrap() {
                return frame.into();
            }
        }
    }

    pub fn close_reason(&mut self) -> String {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.unwrap().reason.to_string();
            }
        }
    }
}
