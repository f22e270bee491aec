//! The link that other devices open, and its QR code.

use std::net::{IpAddr, SocketAddr};

use qrcode::{Color, QrCode, render::unicode::Dense1x2};

/// Far longer than any room's link, and quick to encode.
const LONGEST_LINK: usize = 300;

/// The links by which the home network reaches `listening`, likeliest first. None for loopback.
pub fn for_other_devices(listening: SocketAddr) -> std::io::Result<Vec<String>> {
    let mut addresses = vec![listening.ip()];
    if listening.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs()?.into_iter().filter(|it| !it.is_link_local());
        addresses =
            interfaces.map(|it| it.ip()).filter(|ip| ip.is_ipv4() || listening.is_ipv6()).collect();
    }
    addresses.retain(|address| !address.is_loopback());
    addresses.sort_by_key(|address| match address {
        // Containers and VPNs mostly take the other private ranges.
        IpAddr::V4(v4) if v4.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(v4) if v4.octets()[0] == 10 => 1,
        IpAddr::V4(_) => 2,
        IpAddr::V6(_) => 3,
    });
    Ok(addresses.into_iter().map(|ip| of(SocketAddr::new(ip, listening.port()))).collect())
}

pub fn of(address: SocketAddr) -> String {
    format!("http://{address}/")
}

/// Light on dark, as most terminals are.
pub fn qr_for_a_terminal(link: &str) -> anyhow::Result<String> {
    let code = QrCode::new(link)?;
    Ok(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}

/// A `#` for each dark module. None for a link that is too long.
pub fn qr_rows(link: &str) -> Vec<String> {
    let code = (link.len() <= LONGEST_LINK).then(|| QrCode::new(link).ok()).flatten();
    let Some(code) = code else { return Vec::new() };
    let mark = |&module: &Color| module.select('#', ' ');
    code.to_colors().chunks(code.width()).map(|row| row.iter().map(mark).collect()).collect()
}
