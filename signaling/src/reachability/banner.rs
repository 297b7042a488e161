//! What the server tells its operator on standard output.

use std::io::{self, IsTerminal, Write};

use clash_shared::room::RoomCode;
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

use super::{Addresses, share::ShareFailure};
use crate::random_bits;

pub struct Banner {
    /// The room that the printed links lead to. Like any other, it opens when somebody enters it.
    room: RoomCode,
    /// Plain HTTP is not served with `--domain`, and the certificate fits no other address.
    is_https: bool,
}

impl Banner {
    pub fn new(is_https: bool) -> Self {
        Self { room: RoomCode::from_random(random_bits()), is_https }
    }

    pub fn print_addresses(&self, addresses: &Addresses) {
        let mut text = "Clash Circuit is served at".to_owned();
        if !self.is_https {
            text += &format!("\n  local:  {}", addresses.local_url());
            text.extend(addresses.lan_urls().iter().map(|url| format!("\n  LAN:    {url}")));
        }
        text.extend(addresses.public_url().map(|url| format!("\n  public: {url}")));
        print(&text);
    }

    /// For somebody who is watching the server start without `--share`, perhaps after a double click.
    pub fn print_first_invitation(&self, addresses: &Addresses) {
        if !io::stdout().is_terminal() {
            return;
        }
        if let Some(url) = addresses.public_url() {
            self.print_invitation("a friend", &url, addresses);
        } else if let Some(url) = addresses.lan_urls().into_iter().next() {
            self.print_invitation("a friend on this network", &url, addresses);
            print("For a friend anywhere else, start again with --share. To stop, press Ctrl-C.");
        }
    }

    pub fn print_sharing(&self, failure: Option<&ShareFailure>, addresses: &Addresses) {
        if let Some(failure) = failure {
            print(&format!(
                "\nFriends outside this network cannot join, unless the ports are forwarded already.\n{failure}\n\
            If you leave the server running, it tries again every 30 seconds."
            ));
        } else if let Some(url) = addresses.public_url() {
            self.print_invitation("a friend anywhere", &url, addresses);
        }
    }

    fn print_invitation(&self, whom: &str, url: &str, addresses: &Addresses) {
        let link = format!("{url}?room={}", self.room);
        // Many routers do not let a machine inside reach their public address.
        let own_url = if self.is_https { url.into() } else { addresses.local_url() };
        let when = if self.is_https { ", once there is a certificate" } else { "" };
        let qr_code = qr_code(&link).unwrap_or_default();
        print(&format!(
            "\n{qr_code}\n\nSend this to {whom}{when}:\n  {link}\nand meet them at:\n  {own_url}?room={}\nEach start of the server prints a new room. An earlier link works only if it begins with {url} too.",
            self.room
        ));
    }
}

/// A name from `--domain` or `--public-url` can follow the router to a new address. A bare one cannot.
pub fn print_address_change(addresses: &Addresses) {
    print(if addresses.given_url.is_some() {
        "\nThe router has a new public address. Links work again once the name in them points at it."
    } else {
        "\nThe router has a new public address, so the links that you sent no longer work.\n\
        Browsers take the new one for another site: see \"When the address changes\" in hosting.md."
    });
}

/// Most terminals draw light text on dark, so the text is what makes the code's light squares.
fn qr_code(link: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    Some(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}

/// Ignores errors, so that a closed pipe, as after `head`, does not stop the server.
pub fn print(text: &str) {
    // One write, so that a program that reads the output never sees half of a list.
    io::stdout().write_all(format!("{text}\n").as_bytes()).ok();
}
