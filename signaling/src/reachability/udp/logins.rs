//! TURN logins. Each is computed from a secret, so none has to be stored.

use std::{
    net::SocketAddr,
    time::{Duration, SystemTime},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use clash_shared::room::{RoomCode, TurnLogin};
use hmac::{Hmac, Mac};
use sha1::Sha1;
use uuid::Uuid;

use crate::{
    config::IceConfig,
    rooms::{registry::RoomKey, room::ClientInfo},
};

/// A login for another TURN server is issued when a player joins a room, and must last for every match
/// of their stay. A shorter life would protect little, as anyone can join a room for a new one.
const EXTERNAL_LIFETIME: Duration = Duration::from_secs(24 * 3600);

/// A client of the built-in TURN server. Its login is good for as long as it has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnUser {
    pub room: RoomKey,
    pub id: u128,
}

impl TurnUser {
    pub fn from_username(username: &str) -> Option<Self> {
        let (room, id) = username.split_once('-')?;
        let number = |digits| u128::from_str_radix(digits, 16).ok();
        Some(Self { room: RoomKey(number(room)?), id: number(id)? })
    }

    fn username(self) -> String {
        format!("{:x}-{:x}", self.room.0, self.id)
    }
}

enum TurnServer {
    None,
    BuiltIn,
    /// One that checks logins against this secret, as coturn's `use-auth-secret` does.
    External(String),
}

pub struct Logins {
    /// Made afresh at each start, and never sent anywhere.
    own_secret: Uuid,
    server: TurnServer,
}

impl Logins {
    pub fn new(ice: &IceConfig) -> Self {
        let server = match &ice.turn_secret {
            Some(secret) => TurnServer::External(secret.clone()),
            None if ice.has_built_in_turn() => TurnServer::BuiltIn,
            None => TurnServer::None,
        };
        Self { own_secret: Uuid::new_v4(), server }
    }

    pub fn room_key(&self, code: &RoomCode) -> RoomKey {
        RoomKey(self.keyed_hash(&format!("room {code}")))
    }

    /// It stays the same when a page reconnects, so that a path through TURN outlasts the socket.
    pub fn turn_id(&self, client: &ClientInfo) -> u128 {
        match (&client.token, &client.page_id) {
            (Some(token), Some(page)) => self.keyed_hash(&format!("client {token:?} {page:?}")),
            _ => Uuid::new_v4().as_u128(),
        }
    }

    pub fn login_for(&self, user: TurnUser) -> Option<TurnLogin> {
        match &self.server {
            TurnServer::None => None,
            TurnServer::BuiltIn => Some(self.built_in_login(user)),
            TurnServer::External(secret) => Some(external_login(secret)),
        }
    }

    pub(super) fn built_in_login(&self, user: TurnUser) -> TurnLogin {
        let username = user.username();
        let credential = format!("{:x}", self.keyed_hash(&format!("password {username}")));
        TurnLogin { username, credential }
    }

    /// Only a client that really receives at `address` can learn this. Asking for it keeps anyone
    /// from having packets sent to an address that they have forged.
    pub(super) fn nonce(&self, address: SocketAddr) -> String {
        format!("{:016x}", self.keyed_hash(&format!("nonce {address}")) as u64)
    }

    fn keyed_hash(&self, text: &str) -> u128 {
        let digest = hmac_sha1(self.own_secret.as_bytes(), text);
        u128::from_be_bytes(*digest.first_chunk().expect("SHA-1 gives 20 bytes"))
    }
}

fn external_login(secret: &str) -> TurnLogin {
    let expiry = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + EXTERNAL_LIFETIME;
    // Each login has a unique name, so that coturn's per-user quota applies to each player
    // separately.
    let username = format!("{}:{}", expiry.as_secs(), Uuid::new_v4().simple());
    let credential = STANDARD.encode(hmac_sha1(secret.as_bytes(), &username));
    TurnLogin { username, credential }
}

fn hmac_sha1(key: &[u8], text: &str) -> [u8; 20] {
    let hmac = Hmac::<Sha1>::new_from_slice(key).expect("HMAC takes any length of key");
    hmac.chain_update(text).finalize().into_bytes().into()
}
