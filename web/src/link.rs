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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_address_that_others_can_reach_is_offered() {
        let links = |address: &str| for_other_devices(address.parse().unwrap()).unwrap();
        assert!(links("127.0.0.1:8373").is_empty());
        assert_eq!(links("192.168.1.5:80"), ["http://192.168.1.5:80/"]);
        let is_usable = |link: &String| !link.contains("0.0.0.0") && !link.contains("//127.");
        assert!(links("0.0.0.0:8373").iter().all(is_usable));
    }

    #[test]
    fn a_qr_code_is_square_with_its_corner_mark_and_a_long_link_has_none() {
        let rows = qr_rows("http://192.168.1.5:8373/#FISH2345");
        assert!(rows[0].starts_with("####### ") && rows.iter().all(|row| row.len() == rows.len()));
        assert!(qr_rows(&"x".repeat(LONGEST_LINK + 1)).is_empty());
    }
}
