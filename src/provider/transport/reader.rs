//! Turns the bytes of a response into model events.

use serde_json::{Deserializer, value::RawValue};

use crate::{
    domain::surrogates,
    outbound::sse::Splitter,
    provider::{
        ModelError, ModelEvent,
        wire::{Decoder, Failure, Flow, Origin, ReplyBuilder},
    },
};

/// An event holds more than output: escapes, and on Responses a copy of the instructions and tools.
const EVENT_OVERHEAD_BYTES: usize = 1 << 20;
/// How often one answer may go on in another request.
const MAX_CONTINUATIONS: usize = 32;

pub struct ResponseReader<D> {
    body: Body,
    decoder: D,
    reply: ReplyBuilder,
    output_limit: usize,
    /// An event that ends in half a character, and waits for the next.
    held: Option<Vec<u8>>,
    continuation: Option<String>,
}

/// The first byte decides the format, since a server that ignores `stream` may also send wrong headers.
enum Body {
    Unknown,
    Events(Splitter),
    Json(Vec<u8>),
}

impl<D: Decoder> ResponseReader<D> {
    pub fn new(decoder: D, origin: Origin, output_limit: usize) -> Self {
        let reply = ReplyBuilder::new(origin);
        Self { body: Body::Unknown, decoder, reply, output_limit, held: None, continuation: None }
    }

    /// Takes one network read, or `None` at the end of the body. Events that precede an error are kept.
    pub fn read(&mut self, bytes: Option<&[u8]>) -> Result<Flow, ModelError> {
        let body = std::mem::replace(&mut self.body, Body::Unknown);
        let mut body = match (body, bytes.map(<[u8]>::trim_ascii)) {
            (Body::Unknown, Some([])) => return Ok(Flow::More),
            (Body::Unknown, Some([b'{' | b'[', ..])) => Body::Json(Vec::new()),
            (Body::Unknown, _) => Body::Events(Splitter::default()),
            (known, _) => known,
        };
        let (mut flow, buffered) = match (&mut body, bytes) {
            // The last event may lack its blank line.
            (Body::Events(splitter), _) => {
                (self.split(splitter, bytes.unwrap_or(b"\n\n\n"))?, splitter.buffered())
            }
            (Body::Json(json), Some(bytes)) => {
                json.extend_from_slice(bytes);
                (Flow::More, json.len())
            }
            (Body::Json(json), None) => (self.whole(json)?, 0),
            (Body::Unknown, _) => (Flow::More, 0),
        };
        if flow == Flow::More && bytes.is_some() {
            if buffered > self.output_limit.saturating_mul(2).saturating_add(EVENT_OVERHEAD_BYTES) {
                return Err(self.too_large());
            }
            self.body = body;
            return Ok(Flow::More);
        }
        if let Some(held) = self.held.take()
            && flow == Flow::More
        {
            flow = self.decode(&held)?;
        }
        if let Some(token) = self.decoder.continuation()
            && self.reply.requests() <= MAX_CONTINUATIONS
        {
            self.continuation = Some(token);
            self.reply.begin_request();
            return Ok(Flow::Closed);
        }
        let stop = self.decoder.end(flow == Flow::Closed, &mut self.reply)?;
        if matches!(body, Body::Json(_)) && self.reply.is_missing(stop) {
            return Err(ModelError::transient("the provider's response holds no answer"));
        }
        self.reply.finish(stop);
        Ok(Flow::Closed)
    }

    /// This number grows with the answer, and not with what only keeps a connection open.
    pub fn progress(&self) -> usize {
        match &self.body {
            Body::Json(json) => json.trim_ascii_end().len(),
            _ => self.reply.bytes(),
        }
    }

    /// The answer so far, and the bytes that are not an event yet.
    pub fn held_bytes(&self) -> usize {
        let buffered = match &self.body {
            Body::Unknown => 0,
            Body::Events(splitter) => splitter.buffered(),
            Body::Json(json) => json.len(),
        };
        self.reply.bytes() + buffered
    }

    pub fn may_be_thinking(&self, model_thinks: bool) -> bool {
        self.reply.may_be_thinking(model_thinks)
    }

    pub fn next_event(&mut self) -> Option<ModelEvent> {
        self.reply.next_event()
    }

    /// Once a body has ended, this gives the token for the rest of the answer, if there is more.
    pub fn continuation(&mut self) -> Option<String> {
        self.continuation.take()
    }

    fn split(&mut self, splitter: &mut Splitter, mut bytes: &[u8]) -> Result<Flow, ModelError> {
        while let Some(frame) = splitter.next(&mut bytes) {
            let flow = match frame.data.trim_ascii() {
                b"[DONE]" => {
                    self.held.take().map(|held| self.decode(&held)).transpose()?;
                    Flow::Closed
                }
                data if frame.name == "error" => {
                    let body =
                        serde_json::from_slice(data).unwrap_or_else(|_| String::from_utf8_lossy(data).into());
                    return Err(Failure::in_stream(&body));
                }
                json @ [b'{', ..] => self.event(json)?,
                _ => Flow::More,
            };
            if flow == Flow::Closed {
                return Ok(flow);
            }
        }
        Ok(Flow::More)
    }

    /// Reads a body that is one object, or several in a list or on lines.
    fn whole(&mut self, json: &[u8]) -> Result<Flow, ModelError> {
        for value in Deserializer::from_slice(json).into_iter::<&RawValue>() {
            let value = value?;
            for object in serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]) {
                if self.event(object.get().as_bytes())? == Flow::Closed {
                    return Ok(Flow::Closed);
                }
            }
        }
        Ok(Flow::More)
    }

    fn event(&mut self, json: &[u8]) -> Result<Flow, ModelError> {
        if let Some(held) = self.held.take() {
            let [first, second] = surrogates::rejoin(&held, json).unwrap_or_else(|| [held, json.to_vec()]);
            return if self.decode(&first)? == Flow::Closed { Ok(Flow::Closed) } else { self.event(&second) };
        }
        if surrogates::ends_in_half(json) {
            self.held = Some(json.to_vec());
            return Ok(Flow::More);
        }
        self.decode(json)
    }

    fn decode(&mut self, json: &[u8]) -> Result<Flow, ModelError> {
        let flow = self.decoder.event(&surrogates::replace_halves(json), &mut self.reply)?;
        if self.reply.bytes() > self.output_limit {
            while self.reply.next_event().is_some() {}
            return Err(self.too_large());
        }
        Ok(flow)
    }

    fn too_large(&self) -> ModelError {
        let limit = self.output_limit;
        ModelError::permanent(format!(
            "the model's output is larger than `limits.model_output_bytes` ({limit})"
        ))
    }
}
