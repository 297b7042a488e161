//! Logins for a TURN server that shares our secret, as coturn's `use-auth-secret` checks them.

use std::time::{Duration, SystemTime};

use base64::{Engine, engine::general_purpose::STANDARD};
use clash_shared::room::TurnLogin;
use hmac::{Hmac, Mac};
use sha1::Sha1;
use uuid::Uuid;

/// A login is issued when a player joins a room, and must still be valid when an opponent arrives.
const LIFETIME: Duration = Duration::from_secs(2 * 3600);

pub fn new_login(secret: &str) -> TurnLogin {
    let expiry = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + LIFETIME;
    // Each login has a unique name, so that coturn's per-user quota applies to each player
    // separately.
    let username = format!("{}:{}", expiry.as_secs(), Uuid::new_v4().simple());
    let key =
        Hmac::<Sha1>::new_from_slice(secret.as_bytes()).expect("HMAC takes any length of key");
    let credential = STANDARD.encode(key.chain_update(&username).finalize().into_bytes());
    TurnLogin { username, credential }
}
