//! HTTP tools: the arguments are POSTed as JSON, and a 2xx body is the result.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use reqwest::{Client, RequestBuilder, Response, StatusCode, header::CONTENT_TYPE};

use super::{
    CallResult, Invocation, Runner, ToolFailure,
    call::hide_and_cut,
    content::{Content, binary_type},
    credential::{CredentialSource, Token, secrets_of_call},
    downloads::{Downloads, MAX_TEXT_BYTES, not_saved},
    endpoint::{self, Endpoint},
    json,
    oauth::Challenge,
    signing::{Origin, Signer, TOKEN_HEADER},
};
use crate::{
    config::{Hook, RemoteAgent, Secret},
    cpu,
    domain::{CallbackToken, ToolErrorCode, media, to_stored},
    outbound::{filename, media_type},
    shares::Intake,
    workspace,
};

/// These are escaped beside all that is not ASCII. Escaping `%` keeps two values from sharing one form.
const ESCAPED_IN_HEADERS: &AsciiSet = &CONTROLS.add(b' ').add(b'%');

#[derive(Clone)]
pub struct HttpTool {
    pub name: String,
    pub client: Client,
    pub endpoint: Arc<Endpoint>,
    pub(super) credential: Option<CredentialSource>,
    pub signing_secret: Option<Secret>,
    pub timeout: Duration,
    pub result_bytes: usize,
}

impl Runner for HttpTool {
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, CallResult> {
        let tool = self.clone();
        async move {
            let run = tokio::time::timeout(tool.timeout, tool.run(&invocation, None));
            let body = run.await.map_err(|_| ToolFailure::timeout(tool.timeout))??;
            Ok(body.unwrap_or_default().into_parts())
        }
        .boxed()
    }
}

impl HttpTool {
    /// A remote agent is called with the same headers as a tool.
    pub fn for_agent(name: &str, agent: &RemoteAgent, result_bytes: usize) -> anyhow::Result<Self> {
        let tool = Self::new(name, &agent.url, &agent.headers, agent.signing_secret.as_ref(), agent.timeout)?;
        Ok(Self { result_bytes, ..tool })
    }

    /// So is a hook, which reads its own answers.
    pub fn for_hook(hook: &Hook) -> anyhow::Result<Self> {
        Self::new(&hook.name, &hook.url, &hook.headers, hook.signing_secret.as_ref(), hook.timeout)
    }

