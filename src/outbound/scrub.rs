//! Keeps credentials out of errors, where providers and tools like to quote them.

use std::cmp::Reverse;

use base64::{Engine, prelude::BASE64_STANDARD};
use url::Url;

use crate::config::Secret;

/// Shorter values, such as a header's `1`, are no secrets, and would match all over a message.
const SHORTEST_SECRET: usize = 4;

#[derive(Clone, Default)]
pub struct Scrubber {
    /// Longest first, so that a secret inside another does not leave the rest showing.
    secrets: Vec<String>,
}

impl Scrubber {
    /// Knows the user part and the query of `url`, and the values of `headers`.
    pub fn for_request<'a>(url: &Url, headers: impl Iterator<Item = &'a Secret>) -> Self {
        let mut secrets = Vec::new();
        for value in headers {
            let value = value.expose().trim();
            // `Bearer TOKEN` is quoted without its scheme.
            secrets.extend([value, value.rsplit(' ').next().unwrap_or(value)].map(str::to_owned));
        }
        let (user, password) = (url.username(), url.password().unwrap_or_default());
        if !user.is_empty() || !password.is_empty() {
            secrets.push(BASE64_STANDARD.encode(format!("{}:{}", unescape(user), unescape(password))));
        }
        let query = url.query().unwrap_or_default().split('&');
        for escaped in query.filter_map(|pair| pair.splitn(2, '=').last()).chain([user, password]) {
            secrets.extend([escaped.to_owned(), unescape(escaped)]);
        }
        Self::default().with(secrets)
    }

    pub fn with(mut self, secrets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.secrets.extend(secrets.into_iter().map(Into::into).filter(|it| it.len() >= SHORTEST_SECRET));
        self.secrets.sort_by_key(|secret| Reverse(secret.len()));
        self
    }

    pub fn hide(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "[secret]"))
    }
}

fn unescape(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
