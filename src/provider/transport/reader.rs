//! Turns the bytes of a streamed response into model events.

use super::sse::Splitter;
use crate::provider::{
    ModelError, ModelEvent,
    wire::{Answer, Decoder, Failure, Flow, Origin},
};

/// An event holds more than output: escapes, and on Responses a copy of the instructions and tools.
const EVENT_OVERHEAD_BYTES: usize = 1 << 20;

pub struct Reader<D> {
    splitter: Splitter,
    decoder: D,
    answer: Answer,
    output_limit: usize,
}

impl<D: Decoder> Reader<D> {
    pub fn new(decoder: D, origin: Origin, output_limit: usize) -> Self {
        Self { splitter: Splitter::default(), decoder, answer: Answer::new(origin), output_limit }
    }

    /// Takes one network read, or `None` at the end of the body. Events that precede an error are kept.
    pub fn read(&mut self, bytes: Option<&[u8]>) -> Result<Flow, ModelError> {
        let flow = match bytes {
            Some(bytes) => self.split(bytes)?,
            // The last event may lack its blank line.
            None => self.split(b"\n\n\n")?,
        };
        if flow == Flow::More && bytes.is_some() {
            return Ok(Flow::More);
        }
        let stop = self.decoder.end(flow == Flow::Closed, &mut self.answer)?;
        self.answer.finish(stop);
        Ok(Flow::Closed)
    }

    pub fn next_event(&mut self) -> Option<ModelEvent> {
        self.answer.next_event()
    }

    fn split(&mut self, mut bytes: &[u8]) -> Result<Flow, ModelError> {
        while let Some(frame) = self.splitter.next(&mut bytes) {
            let flow = match frame.data.trim_ascii() {
                b"[DONE]" => Flow::Closed,
                data if frame.is_error => {
                    let body =
                        serde_json::from_slice(data).unwrap_or_else(|_| String::from_utf8_lossy(data).into());
                    return Err(Failure::in_stream(&body));
                }
                json @ [b'{', ..] => self.decoder.event(json, &mut self.answer)?,
                _ => Flow::More,
            };
            if self.answer.bytes() > self.output_limit {
                while self.answer.next_event().is_some() {}
                return Err(self.too_large());
            }
            if flow == Flow::Closed {
                return Ok(flow);
            }
        }
        if self.splitter.buffered() > self.output_limit.saturating_mul(2).saturating_add(EVENT_OVERHEAD_BYTES)
        {
            return Err(self.too_large());
        }
        Ok(Flow::More)
    }

    fn too_large(&self) -> ModelError {
        let limit = self.output_limit;
        ModelError::permanent(format!(
            "the model's output is larger than `limits.model_output_bytes` ({limit})"
        ))
    }
}
