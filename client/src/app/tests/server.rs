//! The real server, in the test's own process and on loopback, and bare sockets to fill its rooms with.

use std::{
    pin::pin,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

use clap::Parser;
use futures_channel::{mpsc, oneshot};
use futures_util::{FutureExt, StreamExt, future};
use serde_json::{Map, Value, json};
use tempfile::TempDir;

use crate::platform::{SocketMessage, socket};

/// The code of the room that a test uses.
const CODE: &str = "NIGHT";

/// It stops when it is dropped.
pub struct Server {
    pub url: String,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    data: TempDir,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let url = "http://127.0.0.1:0/".into();
        let mut server = Self { url, running: None, data: TempDir::new().unwrap() };
        server.restart(flags);
        server
    }

    /// Starts it again on the same port, with the rooms that it had saved.
    pub fn restart(&mut self, flags: &[&str]) {
        self.stop();
        let (listen, data) = (self.url["http://".len()..].trim_end_matches('/'), self.data.path());
        let own = ["clash-signaling", "--listen", listen, "--data", data.to_str().unwrap()];
        let config = clash_signaling::Cli::parse_from(own.iter().chain(flags)).config;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let server = runtime.block_on(async { clash_signaling::Server::bind(config) }).unwrap();
        self.url = format!("http://{}/", server.addresses().listen);
        let (stop, stopped) = oneshot::channel();
        let serve = move || runtime.block_on(server.run(stopped.map(drop))).unwrap();
        self.running = Some((stop, thread::spawn(serve)));
    }

    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            assert!(thread.join().is_ok() || thread::panicking(), "the server failed");
        }
    }

    /// An invitation to the test's room.
    pub fn room(&self) -> String {
        format!("{}?room={CODE}", self.url)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A bare socket that queues for a seat, and remembers the latest message of each kind.
pub struct Visitor {
    outgoing: mpsc::UnboundedSender<SocketMessage>,
    heard: Arc<Mutex<Map<String, Value>>>,
    _task: smol::Task<()>,
}

impl Visitor {
    /// Returns once the room has taken it in, so visitors queue in the order that they enter.
    pub fn enter(invitation: &str, name: &str) -> Self {
        let (place, key) = (invitation.replacen("http", "ws", 1), hex::encode(name));
        let query = format!("protocol=2&key={key}&token={key}&intent=Queue&public_key={:064}", 0);
        let url = format!("{}?{query}", place.replace("?room=", "ws/"));
        let (sink, stream) = smol::block_on(socket::connect(&url)).unwrap();
        let (outgoing, queued) = mpsc::unbounded();
        let (mut entered, mut has_entered) = mpsc::channel(0);
        let heard = Arc::<Mutex<Map<String, Value>>>::default();
        let kept = heard.clone();
        let listening = stream.for_each(move |message| {
            if let SocketMessage::Text(text) = message {
                let mut kept = kept.lock().unwrap();
                kept.extend(serde_json::from_str::<Map<_, _>>(&text).unwrap_or_default());
                if kept.contains_key("Roster") {
                    entered.try_send(()).ok();
                }
            }
            future::ready(())
        });
        let task = smol::spawn(async {
            future::select(pin!(listening), pin!(queued.map(Ok).forward(sink))).await;
        });
        let visitor = Self { outgoing, heard, _task: task };
        visitor.say(&json!({ "Pick": { "fighter": "ninja", "name": name } }));
        smol::block_on(has_entered.next()).expect("the room turned the visitor away");
        visitor
    }

    pub fn say(&self, message: &Value) {
        self.outgoing.unbounded_send(SocketMessage::json(message)).unwrap();
    }

    /// Null until one has come.
    pub fn latest(&self, kind: &str) -> Value {
        self.heard.lock().unwrap().get(kind).cloned().unwrap_or_default()
    }
}
