use std::net::UdpSocket;

use rtc_stun::{
    message::{BINDING_REQUEST, Getter, Message, TransactionId},
    xoraddr::XorMappedAddress,
};
use serde_json::json;

use crate::harness::{PATIENCE, Server, command};

#[test]
fn a_bad_flag_or_a_taken_port_is_one_line() {
    let server = Server::start(&[]);
    for (flags, cause) in [
        (["--listen", &server.address], "cannot listen on 127.0.0.1"),
        (["--listen", "everywhere"], "--listen"),
        (["--public-url", "clash.example"], "http:// or https://"),
        (["--web", "no-such-folder"], "no-such-folder: there is no such folder"),
        (["--max-per-ip", "many"], "--max-per-ip"),
    ] {
        let output = command().args(flags).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success());
        assert!(error.contains(cause) && error.lines().count() == 1, "{error}");
    }
}

#[test]
fn stun_answers_on_the_same_port_and_is_the_only_ice_server() {
    let server = Server::start(&[]);
    let ice_urls = &server.player("ROOM").expect("Welcome")["ice_urls"];
    assert_eq!(*ice_urls, json!([format!("stun:{}", server.address)]));

    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut request = Message::new();
    request.build(&[Box::new(TransactionId([7; 12])), Box::new(BINDING_REQUEST)]).unwrap();
    socket.send_to(b"not STUN", &server.address).unwrap();
    socket.send_to(&request.raw, &server.address).unwrap();

    let (mut buffer, mut reply, mut seen) = ([0; 512], Message::new(), XorMappedAddress::default());
    let length = socket.recv(&mut buffer).unwrap();
    reply.unmarshal_binary(&buffer[..length]).unwrap();
    seen.get_from(&reply).unwrap();
    assert_eq!(reply.transaction_id, request.transaction_id);
    assert_eq!(socket.local_addr().unwrap(), std::net::SocketAddr::new(seen.ip, seen.port));
}

#[test]
fn flags_are_also_variables() {
    let server = Server::spawn(
        command().env("CLASH_NO_STUN", "1").env("CLASH_PUBLIC_URL", "https://clash.example"),
    );
    let welcome = server.player("ROOM").expect("Welcome");
    assert_eq!(welcome["ice_urls"], json!([]));
    assert_eq!(welcome["public_url"], "https://clash.example/");
}

#[test]
fn one_address_holds_only_so_many_sockets_and_the_server_only_so_many_rooms() {
    for (flags, refusal) in
        [(["--max-per-ip", "2"], "TooManyConnections"), (["--max-rooms", "2"], "ServerFull")]
    {
        let server = Server::start(&flags);
        let mut held = ["ROOM1", "ROOM2"].map(|code| server.player(code));
        held.iter_mut().for_each(|player| drop(player.expect("Welcome")));
        assert_eq!(server.player("ROOM3").expect("Refused"), refusal);
    }
}

#[test]
fn a_limit_of_zero_is_no_limit() {
    let server = Server::start(&["--max-per-ip", "0"]);
    let mut held: Vec<_> = (0..150).map(|number| server.player(&format!("ROOM{number}"))).collect();
    held.iter_mut().for_each(|player| drop(player.expect("Welcome")));
    assert_eq!(server.metric("clash_rooms"), 150);
}
