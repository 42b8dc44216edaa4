//! Calls a provider over HTTP, in whichever wire protocol it speaks.

mod body;
mod endpoint;
mod idle;
mod options;
mod reader;
mod scrub;

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::{StreamExt, future::BoxFuture};
use reqwest::{Client, Response};
use tokio::time::Instant;
use url::Url;

pub use self::{
    body::encode,
    endpoint::{claude::is_reachable, client},
    reader::ResponseReader,
};
use self::{endpoint::Endpoint, idle::IdleTimer};
use super::{
    EmbeddingRequest, Embeddings, Encoding, Model, ModelError, ModelEvent, ModelRequest, ModelStream,
    embeddings::{self, EmbeddingProtocol},
    wire::{Decoder, Failure, Flow, Media, Origin, Wire, Workaround},
};
use crate::{
    config::{Protocol, Provider, Secret},
    domain::{Attachment, Role, from_stored, to_stored},
    shares::INTAKE_PART_BYTES,
};

const ERROR_BODY_BYTES: usize = 64 << 10;
/// For the JSON of one vector, which may have thousands of numbers on lines of their own.
const VECTOR_BYTES: usize = 512 << 10;

/// One configured provider.
pub struct ProviderClient<W> {
    name: String,
    wire: W,
    embeddings: EmbeddingProtocol,
    http: Client,
    endpoint: Endpoint,
    idle_timeout: Duration,
    output_limit: usize,
}

impl<W: Wire> ProviderClient<W> {
    pub fn connect(
        name: &str,
        provider: &Provider,
        http: Client,
        output_limit: usize,
    ) -> anyhow::Result<Arc<dyn Model>> {
        let endpoint = Endpoint::new::<W>(provider)?;
        Ok(Arc::new(Arc::new(Self {
            name: name.to_owned(),
            wire: W::new(name, &endpoint.base_url),
            embeddings: match provider.protocol {
                Protocol::Gemini => EmbeddingProtocol::Gemini,
                _ => EmbeddingProtocol::OpenAi,
            },
            http,
            endpoint,
            idle_timeout: provider.idle_timeout,
            output_limit,
        })))
    }

    /// Sends the request, and returns the response if it is a success.
    async fn open(
        &self,
        url: &Url,
        body: &Bytes,
        key: Option<&Secret>,
    ) -> Result<(Response, IdleTimer), ModelError> {
        let mut idle = IdleTimer::new(self.idle_timeout);
        let request = self.endpoint.request(&self.http, url, body, key).await;
        let request = request.map_err(|error| ModelError { is_free: true, ..error })?;
        let mut response = idle.wait(request.send()).await?;
        let status = response.status();
        if status.is_success() {
            return Ok((response, idle));
        }
        let mut text = Vec::new();
        while text.len() < ERROR_BODY_BYTES
            && let Ok(Some(chunk)) = idle.wait(response.chunk()).await
        {
            text.extend_from_slice(&chunk);
        }
        Err(Failure::response(status.as_u16(), response.headers(), &text))
    }

    async fn fetch_embeddings(&self, request: EmbeddingRequest<'_>) -> Result<Embeddings, ModelError> {
        let encoded = self.embeddings.encode(&request);
        let body = Bytes::from(to_stored(&encoded.body));
        let (mut response, mut idle) = self.open(&self.endpoint.url(&encoded), &body, None).await?;
        let mut answer = Vec::new();
        while answer.len() < request.texts.len() * VECTOR_BYTES
            && let Some(chunk) = idle.wait(response.chunk()).await?
        {
            answer.extend_from_slice(&chunk);
        }
        crate::cpu::sized(answer.len(), || embeddings::decode(&answer, request.texts.len()))
    }

    fn origin(&self, request: &ModelRequest<'_>) -> Origin {
        Origin { provider: self.name.clone(), protocol: W::NAME, model: request.model.into() }
    }
}

