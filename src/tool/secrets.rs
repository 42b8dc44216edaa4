//! Keeps a tool's credentials out of its errors, where services like to quote them.

use std::cmp::Reverse;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::config::Secret;

/// Anything shorter is a flag or a word such as `Bearer`, and hiding it would only garble the message.
const MIN_SECRET: usize = 7;
/// A path is mostly words, but a segment this long may be a token, as in the URL of a webhook.
const MIN_SECRET_SEGMENT: usize = 16;

#[derive(Clone)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn of_request<'a>(url: &Url, headers: impl Iterator<Item = &'a Secret>) -> Self {
        let user = [url.username(), url.password().unwrap_or_default()];
        let query = url.query().unwrap_or_default().split('&');
        let query = query.map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value));
        let path = url.path().split('/').filter(|segment| segment.len() >= MIN_SECRET_SEGMENT);
        let in_url = user.into_iter().chain(query).chain(path);
        let in_url = in_url.flat_map(|raw| [raw.into(), percent_decode_str(raw).decode_utf8_lossy().into()]);
        let in_headers = headers.flat_map(|value| value.expose().split_whitespace()).map(String::from);
        Self::new(in_url.chain(in_headers).chain([url.to_string()]))
    }

    pub fn new(values: impl Iterator<Item = String>) -> Self {
        let mut values: Vec<String> = values.filter(|value| value.len() >= MIN_SECRET).collect();
        // One secret may contain another.
        values.sort_by_key(|value| Reverse(value.len()));
        Self(values)
    }

    pub fn hide(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "[secret]"))
    }
}
