//! Calls a provider over HTTP, in whichever wire protocol it speaks.

mod body;
mod endpoint;
mod idle;
mod options;
mod reader;
mod scrub;

use std::{collections::HashMap, sync::Arc, time::Duration};

use bytes::Bytes;
use endpoint::Endpoint;
use futures_util::StreamExt;
use idle::IdleTimer;
use parking_lot::Mutex;
use reqwest::{Client, Response};
use url::Url;

use super::{
    Encoding, Model, ModelError, ModelEvent, ModelRequest, ModelStream, TraitMemory,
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
/// Callers may name any model, so what is remembered about models needs a bound.
const REMEMBERED_MODELS: usize = 256;

/// One configured provider.
pub struct Remote<W> {
    name: String,
    wire: W,
    http: Client,
    endpoint: Endpoint,
    idle_timeout: Duration,
    output_limit: usize,
    /// By model, the names of those that it has asked for.
    workarounds: Mutex<HashMap<String, Vec<String>>>,
    memory: TraitMemory,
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
            workarounds: Mutex::default(),
            memory: TraitMemory::default(),
        })))
    }

    /// Sends the request, and sends it again for as long as a refusal names something that can be changed.
    async fn open(
        &self,
        url: &Url,
        body: &mut Bytes,
        model: &str,
        encoding: &mut Encoding,
    ) -> Result<(Response, IdleTimer), ModelError> {
        let mut idle = IdleTimer::new(self.idle_timeout);
        loop {
            let request = self.endpoint.request(&self.http, url, body).await?;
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
            let error = Failure::response(status.as_u16(), response.headers(), &text);
            match error.refusal.then(|| self.work_around(&error.message, body, model, encoding)).flatten() {
                Some(changed) => *body = changed,
                None => return Err(error),
            }
        }
    }

    fn work_around(&self, refusal: &str, body: &[u8], model: &str, encoding: &mut Encoding) -> Option<Bytes> {
        let refusal = refusal.to_lowercase();
        let mut body = from_stored(body).ok()?;
        let workaround = W::WORKAROUNDS.iter().find(|workaround| {
            workaround.signs.iter().all(|sign| refusal.contains(sign)) && (workaround.apply)(&mut body)
        })?;
        let Workaround { signs, lasting, .. } = *workaround;
        tracing::info!(provider = self.name, model, ?signs, "adapting a request to the provider's refusal");
        if lasting {
            self.remember(model, workaround.name());
        }
        encoding.learned.push(workaround.name());
        Some(to_stored(&body).into())
    }

    fn remember(&self, model: &str, name: String) {
        let mut known = self.workarounds.lock();
        if known.len() >= REMEMBERED_MODELS {
            known.clear();
        }
        let known = known.entry(model.to_owned()).or_default();
        if !known.contains(&name) {
            known.push(name);
        }
    }
}

impl<W: Wire> Model for Arc<Remote<W>> {
    fn stream(&self, request: &ModelRequest<'_>) -> ModelStream {
        let model = request.model.to_owned();
        let origin = Origin { provider: self.name.clone(), protocol: W::NAME, model: model.clone() };
        let mut encoding = Box::new(self.encoding(&model));
        let encoded = encode(&self.wire, &encoding, request, &origin);
        let (url, mut body) = (self.endpoint.url(&encoded), Bytes::from(to_stored(&encoded.body)));
        let mut reader = Reader::new(encoded.decoder, origin, self.output_limit);

        let remote = self.clone();
        async_stream::try_stream! {
            let clean = |error| scrub::clean(&remote.endpoint.scrubber(), error);
            loop {
                // Boxed, so that a call does not hold the memory of its opening while it streams.
                let opened = Box::pin(remote.open(&url, &mut body, &model, &mut encoding)).await;
                if !(encoding.known.is_empty() && encoding.learned.is_empty()) {
                    yield ModelEvent::Adapted(encoding.clone());
                }
                let (mut response, mut idle) = opened.map_err(clean)?;
                if W::CONTINUATION.is_none() {
                    body = Bytes::new();
                }
                let outcome = loop {
                    let flow = idle.wait(response.chunk()).await.and_then(|chunk| reader.read(chunk.as_deref()));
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
        self.wire.takes(role, Media(attachment))
    }

    fn encoding(&self, model: &str) -> Encoding {
        Encoding {
            protocol: W::NAME.into(),
            wire: serde_json::json!(self.wire),
            claude_on: self.endpoint.claude_on,
            known: self.workarounds.lock().get(model).cloned().unwrap_or_default(),
            learned: Vec::new(),
        }
    }

    fn memory(&self) -> Option<&TraitMemory> {
        Some(&self.memory)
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
