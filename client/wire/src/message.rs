//! A copy of GGRS's message type. The fields of the original are private, so we inspect a message
//! by serializing it and reading it back as this type, which has the same layout.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// Chosen by the sender for the whole session.
    pub magic: u16,
    pub body: MessageBody,
}

/// The variants and their fields must stay in the same order as GGRS's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MessageBody {
    SyncRequest(u32),
    SyncReply(u32),
    Inputs(Inputs),
    Ack(i32),
    QualityReport { frame_advantage: i16, clock_ms: u128 },
    QualityReply { clock_ms: u128 },
    Checksum { checksum: u128, frame: i32 },
    KeepAlive,
}

/// All of the sender's inputs that have not been acknowledged yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub players: Vec<ConnectionStatus>,
    pub disconnect_requested: bool,
    pub first_frame: i32,
    pub ack_frame: i32,
    /// Run-length encoded.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConnectionStatus {
    pub disconnected: bool,
    pub last_frame: i32,
}

impl From<&ggrs::Message> for Message {
    fn from(message: &ggrs::Message) -> Self {
        transcode(message).expect("the tests show that the two have one shape")
    }
}

impl Message {
    pub(crate) fn to_ggrs(&self) -> Option<ggrs::Message> {
        transcode(self)
    }
}

fn transcode<T: DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_allocvec(value).ok()?).ok()
}
