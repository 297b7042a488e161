//! A TURN client that sends whatever a test asks it to.

use std::net::{SocketAddr, UdpSocket};

use rtc_stun::{
    attributes::{ATTR_NONCE, ATTR_REALM, ATTR_USERNAME},
    crypto::default_provider,
    error_code::ErrorCodeAttribute,
    integrity::MessageIntegrity,
    message::{
        CLASS_INDICATION, CLASS_REQUEST, Getter, METHOD_ALLOCATE, METHOD_CHANNEL_BIND, METHOD_SEND,
        Message, MessageClass, MessageType, Method, Setter, TransactionId,
    },
};
use rtc_turn::proto::{
    PROTO_UDP, chandata::ChannelData, channum::ChannelNumber, data::Data, peeraddr::PeerAddress,
    relayaddr::RelayedAddress, reqtrans::RequestedTransport,
};

use crate::harness::{Client, Server, TIMEOUT};

pub const CHANNEL: u16 = 0x4000;

pub struct TurnClient {
    pub room: Client,
    pub socket: UdpSocket,
    pub username: String,
    pub password: String,
    pub nonce: Vec<u8>,
}

pub fn udp_socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket
}

pub fn peer(address: SocketAddr) -> PeerAddress {
    PeerAddress { ip: address.ip(), port: address.port() }
}

pub fn get<T: Getter + Default>(message: &Message) -> Option<T> {
    let mut value = T::default();
    value.get_from(message).ok().map(|()| value)
}

pub fn message(method: Method, class: MessageClass, attributes: &[&dyn Setter]) -> Message {
    let mut message = Message::new();
    message
        .build(&[Box::new(TransactionId::new()), Box::new(MessageType::new(method, class))])
        .unwrap();
    attributes.iter().for_each(|attribute| attribute.add_to(&mut message).unwrap());
    message
}

impl TurnClient {
    /// Joins a room, and learns the nonce as any client does, from a first request that is refused.
    pub fn join(server: &Server, code_and_query: &str) -> Self {
        let mut room = server.connect_room(code_and_query);
        let login = &room.expect("Welcome")["turn_login"];
        let [username, password] =
            ["username", "credential"].map(|key| login[key].as_str().unwrap().into());
        let mut client = Self { room, socket: udp_socket(), username, password, nonce: Vec::new() };
        client.socket.connect(&server.address).unwrap();
        client.socket.send(&message(METHOD_ALLOCATE, CLASS_REQUEST, &[]).raw).unwrap();
        client.nonce = client.receive_message().get(ATTR_NONCE).unwrap();
        client
    }

    pub fn signed(&self, method: Method, attributes: &[&dyn Setter]) -> Message {
        let mut request = message(method, CLASS_REQUEST, attributes);
        request.add(ATTR_USERNAME, self.username.as_bytes());
        request.add(ATTR_REALM, b"clash");
        request.add(ATTR_NONCE, &self.nonce);
        let (name, password, provider) =
            (self.username.clone(), self.password.clone(), default_provider().unwrap());
        MessageIntegrity::new_long_term_integrity_with_provider(
            name,
            "clash".into(),
            password,
            provider.crypto(),
        )
        .and_then(|signature| signature.add_to(&mut request))
        .unwrap();
        request
    }

    /// Gives the answer or its error code, and fails if a relayed packet comes first.
    pub fn request(&self, method: Method, attributes: &[&dyn Setter]) -> Result<Message, u16> {
        let request = self.signed(method, attributes);
        self.socket.send(&request.raw).unwrap();
        let answer = self.receive_message();
        assert_eq!(answer.transaction_id, request.transaction_id, "something else was received");
        get::<ErrorCodeAttribute>(&answer).map_or(Ok(answer), |error| Err(error.code.0))
    }

    pub fn allocate(&self) -> Result<SocketAddr, u16> {
        let answer =
            self.request(METHOD_ALLOCATE, &[&RequestedTransport { protocol: PROTO_UDP }])?;
        let RelayedAddress { ip, port } = get(&answer).unwrap();
        Ok((ip, port).into())
    }

    pub fn bind_channel(&self, to: SocketAddr) -> Result<(), u16> {
        self.request(METHOD_CHANNEL_BIND, &[&ChannelNumber(CHANNEL), &peer(to)]).map(drop)
    }

    pub fn send_to(&self, to: SocketAddr, data: &[u8]) {
        let indication = message(METHOD_SEND, CLASS_INDICATION, &[&peer(to), &Data(data.into())]);
        self.socket.send(&indication.raw).unwrap();
    }

    pub fn send_on_channel(&self, data: &[u8]) {
        let mut packet =
            ChannelData { data: data.into(), number: ChannelNumber(CHANNEL), raw: Vec::new() };
        packet.encode();
        self.socket.send(&packet.raw).unwrap();
    }

    pub fn receive(&self) -> Vec<u8> {
        let mut buffer = [0; 2048];
        let length = self.socket.recv(&mut buffer).unwrap();
        buffer[..length].into()
    }

    pub fn receive_message(&self) -> Message {
        let mut message = Message::new();
        message.unmarshal_binary(&self.receive()).unwrap();
        message
    }

    /// The sender and the contents of the next relayed packet.
    pub fn receive_data(&self) -> (SocketAddr, Vec<u8>) {
        let indication = self.receive_message();
        let (PeerAddress { ip, port }, Data(data)) =
            get(&indication).zip(get(&indication)).unwrap();
        ((ip, port).into(), data)
    }

    /// The server handles datagrams in order, so anything relayed earlier would come before this answer.
    pub fn expect_nothing_relayed(&self) {
        self.allocate().ok();
    }
}
