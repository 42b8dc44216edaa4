//! The adapters without a network: bytes in, events out; history in, request out.

mod failures;
mod fuzz;
mod quirks;
mod recordings;
mod requests;
mod resend;

use std::borrow::Cow;

use serde_json::Value;

use super::{
    ModelError, ModelEvent, ModelRequest, Reply,
    anthropic::Anthropic,
    chat::Chat,
    gemini::Gemini,
    responses::Responses,
    transport::ResponseReader,
    wire::{Flow, Lacks, Origin, Wire},
};
use crate::domain::{MessageBody, Part, Role, ToolCall, Usage};

/// A protocol, as functions that do not carry its type.
#[derive(Clone, Copy)]
struct Adapter {
    name: &'static str,
    encode: fn(&ModelRequest<'_>) -> Value,
    decode: fn(&ModelRequest<'_>, &[&[u8]]) -> Outcome,
}

const CHAT: Adapter = Adapter::of::<Chat>();
const RESPONSES: Adapter = Adapter::of::<Responses>();
const ANTHROPIC: Adapter = Adapter::of::<Anthropic>();
const GEMINI: Adapter = Adapter::of::<Gemini>();
const ALL: [Adapter; 4] = [CHAT, RESPONSES, ANTHROPIC, GEMINI];

impl Adapter {
    const fn of<W: Wire>() -> Self {
        Self { name: W::NAME, encode: |request| setup::<W>(request).0, decode: decode::<W> }
    }

    /// Reads a whole stream as the answer to [`question`].
    fn read(self, stream: impl AsRef<[u8]>) -> Outcome {
        (self.decode)(&request(&[question()]), &[stream.as_ref()])
    }

    /// Reads events that are given one to a line.
    fn events(self, lines: &str) -> Outcome {
        self.read(lines.lines().map(|line| format!("data: {line}\n\n")).collect::<String>())
    }

    /// An answer with reasoning, a built-in tool, a citation and two calls.
    fn fixture(self) -> String {
        let path = format!("{}/src/provider/tests/fixtures/{}.sse", env!("CARGO_MANIFEST_DIR"), self.name);
        std::fs::read_to_string(path).unwrap()
    }
}

fn setup<W: Wire>(request: &ModelRequest<'_>) -> (Value, ResponseReader<W::Decoder>) {
    let origin = Origin { provider: "acme".into(), protocol: W::NAME, model: request.model.into() };
    let encoded =
        W::new("acme", &"http://localhost".parse().unwrap()).encode(request, &origin, &mut Lacks::default());
    (encoded.body, ResponseReader::new(encoded.decoder, origin, 1 << 20))
}

fn decode<W: Wire>(request: &ModelRequest<'_>, reads: &[&[u8]]) -> Outcome {
    let mut reader = setup::<W>(request).1;
    let mut flows = reads.iter().copied().map(Some).chain([None]).map(|bytes| reader.read(bytes));
    let error = flows.find(|flow| !matches!(flow, Ok(Flow::More))).unwrap().err();
    let mut outcome = Outcome { error, ..Outcome::default() };
    let mut announced = 0;
    while let Some(event) = reader.next_event() {
        assert!(outcome.reply.is_none(), "an event follows the reply");
        match event {
            ModelEvent::Warning(_) | ModelEvent::Size(_) => {}
            ModelEvent::Text(text) => outcome.text += &text,
            ModelEvent::Reasoning(text) => outcome.reasoning += &text,
            ModelEvent::ReasoningState(state) => outcome.states.push(state.data),
            ModelEvent::ToolCallDelta { index, .. } => announced = announced.max(index + 1),
            ModelEvent::ToolCall { index, call } => {
                assert!(index == outcome.calls.len() && index < announced);
                outcome.calls.push(call);
            }
            ModelEvent::BuiltinToolResult { tool, .. } => outcome.builtins.push(tool),
            ModelEvent::Usage(usage) => outcome.usage = Some(usage),
            ModelEvent::Done(reply) => outcome.reply = Some(reply),
        }
    }
    assert_ne!(outcome.reply.is_some(), outcome.error.is_some(), "a call ends with a reply or an error");
    if let Some(reply) = &outcome.reply {
        let message = MessageBody::new(Role::Assistant, reply.parts.clone());
        assert_eq!(message.text(), outcome.text);
        assert!(message.tool_calls().eq(&outcome.calls));
    }
    outcome
}

#[derive(Debug, Default)]
struct Outcome {
    text: String,
    reasoning: String,
    states: Vec<Value>,
    calls: Vec<ToolCall>,
    builtins: Vec<String>,
    usage: Option<Usage>,
    reply: Option<Reply>,
    error: Option<ModelError>,
}

impl Outcome {
    /// The thread after this answer and a result for each of its calls, as read back from the store.
    fn history(&self) -> Vec<MessageBody> {
        let mut parts = self.reply.as_ref().map_or(Vec::new(), |reply| reply.parts.clone());
        let mut results = Vec::new();
        for part in &mut parts {
            if let Part::ToolCall { call, .. } = part {
                if call.id.is_empty() {
                    call.id = format!("made{}", results.len());
                }
                results.push(MessageBody::tool_result(&call.id, vec![Part::text("ok")], false));
            }
        }
        let history = [vec![question(), MessageBody::new(Role::Assistant, parts)], results].concat();
        crate::domain::from_stored(&crate::domain::to_stored(&history)).unwrap()
    }
}

fn question() -> MessageBody {
    user("Weather in Oslo and Lima?")
}

fn user(text: &str) -> MessageBody {
    MessageBody::from_text(Role::User, text)
}

fn request(messages: &[MessageBody]) -> ModelRequest<'_> {
    ModelRequest {
        model: "m",
        messages: messages.iter().map(Cow::Borrowed).collect(),
        ..ModelRequest::default()
    }
}

/// Cuts `bytes` into reads of up to `longest` bytes.
fn split<'a>(mut bytes: &'a [u8], longest: usize, rng: &mut fastrand::Rng) -> Vec<&'a [u8]> {
    std::iter::from_fn(|| bytes.split_off(..rng.usize(1..=longest).min(bytes.len().max(1)))).collect()
}
