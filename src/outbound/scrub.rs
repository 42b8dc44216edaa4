//! Keeps credentials out of what providers and tools say, since they like to quote them.

use std::cmp::Reverse;

use base64::{Engine, prelude::BASE64_STANDARD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use url::Url;

use crate::config::Secret;

/// Shorter values, such as a header's `1`, are no secrets, and would match all over a message.
const SHORTEST_SECRET: usize = 4;
/// A value this long is taken for a key whatever its name, unless it looks like something else.
const SHORTEST_UNNAMED_KEY: usize = 16;
const WORDS_FOR_KEYS: [&str; 9] =
    ["auth", "key", "token", "secret", "pass", "pwd", "cookie", "signature", "credential"];
const ENDINGS_OF_SETTINGS: [&str; 13] = [
    "id", "type", "accept", "agent", "version", "host", "region", "name", "model", "email", "path", "dir",
    "file",
];
const ESCAPED_IN_URLS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

#[derive(Clone, Default)]
pub struct Scrubber {
    /// The longest comes first, so that a secret inside another does not leave the rest showing.
    secrets: Vec<String>,
}

impl Scrubber {
    /// A scrubber for errors. It hides the user part and the query of `url`, and the values of `headers`.
    pub fn for_request<'a>(url: &Url, headers: impl Iterator<Item = &'a Secret>) -> Self {
        let query = url.query().unwrap_or_default().split('&');
        let in_url = query.filter_map(|pair| pair.splitn(2, '=').last()).chain([url.username()]);
        Self::default()
            .with(headers.flat_map(|value| without_scheme(value.expose())))
            .with(in_url.flat_map(|escaped| [escaped.to_owned(), unescape(escaped)]))
            .with(login(url))
    }

    /// A scrubber for results, in which a hidden setting would be a wrong answer. So it hides a header, a variable
    /// or a part of `url`'s query only if its name or its looks mark it as a credential.
    pub fn for_results<'a>(url: Option<&Url>, named: impl Iterator<Item = (&'a String, &'a Secret)>) -> Self {
        let named = named.map(|(name, value)| (name.clone(), value.expose().to_owned()));
        let query = url.into_iter().flat_map(|url| url.query_pairs().into_owned());
        let mut secrets: Vec<String> = url.into_iter().flat_map(login).collect();
        for (name, value) in named.chain(query) {
            secrets.extend(Url::parse(&value).iter().flat_map(login));
            if is_credential(&name, &value) {
                secrets.extend(without_scheme(&value).map(String::from));
            }
        }
        Self::default().with(secrets)
    }

    pub fn with(mut self, secrets: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let secrets = secrets.into_iter().filter(|secret| secret.as_ref().len() >= SHORTEST_SECRET);
        self.secrets.extend(secrets.flat_map(|secret| forms(secret.as_ref())));
        self.secrets.sort_by_cached_key(|secret| (Reverse(secret.len()), secret.clone()));
        self.secrets.dedup();
        self
    }

    pub fn longest(&self) -> usize {
        self.secrets.first().map_or(0, String::len)
    }

    pub fn hide(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "[secret]"))
    }

    /// Blanks a secret that lies across `cut`, since its start alone would not be recognised.
    pub fn blank_across(&self, text: &mut String, cut: usize) {
        for secret in &self.secrets {
            let mut places = text.match_indices(secret).map(|(start, _)| start..start + secret.len());
            if let Some(place) = places.find(|place| place.start < cut && cut < place.end) {
                text.replace_range(place, &" ".repeat(secret.len()));
            }
        }
    }

    /// Looks into each string, since a writer of JSON may escape any character.
    pub fn hide_in_json(&self, text: String) -> String {
        if self.secrets.is_empty() {
            return text;
        }
        let Ok(mut json) = serde_json::from_str(&text) else { return self.hide(&text) };
        self.hide_in_value(&mut json);
        json.to_string()
    }

    fn hide_in_value(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.hide(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in_value(item)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|field| self.hide_in_value(field));
                *fields = std::mem::take(fields)
                    .into_iter()
                    .map(|(name, field)| (self.hide(&name), field))
                    .collect();
            }
            _ => {}
        }
    }
}

fn is_credential(name: &str, value: &str) -> bool {
    let name = name.to_lowercase();
    let is_setting = ENDINGS_OF_SETTINGS.iter().any(|ending| name.ends_with(ending))
        || value.starts_with(['/', '.', '~']) && name.ends_with("credentials")
        || ["true", "false", "none"].contains(&value.to_lowercase().as_str());
    let looks_like_key = value.len() >= SHORTEST_UNNAMED_KEY
        && !value.starts_with(['/', '.', '~'])
        && !value.contains("://")
        && (value.starts_with("Bearer ") || !value.contains([' ', '@']));
    !is_setting && (looks_like_key || WORDS_FOR_KEYS.iter().any(|word| name.contains(word)))
}

/// `Bearer TOKEN` is also quoted without its scheme.
fn without_scheme(value: &str) -> [&str; 2] {
    let value = value.trim();
    [value, value.rsplit(' ').next().unwrap_or(value)]
}

/// The password of a URL, and its user and password as they are sent.
fn login(url: &Url) -> Vec<String> {
    let user = url.username();
    let password = url.password().unwrap_or_default();
    if user.is_empty() && password.is_empty() {
        return Vec::new();
    }
    let basic = BASE64_STANDARD.encode(format!("{}:{}", unescape(user), unescape(password)));
    vec![basic, password.into(), unescape(password)]
}

/// The secret as it is, as common writers of JSON escape it, and as a URL escapes it.
fn forms(secret: &str) -> [String; 6] {
    let in_json = secret.replace('\\', r"\\").replace('"', r#"\""#);
    [
        secret.into(),
        in_json.replace('/', r"\/"),
        in_json.replace('=', r"\u003d"),
        in_json.replace('+', r"\u002B"),
        in_json,
        utf8_percent_encode(secret, ESCAPED_IN_URLS).to_string(),
    ]
}

fn unescape(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_loses_credentials_and_keeps_settings() {
        for (name, value, is_hidden) in [
            ("Authorization", "Bearer abcd1234", true),
            ("X-Api-Key", "hunter2", true),
            ("GITHUB_PAT", "ghp_0123456789abcdef", true),
            ("Accept", "application/vnd.github+json", false),
            ("X-Tenant-Id", "0199c3a0-7d5e-7000-8000-000000000000", false),
            ("X-Plan", "gold", false),
            ("USE_AUTH", "true", false),
            ("WORKSPACE", "/srv/projects/the-shop", false),
            ("API_BASE", "https://api.example.com/v1", false),
        ] {
            let scrubber = Scrubber::for_results(None, [(&name.to_owned(), &Secret::new(value))].into_iter());
            assert_eq!(scrubber.hide(value) != value, is_hidden, "{name}");
        }
        let url = Url::parse("https://bot:p%40ssword@example.com/?format=json&key=k-123").unwrap();
        let scrubber = Scrubber::for_results(Some(&url), std::iter::empty());
        assert_eq!(scrubber.hide("bot json p@ssword k-123"), "bot json [secret] [secret]");
    }
}
