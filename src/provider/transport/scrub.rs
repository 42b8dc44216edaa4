//! Keeps a provider's secrets out of its errors, where it may well quote them.

use base64::{Engine, prelude::BASE64_STANDARD};
use url::Url;

use crate::{config::Provider, provider::ModelError};

/// Shorter values, such as a header's `1`, are no secrets, and would match all over a message.
const SHORTEST_SECRET: usize = 4;
const LONGEST_MESSAGE: usize = 2000;

pub struct Scrubber {
    /// Longest first, so that a secret inside another does not leave the rest showing.
    secrets: Vec<String>,
}

impl Scrubber {
    pub fn new(provider: &Provider, url: &Url) -> Self {
        let mut secrets = Vec::new();
        for value in provider.api_key.iter().chain(provider.headers.values()) {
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
        secrets.retain(|secret| secret.len() >= SHORTEST_SECRET);
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        Self { secrets }
    }

    pub fn clean(&self, mut error: ModelError) -> ModelError {
        for text in std::iter::once(&mut error.message).chain(&mut error.causes) {
            for secret in &self.secrets {
                *text = text.replace(secret, "[secret]");
            }
            // Only now, since a secret that was cut in two would not have matched.
            if text.len() > LONGEST_MESSAGE {
                text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
                text.push('…');
            }
        }
        error
    }
}

fn unescape(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
