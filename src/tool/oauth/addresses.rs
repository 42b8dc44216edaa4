//! Which addresses may be reached when an MCP server, and not the file, has named them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Origin, Url};

/// The IPv4 networks that are not reachable across the internet, from IANA's registry, with multicast.
const NOT_PUBLIC: [([u8; 4], u32); 14] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];
/// The endings of names that only a local network resolves.
const LOCAL_ENDINGS: [&str; 4] = [".localhost", ".local", ".internal", ".home.arpa"];

/// What the file has allowed.
#[derive(Clone)]
pub struct Allowed {
    /// Those of the MCP server and of its `issuer`.
    pub origins: Vec<Origin>,
    pub hosts: Vec<Host>,
}

impl Allowed {
    /// The part of the rule that a URL's text decides. A name must then also resolve to public addresses.
    pub fn check(&self, url: &Url) -> Result<(), String> {
        let host = match url.host() {
            Some(host) if matches!(url.scheme(), "http" | "https") => host.to_owned(),
            _ => return Err("an address does not start with https://".into()),
        };
        if !url.username().is_empty() || url.password().is_some() {
            return Err(format!("an address at {host} has a user's name in it"));
        }
        let fault = match &host {
            _ if self.origins.contains(&url.origin()) || self.hosts.contains(&host) => return Ok(()),
            _ if url.scheme() != "https" => "is not reached by HTTPS",
            Host::Domain(name) if !is_local_name(name) => return Ok(()),
            Host::Ipv4(address) if is_public_v4(*address) => return Ok(()),
            Host::Ipv6(address) if is_public_v6(*address) => return Ok(()),
            _ => "is not public",
        };
        Err(refusal(&host.to_string(), fault))
    }

    /// The rest of the rule, for what a name has resolved to.
    pub fn check_resolved(
        &self,
        name: &str,
        addresses: impl IntoIterator<Item = IpAddr>,
    ) -> Result<(), String> {
        let of_origins = self.origins.iter().filter_map(|origin| match origin {
            Origin::Tuple(_, host, _) => Some(host),
            Origin::Opaque(_) => None,
        });
        let is_allowed =
            of_origins.chain(&self.hosts).any(|host| matches!(host, Host::Domain(it) if it == name));
        let is_public = |address| match address {
            IpAddr::V4(address) => is_public_v4(address),
            IpAddr::V6(address) => is_public_v6(address),
        };
        if is_allowed || addresses.into_iter().all(is_public) {
            Ok(())
        } else {
            Err(refusal(name, "is not public"))
        }
    }
}

fn refusal(host: &str, fault: &str) -> String {
    format!("{host} {fault}; if it is to be trusted, add it to the MCP server's `oauth_hosts`")
}

fn is_local_name(name: &str) -> bool {
    let name = name.trim_end_matches('.');
    !name.contains('.') || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_in = |(network, bits): &([u8; 4], u32)| {
        (address.to_bits() ^ u32::from_be_bytes(*network)) >> (32 - bits) == 0
    };
    !NOT_PUBLIC.iter().any(is_in)
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // NAT64 leads to the IPv4 address in its last bits.
        [0x64, 0xff9b, 0, 0, 0, 0, ..] => is_public_v4(Ipv4Addr::from_bits(address.to_bits() as u32)),
        // Tunnels, and the blocks for documentation.
        [0x2001, ..0x200 | 0xdb8, ..] | [0x2002, ..] | [0x3fff, ..0x1000, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed() -> Allowed {
        let origin = Url::parse("http://tools.corp.example:8000/mcp").unwrap().origin();
        Allowed {
            origins: vec![origin],
            hosts: ["idp.internal", "10.0.0.7"].map(|it| Host::parse(it).unwrap()).into(),
        }
    }

    #[test]
    fn an_address_must_be_https_and_public_unless_the_file_allows_it() {
        let passes = |url: &str| allowed().check(&Url::parse(url).unwrap()).is_ok();
        for url in [
            "https://login.example.com/token",
            "https://login.example.com:8443",
            "https://93.184.216.34",
            "https://[2606:2800:220:1::1]",
            "https://[64:ff9b::5db8:d822]",
            "http://tools.corp.example:8000/.well-known/oauth-protected-resource",
            "http://IDP.internal:8080/token",
            "http://10.0.0.7",
        ] {
            assert!(passes(url), "{url}");
        }
        for url in [
            "http://login.example.com",
            "http://tools.corp.example:9000",
            "https://user@login.example.com",
            "javascript:alert(1)",
            "ftp://idp.internal",
            "https://localhost",
            "https://localhost.",
            "https://app.localhost",
            "https://vault",
            "https://other.internal",
            "https://127.0.0.1",
            "https://2130706433",
            "https://0x7f.1",
            "https://0.0.0.0",
            "https://10.0.0.8",
            "https://172.31.255.255",
            "https://192.168.1.1",
            "https://169.254.169.254",
            "https://100.100.100.200",
            "https://255.255.255.255",
            "https://[::1]",
            "https://[::ffff:10.0.0.1]",
            "https://[64:ff9b::a00:1]",
            "https://[2002:a00:1::]",
            "https://[fd00:ec2::254]",
            "https://[fe80::1]",
        ] {
            assert!(!passes(url), "{url}");
        }
    }

    #[test]
    fn a_name_must_resolve_to_public_addresses_only() {
        let passes = |name, addresses: &[&str]| {
            allowed().check_resolved(name, addresses.iter().map(|it| it.parse().unwrap())).is_ok()
        };
        assert!(passes("login.example.com", &["93.184.216.34", "2606:2800:220:1::1"]));
        assert!(!passes("login.example.com", &["93.184.216.34", "10.0.0.1"]));
        assert!(passes("idp.internal", &["10.0.0.1"]) && passes("tools.corp.example", &["10.0.0.2"]));
    }
}
