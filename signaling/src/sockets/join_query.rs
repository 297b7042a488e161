//! The query string with which a socket joins a room or quick match.

use clash_shared::{
    referee::PublicKey,
    room::{Intent, PROTOCOL_VERSION, Refusal},
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::rooms::room::ClientInfo;

const MAX_VALUE_BYTES: usize = 64;

/// The names of the fields are part of the protocol.
#[derive(Deserialize)]
pub struct JoinQuery {
    protocol: Option<String>,
    version: Option<String>,
    token: Option<String>,
    page: Option<String>,
    key: Option<String>,
    takeover: Option<String>,
    public_key: Option<String>,
    intent: Option<String>,
    knock: Option<String>,
    bot: Option<String>,
}

impl JoinQuery {
    /// A plain matchbox client names no protocol.
    pub fn is_plain_matchbox(&self) -> bool {
        self.protocol.is_none()
    }

    pub fn into_client_info(self, referees_version: &str) -> Result<ClientInfo, Refusal> {
        let Self { protocol, version, token, page, key, .. } = self;
        if protocol.and_then(|protocol| protocol.parse().ok()) != Some(PROTOCOL_VERSION)
            || version.is_some_and(|version| version != referees_version)
        {
            return Err(Refusal::WrongVersion);
        }
        let is_too_long = |value: &String| value.len() > MAX_VALUE_BYTES;
        if [&token, &page, &key].into_iter().flatten().any(is_too_long)
            || key.as_deref() == Some("")
        {
            return Err(Refusal::BadMessage);
        }
        Ok(ClientInfo {
            token: token.filter(|token| !token.is_empty()),
            page_id: page,
            player_key: key,
            takes_over: self.takeover.as_deref() == Some("1"),
            public_key: self.public_key.map(parse::<PublicKey>).transpose()?,
            intent: self.intent.map(parse::<Intent>).transpose()?.unwrap_or_default(),
            knock: self.knock.map(Into::into),
            is_bot: self.bot.as_deref() == Some("1"),
            turn_id: 0,
        })
    }
}

/// A value is spelled as it is in a message, without the quotes.
fn parse<T: DeserializeOwned>(text: String) -> Result<T, Refusal> {
    serde_json::from_value(text.into()).or(Err(Refusal::BadMessage))
}
