//! URLs, keys and headers: the values that end up in requests.
//! No error here quotes its input, which may be a secret.

use std::collections::BTreeMap;

use anyhow::Result;
use http::{HeaderName, HeaderValue};
use url::{Position, Url};

use super::{Secret, field::Field};

pub fn parse_url(text: &str) -> Result<Url, String> {
    match Url::parse(text) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        Ok(_) | Err(url::ParseError::RelativeUrlWithoutBase) => {
            Err("must be a URL that starts with http:// or https://".into())
        }
        Err(error) => Err(format!("is not a valid URL: {error}")),
    }
}

pub fn url(field: &Field) -> Result<Secret> {
    field.expanded(parse_url).map(Secret::new)
}

/// Parses a base URL, to which an operation's path is appended. `version` is added unless the URL ends with it.
pub fn base_url(text: &str, version: &str) -> Result<Secret, String> {
    let mut url = parse_url(text)?;
    let path = url.path().trim_end_matches('/');
    let path = format!("{}{version}", path.strip_suffix(version).unwrap_or(path));
    url.set_path(&path);
    url.set_fragment(None);
    Ok(Secret::new(if url.query().is_some() { url.as_str() } else { url.as_str().trim_end_matches('/') }))
}

/// Parses this server's public URL, to which a route's path is appended.
pub fn public_url(text: &str) -> Result<String, String> {
    let url = parse_url(text)?;
    if url.query().is_some() || url.fragment().is_some() || url.authority().contains('@') {
        return Err(
            "must be a URL such as https://agents.example.com, with no user, query or fragment".into()
        );
    }
    Ok(url.as_str().trim_end_matches('/').into())
}

/// An origin as a browser writes it in the `Origin` header.
pub fn origin(text: &str) -> Result<String, String> {
    Url::parse(text)
        .ok()
        .filter(|url| url.host_str().is_some_and(|host| !host.contains('*')) && url.username().is_empty())
        .filter(|url| matches!(&url[Position::BeforePath..], "" | "/"))
        .map(|url| url[..Position::BeforePath].to_owned())
        .ok_or_else(|| "must be an origin such as https://app.example.com, with no path or wildcard".into())
}

/// A key that can be sent as a bearer token.
pub fn key(text: &str) -> Result<Secret, String> {
    if text.is_empty() {
        return Err("a key cannot be empty".into());
    }
    if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err("a key can hold only visible ASCII characters, and no spaces".into());
    }
    Ok(Secret::new(text))
}

pub fn headers(table: &Field) -> Result<BTreeMap<String, Secret>> {
    table.map(|name, field| {
        // The error names only the table, because a whole header line with its secret may have been pasted as the name.
        table.ensure(
            HeaderName::try_from(name).is_ok(),
            "a header's name cannot be empty or hold spaces or `:`",
        )?;
        field.expanded(|value| match HeaderValue::from_str(value) {
            Ok(_) => Ok(Secret::new(value)),
            Err(_) => Err("a header's value cannot hold line breaks or control characters".into()),
        })
    })
}
