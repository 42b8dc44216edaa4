//! Calling a tool with its owner's own token.

use std::sync::{Arc, OnceLock};

use futures_util::future::BoxFuture;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{ToolFailure, cut_to_limit};
use crate::{
    config::Secret,
    domain::{Owner, ToolErrorCode},
    outbound::Scrubber,
};

const ESCAPED_IN_URLS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// Where owners' tokens are kept.
pub trait TokenSource: Send + Sync {
    /// The owner's token, refreshed first if it is expiring or is the `rejected` one.
    fn token<'a>(
        &'a self,
        owner: &'a Owner,
        name: &'a str,
        rejected: Option<&'a Token>,
    ) -> BoxFuture<'a, Result<Token, ToolFailure>>;

    /// Whether `token` is known to have been replaced or deleted. Refreshes nothing.
    fn is_gone<'a>(&'a self, owner: &'a Owner, name: &'a str, token: &'a Token) -> BoxFuture<'a, bool>;
}

/// Filled by a node that serves. `runwire check` calls no tool, and leaves it empty.
pub(super) type SharedSource = Arc<OnceLock<Arc<dyn TokenSource>>>;

/// A bearer token.
#[derive(Clone, PartialEq)]
pub struct Token(pub Secret);

impl Token {
    /// As it is, as common writers of JSON escape it, and as a URL does.
    fn forms(&self) -> [String; 6] {
        let token = self.0.expose();
        let in_json = token.replace('\\', r"\\").replace('"', r#"\""#);
        [
            token.into(),
            in_json.replace('/', r"\/"),
            in_json.replace('=', r"\u003d"),
            in_json.replace('+', r"\u002B"),
            in_json,
            utf8_percent_encode(token, ESCAPED_IN_URLS).to_string(),
        ]
    }

    pub(super) fn longest_form(&self) -> usize {
        self.forms().iter().map(String::len).max().unwrap_or(0)
    }

    pub(super) fn hide(&self, text: &str) -> String {
        Scrubber::default().with(self.forms()).hide(text)
    }

    /// Blanks a token that lies across the cut, since its start alone would not be recognised.
    pub(super) fn hide_and_cut(&self, mut text: String, limit: usize) -> String {
        for form in self.forms() {
            let mut places = text.match_indices(&form).map(|(start, _)| start..start + form.len());
            if let Some(place) = places.find(|place| place.start < limit && limit < place.end) {
                text.replace_range(place, &" ".repeat(form.len()));
            }
        }
        self.hide(&cut_to_limit(text, limit))
    }
}

/// The table of `[credentials]` that a tool or an MCP server names.
#[derive(Clone)]
pub(super) struct Credential {
    pub name: String,
    pub source: SharedSource,
}

impl Credential {
    /// `attempt` reports a 401 with the code `credential_required`. Such a request has had no effect, so it
    /// is made once more if the token can be refreshed.
    pub async fn with_token<T, F: Future<Output = Result<T, ToolFailure>>>(
        &self,
        owner: &Owner,
        attempt: impl Fn(Token) -> F,
    ) -> Result<T, ToolFailure> {
        let mut rejected = None;
        for _ in 0..2 {
            let token = self.source().token(owner, &self.name, rejected.as_ref()).await?;
            match attempt(token.clone()).await {
                Err(failure) if failure.code == ToolErrorCode::CredentialRequired => rejected = Some(token),
                outcome => return outcome,
            }
        }
        Err(ToolFailure::credential_required(&self.name, "was refused by the tool"))
    }

    pub async fn is_gone(&self, owner: &Owner, token: &Token) -> bool {
        self.source().is_gone(owner, &self.name, token).await
    }

    pub fn source(&self) -> &dyn TokenSource {
        self.source.get().expect("a node sets it before it takes runs").as_ref()
    }
}
