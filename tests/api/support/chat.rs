//! The `openai-chat` protocol, from the provider's side.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Duration, Gate, Reply, Value, json};

/// A streamed answer. Made into a [`Reply`], it gets the finish reason that fits it, and `[DONE]`.
#[derive(Clone)]
pub struct Chat {
    reply: Reply,
    calls: usize,
    usage: Option<Value>,
}

impl Chat {
    pub fn new() -> Self {
        Self { reply: Reply::sse(), calls: 0, usage: None }.delta(json!({"role": "assistant"}))
    }

    pub fn text(self, text: &str) -> Self {
        self.delta(json!({"content": text}))
    }

    pub fn reasoning(self, text: &str) -> Self {
        self.delta(json!({"reasoning_content": text}))
    }

    /// A whole call, with an id that no other call has.
    pub fn call(self, name: &str, arguments: Value) -> Self {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        let id = format!("call_{}", CALLS.fetch_add(1, Ordering::Relaxed));
        self.open_call(&id, name).arguments(&arguments.to_string())
    }

    /// The start of a call, which [`Self::arguments`] continues.
    pub fn open_call(mut self, id: &str, name: &str) -> Self {
        let function = json!({"name": name, "arguments": ""});
        let call = json!({"index": self.calls, "id": id, "type": "function", "function": function});
        self.calls += 1;
        self.delta(json!({"tool_calls": [call]}))
    }

    pub fn arguments(self, fragment: &str) -> Self {
        let call = json!({"index": self.calls - 1, "function": {"arguments": fragment}});
        self.delta(json!({"tool_calls": [call]}))
    }

    /// Reported at the end. Without it the provider reports none.
    pub fn usage(self, prompt: u64, completion: u64) -> Self {
        let total = prompt + completion;
        self.raw_usage(
            json!({"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": total}),
        )
    }

    pub fn raw_usage(self, usage: Value) -> Self {
        Self { usage: Some(usage), ..self }
    }

    pub fn delta(self, delta: Value) -> Self {
        Self { reply: self.reply.data(chunk(delta, None)), ..self }
    }

    pub fn gate(self, gate: &Gate) -> Self {
        Self { reply: self.reply.gate(gate), ..self }
    }

    pub fn pause(self, duration: Duration) -> Self {
        Self { reply: self.reply.pause(duration), ..self }
    }

    /// Never goes on from here.
    pub fn hang(self) -> Reply {
        self.reply.gate(&Gate::new())
    }

    /// The stream so far, with no ending.
    pub fn unfinished(self) -> Reply {
        self.reply
    }

    pub fn finish(self, reason: &str) -> Reply {
        let reply = self.reply.data(chunk(json!({}), Some(reason)));
        let usage = self.usage.map(|usage| json!({"choices": [], "usage": usage}));
        usage.into_iter().fold(reply, Reply::data).bytes("data: [DONE]\n\n")
    }
}

impl From<Chat> for Reply {
    fn from(chat: Chat) -> Self {
        let reason = if chat.calls > 0 { "tool_calls" } else { "stop" };
        chat.finish(reason)
    }
}

fn chunk(delta: Value, finish_reason: Option<&str>) -> Value {
    json!({
        "object": "chat.completion.chunk",
        "choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}],
    })
}

/// Why OpenAI would refuse these messages: each call needs one result, before any other message.
pub(super) fn unpaired_call(messages: &[Value]) -> Option<String> {
    let mut open: Vec<&Value> = Vec::new();
    for message in messages {
        if message["role"] == "tool" {
            let id = &message["tool_call_id"];
            let Some(at) = open.iter().position(|open| *open == id) else {
                return Some(format!("the tool message {id} answers no call"));
            };
            open.remove(at);
        } else if open.is_empty() {
            open.extend(message["tool_calls"].as_array().into_iter().flatten().map(|call| &call["id"]));
        } else {
            break;
        }
    }
    open.first().map(|id| format!("the tool call {id} has no tool message"))
}
