//! The query string with which a socket joins a room or quick match.

use clash_shared::{
    referee::PublicKey,
    room::{Intent, Refusal},
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    room::{ClientInfo, Protocol},
    socket::Dialect,
};

const MAX_VALUE_BYTES: usize = 64;

/// The names of the fields are part of the protocol.
#[derive(Deserialize)]
pub struct JoinQuery {
    protocol: Option<String>,
    version: Option<String>,
    token: Option<String>,
    page: Option<String>,
    heartbeat: Option<String>,
    key: Option<String>,
    takeover: Option<String>,
    public_key: Option<String>,
    intent: Option<String>,
}

impl JoinQuery {
    pub fn has_heartbeat(&self) -> bool {
        self.heartbeat.as_deref() == Some("1")
    }

    pub fn dialect(&self) -> Dialect {
        match self.protocol {
            None => Dialect::Matchbox,
            Some(_) => Dialect::Room { has_heartbeat: self.has_heartbeat() },
        }
    }

    /// Returns `None` for a plain matchbox client, which names no protocol.
    pub fn into_client_info(self, referees_version: &str) -> Result<Option<ClientInfo>, Refusal> {
        let Self { protocol: Some(protocol), version, token, page, key, .. } = self else {
            return Ok(None);
        };
        let protocol = match protocol.parse() {
            Ok(1) => Protocol::Reported,
            Ok(2) if version.as_ref().is_none_or(|version| version == referees_version) => {
                Protocol::Refereed
            }
            _ => return Err(Refusal::WrongVersion),
        };
        if [&version, &token, &page]
            .into_iter()
            .flatten()
            .any(|value| value.len() > MAX_VALUE_BYTES)
        {
            return Err(Refusal::BadMessage);
        }
        let token = token.filter(|token| !token.is_empty());
        let game_version = version.unwrap_or_default();
        let info =
            ClientInfo { protocol, game_version, token, page_id: page, ..ClientInfo::default() };
        if protocol == Protocol::Reported {
            return Ok(Some(info));
        }
        if key.as_ref().is_some_and(|key| !(1..=MAX_VALUE_BYTES).contains(&key.len())) {
            return Err(Refusal::BadMessage);
        }
        Ok(Some(ClientInfo {
            game_version: referees_version.into(),
            player_key: key,
            takes_over: self.takeover.as_deref() == Some("1"),
            public_key: self.public_key.map(parse::<PublicKey>).transpose()?,
            intent: self.intent.map(parse::<Intent>).transpose()?.unwrap_or_default(),
            ..info
        }))
    }
}

/// A value is spelled as it is in a message, without the quotes.
fn parse<T: DeserializeOwned>(text: String) -> Result<T, Refusal> {
    serde_json::from_value(text.into()).or(Err(Refusal::BadMessage))
}
