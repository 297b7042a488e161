//! A STUN server. It tells players their public address, so that they need no third party's server.

use std::net::SocketAddr;

use rtc_stun::{
    message::{BINDING_REQUEST, BINDING_SUCCESS, Message},
    xoraddr::XorMappedAddress,
};
use tokio::net::UdpSocket;

/// A binding request is tens of bytes. A longer datagram is cut short, and then fails to decode.
const MAX_REQUEST_BYTES: usize = 512;

pub async fn serve_forever(socket: UdpSocket) {
    let mut buffer = [0; MAX_REQUEST_BYTES];
    loop {
        // An error on a UDP socket concerns one earlier datagram, and the sender will ask again.
        if let Ok((length, sender)) = socket.recv_from(&mut buffer).await
            && let Some(answer) = answer(&buffer[..length], sender)
        {
            socket.send_to(&answer, sender).await.ok();
        }
    }
}

fn answer(datagram: &[u8], sender: SocketAddr) -> Option<Vec<u8>> {
    let mut request = Message::new();
    request.unmarshal_binary(datagram).ok()?;
    if request.typ != BINDING_REQUEST {
        return None;
    }
    let seen_as = XorMappedAddress { ip: sender.ip().to_canonical(), port: sender.port() };
    let mut reply = Message::new();
    reply
        .build(&[Box::new(request.transaction_id), Box::new(BINDING_SUCCESS), Box::new(seen_as)])
        .ok()?;
    Some(reply.raw)
}
