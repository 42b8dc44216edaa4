//! Calling a tool with its owner's own token.

use std::sync::{Arc, OnceLock};

use futures_util::future::BoxFuture;

use super::ToolFailure;
use crate::{
    config::Secret,
    domain::{Owner, ToolErrorCode},
    outbound::Scrubber,
};

/// Where owners' tokens are kept.
pub trait TokenSource: Send + Sync {
    /// The owner's token, refreshed first if it is expiring or is the `rejected` one.
    fn token<'a>(
        &'a self,
        owner: &'a Owner,
        name: &'a str,
        rejected: Option<&'a Token>,
    ) -> BoxFuture<'a, Result<Token, ToolFailure>>;

    /// Whether `token` is known to have been replaced or deleted. This never refreshes it.
    fn is_gone<'a>(&'a self, owner: &'a Owner, name: &'a str, token: &'a Token) -> BoxFuture<'a, bool>;
}

/// A node that serves fills this. `runwire check` calls no tool, and leaves it empty.
pub(super) type SharedSource = Arc<OnceLock<Arc<dyn TokenSource>>>;

/// A bearer token.
#[derive(Clone, PartialEq)]
pub struct Token(pub Secret);

/// The operator's secrets, and the owner's token if there is one.
pub(super) fn secrets_of_call(secrets: &Scrubber, token: Option<&Token>) -> Scrubber {
    secrets.clone().with(token.map(|token| token.0.expose()))
}

/// Gets owners' tokens for the table of `[credentials]` that a tool or an MCP server names.
#[derive(Clone)]
pub(super) struct CredentialSource {
    pub name: String,
    pub source: SharedSource,
}

impl CredentialSource {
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
                Err(ToolFailure { code: ToolErrorCode::CredentialRequired, suspension: None, .. }) => {
                    rejected = Some(token)
                }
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
