//! HTTP tools that may answer 202, and post their result later.

use std::time::Duration;

use super::{
    Content, Invocation, ToolFailure, call::hide_and_cut, credential::secrets_of_call, http::HttpTool,
};
use crate::domain::{CallbackToken, Owner};

pub struct DeferredTool {
    pub(super) http: HttpTool,
    pub(super) public_url: String,
}

impl DeferredTool {
    /// The time limit of the whole call, from the request to the result.
    pub fn timeout(&self) -> Duration {
        self.http.timeout
    }

    /// Returns `None` if the tool answers 202. The caller enforces the timeout.
    pub async fn send(
        &self,
        invocation: &Invocation,
        token: &CallbackToken,
    ) -> Result<Option<String>, ToolFailure> {
        let url = format!("{}/v1/runs/{}/callback?token={}", self.public_url, invocation.run_id, token.0);
        Ok(self.http.run(invocation, Some(&url)).await?.map(Content::into_text))
    }

    /// Scrubs an error that the tool has posted, as if it had been the tool's answer.
    pub fn hide_configured_secrets(&self, error: &str) -> String {
        self.http.endpoint.scrubber.hide(error)
    }

    /// Hides the operator's credentials and the owner's token in what the tool has posted, and cuts it to `limit`.
    pub async fn hide_credential(&self, owner: &Owner, text: String, limit: usize) -> String {
        let token = match &self.http.credential {
            Some(credential) => credential.source().token(owner, &credential.name, None).await.ok(),
            None => None,
        };
        hide_and_cut(&secrets_of_call(&self.http.endpoint.credentials, token.as_ref()), text, limit)
    }
}
