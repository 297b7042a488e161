//! A UDP socket that answers from the address that was asked.
//!
//! Left to itself, a machine with several addresses sends from whichever its routes prefer. A browser
//! discards an answer from another address than the one it asked, and so does a home's router.

use std::{
    io::{self, IoSliceMut},
    net::{IpAddr, SocketAddr},
};

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use tokio::{io::Interest, net::UdpSocket};

/// Linux may join a sender's datagrams into one read, of up to this length.
pub const BUFFER_BYTES: usize = 1 << 16;

/// The two ends of a client's traffic with the port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flow {
    pub client: SocketAddr,
    /// Which of this machine's addresses the client sends to, on a system that tells.
    pub server_ip: Option<IpAddr>,
}

pub struct UdpPort {
    socket: UdpSocket,
    /// `None` where the system cannot tell a datagram's destination, as under Wine. The routes then
    /// choose the source, which is right on a machine with one address.
    packet_info: Option<UdpSocketState>,
}

impl UdpPort {
    pub fn new(socket: std::net::UdpSocket) -> io::Result<Self> {
        let packet_info = UdpSocketState::new((&socket).into()).ok();
        Ok(Self { socket: UdpSocket::from_std(socket)?, packet_info })
    }

    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Waits for one or more datagrams of the same flow.
    pub(super) async fn receive<'a>(
        &self,
        buffer: &'a mut [u8],
    ) -> io::Result<(Flow, impl Iterator<Item = &'a [u8]>)> {
        let mut received = [RecvMeta::default()];
        if let Some(packet_info) = &self.packet_info {
            let mut buffers = [IoSliceMut::new(buffer)];
            let receive = || packet_info.recv((&self.socket).into(), &mut buffers, &mut received);
            self.socket.async_io(Interest::READABLE, receive).await?;
        } else {
            let [plain] = &mut received;
            (plain.len, plain.addr) = self.socket.recv_from(buffer).await?;
            plain.stride = plain.len;
        }
        let [RecvMeta { addr, dst_ip, len, stride, .. }] = received;
        Ok((Flow { client: addr, server_ip: dst_ip }, buffer[..len].chunks(stride.max(1))))
    }

    pub(super) async fn send(&self, to: Flow, datagram: &[u8]) -> io::Result<()> {
        let Some(packet_info) = &self.packet_info else {
            return self.socket.send_to(datagram, to.client).await.map(drop);
        };
        self.socket.async_io(Interest::WRITABLE, || self.try_send(packet_info, to, datagram)).await
    }

    fn try_send(&self, packet_info: &UdpSocketState, to: Flow, datagram: &[u8]) -> io::Result<()> {
        #[cfg(target_os = "macos")]
        if let (SocketAddr::V4(client), Some(IpAddr::V4(source))) = (to.client, to.server_ip) {
            return self.try_send_with_packet_info(client, source, datagram);
        }
        let transmit = Transmit {
            destination: to.client,
            src_ip: to.server_ip,
            contents: datagram,
            ecn: None,
            segment_size: None,
        };
        packet_info.try_send((&self.socket).into(), &transmit)
    }

    /// `quinn-udp` names an IPv4 source as FreeBSD wants it, which macOS ignores.
    #[cfg(target_os = "macos")]
    fn try_send_with_packet_info(
        &self,
        client: std::net::SocketAddrV4,
        source: std::net::Ipv4Addr,
        datagram: &[u8],
    ) -> io::Result<()> {
        use std::os::fd::AsRawFd;

        use nix::{
            libc::{in_addr, in_pktinfo},
            sys::socket::{ControlMessage, MsgFlags, SockaddrIn, sendmsg},
        };

        let info = in_pktinfo {
            ipi_ifindex: 0,
            ipi_spec_dst: in_addr { s_addr: u32::from_ne_bytes(source.octets()) },
            ipi_addr: in_addr { s_addr: 0 },
        };
        sendmsg(
            self.socket.as_raw_fd(),
            &[io::IoSlice::new(datagram)],
            &[ControlMessage::Ipv4PacketInfo(&info)],
            MsgFlags::empty(),
            Some(&SockaddrIn::from(client)),
        )?;
        Ok(())
    }
}