impl<W: Wire> Model for Arc<ProviderClient<W>> {
    fn stream(&self, request: &ModelRequest<'_>) -> ModelStream {
        let origin = self.origin(request);
        let (encoded, warnings) = encode(&self.wire, &self.encoding(), request, &origin);
        let url = self.endpoint.url(&encoded);
        let mut body = Bytes::from(to_stored(&encoded.body));
        let mut reader = ResponseReader::new(encoded.decoder, origin, self.output_limit);

        let client = self.clone();
        let may_think = request.may_think;
        let key = request.api_key.clone();
        async_stream::try_stream! {
            let clean = |error| scrub::clean(&client.endpoint.scrubber().with(key.as_ref().map(Secret::expose)), error);
            for warning in warnings {
                yield ModelEvent::Warning(warning);
            }
            let mut reported_bytes = 0;
            loop {
                // The box frees the memory for opening the call before the answer streams.
                let opened = Box::pin(client.open(&url, &body, key.as_ref())).await;
                let (mut response, mut idle) = opened.map_err(clean)?;
                if W::CONTINUATION.is_none() {
                    body = Bytes::new();
                }
                let outcome = loop {
                    let flow = read_more(&mut response, &mut reader, &mut idle, may_think).await;
                    if reader.held_bytes() > reported_bytes + INTAKE_PART_BYTES {
                        reported_bytes = reader.held_bytes();
                        let since = Instant::now();
                        yield ModelEvent::Size(reported_bytes);
                        idle.excuse(since.elapsed());
                    }
                    if !matches!(flow, Ok(Flow::More)) {
                        break flow;
                    }
                    while let Some(event) = reader.next_event() {
                        yield event;
                    }
                };
                if outcome.is_ok() {
                    recycle(response);
                }
                while let Some(event) = reader.next_event() {
                    yield event;
                }
                outcome.map_err(clean)?;
                let Some((field, token)) = W::CONTINUATION.zip(reader.continuation()) else { break };
                body = crate::cpu::sized(body.len(), || with_field(&body, field, token))?;
            }
        }
        .boxed()
    }

    fn embed<'a>(&'a self, request: EmbeddingRequest<'a>) -> BoxFuture<'a, Result<Embeddings, ModelError>> {
        let clean = |error| scrub::clean(&self.endpoint.scrubber(), error);
        Box::pin(async move { self.fetch_embeddings(request).await.map_err(clean) })
    }

    fn takes(&self, role: Role, attachment: &Attachment) -> bool {
        is_reachable(attachment, self.endpoint.claude_on) && self.wire.takes(role, Media(attachment))
    }

    fn encoding(&self) -> Encoding {
        Encoding {
            protocol: W::NAME.into(),
            wire: serde_json::json!(self.wire),
            claude_on: self.endpoint.claude_on,
        }
    }

    fn workarounds(&self) -> &'static [Workaround] {
        W::WORKAROUNDS
    }

    fn is_changed_by(&self, workaround: &Workaround, request: &ModelRequest<'_>) -> bool {
        let (mut encoded, _) = encode(&self.wire, &self.encoding(), request, &self.origin(request));
        (workaround.apply)(&mut encoded.body)
    }
}

async fn read_more(
    response: &mut Response,
    reader: &mut ResponseReader<impl Decoder>,
    idle: &mut IdleTimer,
    may_think: bool,
) -> Result<Flow, ModelError> {
    let chunk = idle.wait(response.chunk()).await?;
    let flow = reader.read(chunk.as_deref())?;
    if flow == Flow::More {
        idle.ensure_progress(reader.progress(), reader.may_be_thinking(may_think))?;
    }
    Ok(flow)
}

fn with_field(body: &[u8], field: &str, value: String) -> Result<Bytes, ModelError> {
    let mut body: serde_json::Value = from_stored(body)?;
    body[field] = value.into();
    Ok(to_stored(&body).into())
}

/// A connection returns to the pool only once its body has ended, which may be just after the last event.
fn recycle(mut response: Response) {
    tokio::spawn(tokio::time::timeout(Duration::from_secs(1), async move { response.chunk().await }));
}