    fn new(
        name: &str,
        url: &Secret,
        headers: &BTreeMap<String, Secret>,
        signing_secret: Option<&Secret>,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            name: name.into(),
            client: endpoint::client()?,
            endpoint: Arc::new(Endpoint::new(url, headers, signing_secret)?),
            credential: None,
            signing_secret: signing_secret.cloned(),
            timeout,
            result_bytes: 0,
        })
    }

    /// Returns `None` if the tool is given a `callback` and answers 202.
    pub async fn run(
        &self,
        invocation: &Invocation,
        callback: Option<&str>,
    ) -> Result<Option<Content>, ToolFailure> {
        let Some(credential) = &self.credential else {
            return self.exchange(invocation, callback, None).await;
        };
        credential
            .with_token(&invocation.owner, |token| self.exchange(invocation, callback, Some(token)))
            .await
    }

    async fn exchange(
        &self,
        invocation: &Invocation,
        callback: Option<&str>,
        token: Option<Token>,
    ) -> Result<Option<Content>, ToolFailure> {
        let response = self.request(invocation, callback, token.as_ref()).send().await.map_err(|error| {
            if error.is_connect() || error.is_builder() {
                let message = format!("could not reach the tool: {}", self.endpoint.cause(error));
                ToolFailure::new(ToolErrorCode::Failed, message)
            } else {
                ToolFailure::unanswered(&self.endpoint.cause(error))
            }
        })?;
        let status = response.status();
        if callback.is_some() && status == StatusCode::ACCEPTED {
            return Ok(None);
        }
        if status == StatusCode::FORBIDDEN
            && let Some(credential) = &self.credential
            && let Challenge { lacks_scope: true, scope, .. } = Challenge::of(response.headers())
        {
            return Err(ToolFailure::scope_required(&credential.name, scope));
        }
        let downloads = if status.is_success() { invocation.downloads.as_deref() } else { None };
        let body = match self.read(response, token.as_ref(), downloads, &invocation.intake).await {
            Ok(content) if status.is_success() => return Ok(Some(content)),
            body => body.map(Content::into_text),
        };
        let message = match body {
            Ok(_) if status.is_redirection() => {
                format!("the tool answered {status}, and redirects are not followed")
            }
            Ok(body) if body.is_empty() => format!("the tool answered {status}"),
            Ok(body) => format!("the tool answered {status}: {}", self.endpoint.scrubber.hide(&body)),
            Err(error) => {
                format!("the tool answered {status}, then broke off: {}", self.endpoint.cause(error))
            }
        };
        let rejected = token.is_some() && status == StatusCode::UNAUTHORIZED;
        let code = if rejected { ToolErrorCode::CredentialRequired } else { ToolErrorCode::Failed };
        Err(ToolFailure::new(code, message))
    }

    pub fn request(
        &self,
        invocation: &Invocation,
        callback: Option<&str>,
        token: Option<&Token>,
    ) -> RequestBuilder {
        let mut request = self.post(&invocation.origin(), to_stored(&invocation.arguments));
        if let Some(url) = callback {
            request = request.header("Runwire-Callback", url);
        }
        if let Some(Token(token)) = token {
            request = request.bearer_auth(token.expose());
        }
        request
    }

    /// A signed request with this JSON.
    pub fn post(&self, origin: &Origin<'_>, body: Vec<u8>) -> RequestBuilder {
        let escaped = |text: &[u8]| percent_encode(text, ESCAPED_IN_HEADERS).to_string();
        let signer = self.signing_secret.as_ref().map(|secret| Signer::new(secret, &self.name, origin));
        let headers = [
            ("Idempotency-Key", Some(origin.idempotency_key.into())),
            ("Runwire-Run-Id", origin.run_id.map(|id| id.to_string())),
            ("Runwire-Thread-Id", origin.thread_id.map(|id| id.to_string())),
            ("Runwire-Owner", Some(escaped(origin.owner.name().as_bytes()))),
            ("Runwire-Tenant", origin.owner.tenant().map(|tenant| escaped(tenant.as_bytes()))),
            ("Runwire-Context", origin.context.map(|context| escaped(&to_stored(context)))),
            (TOKEN_HEADER, signer.map(|signer| signer.sign(&body))),
            ("traceparent", origin.traceparent.map(Into::into)),
        ];
        let mut request = self
            .client
            .post(self.endpoint.url.clone())
            .header(CONTENT_TYPE, "application/json")
            .headers(self.endpoint.headers.clone());
        for (name, value) in headers {
            if let Some(value) = value {
                request = request.header(name, value);
            }
        }
        request.body(body)
    }

    /// The body, without credentials and cut to `tool_result_bytes`.
    pub async fn read(
        &self,
        mut response: Response,
        token: Option<&Token>,
        downloads: Option<&Downloads>,
        intake: &Intake,
    ) -> reqwest::Result<Content> {
        let secrets = secrets_of_call(&self.endpoint.credentials, token);
        let enough = self.result_bytes + secrets.longest();
        let mut arrival = intake.begin_result(self.result_bytes);
        let mut body = Vec::new();
        arrival.read_past(&mut response, &mut body, enough).await?;
        let label = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let label = &label.unwrap_or_default().to_owned();
        if let Some(media_type) = binary_type(&body, label) {
            let Some(downloads) = downloads else {
                return Ok(Content::from_bytes(media_type, &body, self.result_bytes));
            };
            let failure = download(downloads, &media_type, &body, &mut response).await?.err();
            let images = Content::from_bytes(media_type, &body, self.result_bytes).images;
            return Ok(Content { text: failure.map(|error| not_saved(&error)).unwrap_or_default(), images });
        }
        let name = filename(&response);
        let mut note = None;
        if let Some(downloads) = downloads
            && (body.len() > self.result_bytes || name.is_some())
        {
            let most = body.len() + MAX_TEXT_BYTES;
            arrival.read_past(&mut response, &mut body, most).await?;
            let whole = cpu::sized(body.len(), || {
                CallbackToken::hide_all(secrets.hide(&media::decode_lossy(&body, label)))
            });
            note = downloads.save_text(name.as_deref(), label, &whole).await;
        }
        let text = media::decode_lossy(&body, label);
        let text = if media_type(&response).ends_with("json") {
            json::text(text.as_bytes())
        } else {
            text.into_owned()
        };
        // Any tool may quote a callback's token, such as one that lists the jobs of a deferred tool.
        let mut text = CallbackToken::hide_all(hide_and_cut(&secrets, text, self.result_bytes));
        text.extend(note.map(|note| format!("\n{note}")));
        Ok(Content::from_text(text))
    }
}

/// Stages a body, of which `start` has been read already.
async fn download(
    downloads: &Downloads,
    media_type: &str,
    start: &[u8],
    response: &mut Response,
) -> reqwest::Result<workspace::Result<()>> {
    let mut writer = downloads.begin(filename(response).as_deref(), media_type);
    let mut written = writer.write(start).await;
    while written.is_ok()
        && let Some(bytes) = response.chunk().await?
    {
        written = writer.write(&bytes).await;
    }
    Ok(if written.is_ok() { downloads.finish(writer).await } else { written })
}
