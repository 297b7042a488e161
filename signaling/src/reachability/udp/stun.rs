//! STUN tells players their public address, so that they need no third party's server.

use std::net::SocketAddr;

use rtc_stun::{
    message::{BINDING_SUCCESS, Message, MessageType, Setter, TransactionId},
    xoraddr::XorMappedAddress,
};

pub fn answer(request: &Message, seen_as: SocketAddr) -> Option<Vec<u8>> {
    Some(build(BINDING_SUCCESS, request.transaction_id, &[&mapped_address(seen_as)])?.raw)
}

pub fn mapped_address(address: SocketAddr) -> XorMappedAddress {
    XorMappedAddress { ip: address.ip().to_canonical(), port: address.port() }
}

pub fn build(
    kind: MessageType,
    transaction: TransactionId,
    attributes: &[&dyn Setter],
) -> Option<Message> {
    let mut message = Message::new();
    message.build(&[Box::new(transaction), Box::new(kind)]).ok()?;
    attributes.iter().try_for_each(|attribute| attribute.add_to(&mut message)).ok()?;
    Some(message)
}
