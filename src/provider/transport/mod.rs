//! Calls a provider over HTTP, in whichever wire protocol it speaks.

mod body;
mod endpoint;
mod idle;
mod options;
mod reader;
mod scrub;

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use endpoint::Endpoint;
use futures_util::StreamExt;
use idle::IdleTimer;

use reqwest::{Client, Response};
use url::Url;

use super::{
    Encoding, Model, ModelError, ModelEvent, ModelRequest, ModelStream,
    wire::{Failure, Flow, Media, Origin, Wire, Workaround},
};
use crate::{
    config::Provider,
    domain::{Attachment, Role, from_stored, to_stored},
};

pub use body::encode;
pub use endpoint::client;

pub use reader::Reader;

const ERROR_BODY_BYTES: usize = 64 << 10;

/// One configured provider.
pub struct Remote<W> {
    name: String,
    wire: W,
    http: Client,
    endpoint: Endpoint,
    idle_timeout: Duration,
    output_limit: usize,
}

impl<W: Wire> Remote<W> {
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
            http,
            endpoint,

            idle_timeout: provider.idle_timeout,
            output_limit,
        })))
    }

    /// Sends the request, and returns the response if it is a success.
    async fn open(&self, url: &Url, body: &Bytes) -> Result<(Response, IdleTimer), ModelError> {
        let mut idle = IdleTimer::new(self.idle_timeout);
        let request = self.endpoint.request(&self.http, url, body).await;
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

    fn origin(&self, request: &ModelRequest<'_>) -> Origin {
        Origin { provider: self.name.clone(), protocol: W::NAME, model: request.model.into() }
    }
}

impl<W: Wire> Model for Arc<Remote<W>> {
    fn stream(&self, request: &ModelRequest<'_>) -> ModelStream {
        let origin = self.origin(request);
        let (encoded, warnings) = encode(&self.wire, &self.encoding(), request, &origin);
        let (url, mut body) = (self.endpoint.url(&encoded), Bytes::from(to_stored(&encoded.body)));
        let mut reader = Reader::new(encoded.decoder, origin, self.output_limit);

        let (remote, may_think) = (self.clone(), request.may_think);
        async_stream::try_stream! {
            let clean = |error| scrub::clean(&remote.endpoint.scrubber(), error);
            for warning in warnings {
                yield ModelEvent::Warning(warning);
            }
            loop {
                // Boxed, so that a call does not hold the memory of its opening while it streams.
                let opened = Box::pin(remote.open(&url, &body)).await;
                let (mut response, mut idle) = opened.map_err(clean)?;
                if W::CONTINUATION.is_none() {
                    body = Bytes::new();
                }
                let outcome = loop {
                    let mut flow = idle.wait(response.chunk()).await.and_then(|chunk| reader.read(chunk.as_deref()));
                    if matches!(flow, Ok(Flow::More)) {
                        flow = idle.ensure_progress(reader.progress(), reader.may_be_thinking(may_think)).and(flow);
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

    fn takes(&self, role: Role, attachment: &Attachment) -> bool {
        let is_fetched = attachment.data.is_some() || self.endpoint.claude_on.is_none();
        is_fetched && self.wire.takes(role, Media(attachment))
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

fn with_field(body: &[u8], field: &str, value: String) -> Result<Bytes, ModelError> {
    let mut body: serde_json::Value = from_stored(body)?;
    body[field] = value.into();
    Ok(to_stored(&body).into())
}

/// A connection returns to the pool only once its body has ended, which may be just after the last event.
fn recycle(mut response: Response) {
    tokio::spawn(tokio::time::timeout(Duration::from_secs(1), async move { response.chunk().await }));
}
