//! A client that holds a conversation, in one of the server's protocols.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use reqwest::RequestBuilder;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    client::{millis_since, text},
    node::Node,
};

/// A streamed answer, read to its end.
pub struct Answer {
    pub first_token_ms: f64,
    text: String,
    thread: String,
    first_frame: Value,
}

impl Answer {
    pub async fn to(request: RequestBuilder) -> Result<Self> {
        let start = Instant::now();
        let mut response = request.send().await?.error_for_status()?;
        let thread = response.headers().get("runwire-thread-id").context("no thread")?.to_str()?.to_owned();
        let (mut answer, mut first_token_ms, mut first_frame) = (String::new(), None, None);
        let mut unread = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            unread.extend_from_slice(&chunk);
            while let Some(end) = memchr::memchr(b'\n', &unread) {
                let line: Vec<u8> = unread.drain(..=end).collect();
                let data = line.strip_prefix(b"data: ").unwrap_or_default();
                let Ok(frame) = serde_json::from_slice::<Value>(data) else { continue };
                let places = ["/content_chunk", "/delta", "/choices/0/delta/content"];
                answer.extend(places.iter().find_map(|place| frame.pointer(place)?.as_str()));
                if !answer.is_empty() {
                    first_token_ms.get_or_insert_with(|| millis_since(start));
                }
                first_frame.get_or_insert(frame);
            }
        }
        let (first_token_ms, first_frame) = first_token_ms.zip(first_frame).context("no token came")?;
        Ok(Self { first_token_ms, text: answer, thread, first_frame })
    }
}

#[derive(Clone, Copy)]
pub enum Protocol {
    /// With the whole history in each request, as `useChat` sends it.
    AiSdk,
    /// With only the new message.
    AiSdkMessage,
    Completions,
    /// By `previous_response_id`.
    Responses,
}

pub struct Conversation<'a> {
    pub id: Uuid,
    pub protocol: Protocol,
    node: &'a Node,
    messages: Vec<Value>,
    last: Option<Answer>,
}

impl<'a> Conversation<'a> {
    pub fn new(node: &'a Node, protocol: Protocol) -> Self {
        Self { id: Uuid::new_v4(), node, protocol, messages: Vec::new(), last: None }
    }

    /// Returns the time to the answer's first token, in milliseconds.
    pub async fn say(&mut self, script: &str) -> Result<f64> {
        self.push("user", &Uuid::new_v4().to_string(), script);
        let answer = Answer::to(self.request(script)).await?;
        ensure!(self.last.as_ref().is_none_or(|last| last.thread == answer.thread), "it left its thread");
        self.push("assistant", text(&answer.first_frame["messageId"]), &answer.text);
        Ok(self.last.insert(answer).first_token_ms)
    }

    fn push(&mut self, role: &str, id: &str, text: &str) {
        self.messages.push(match self.protocol {
            Protocol::Completions | Protocol::Responses => json!({"role": role, "content": text}),
            Protocol::AiSdk | Protocol::AiSdkMessage => {
                json!({"id": id, "role": role, "parts": [{"type": "text", "text": text}]})
            }
        });
    }

    fn request(&self, script: &str) -> RequestBuilder {
        const AI_SDK: &str = "/v1/agents/default/ai-sdk";
        let Self { id, node, messages, .. } = self;
        match self.protocol {
            Protocol::AiSdk => node.post(AI_SDK, &json!({"id": id, "messages": messages})),
            Protocol::AiSdkMessage => node.post(AI_SDK, &json!({"id": id, "message": messages.last()})),
            Protocol::Completions => node.post(
                "/v1/chat/completions",
                &json!({"model": "default", "stream": true, "messages": messages}),
            ),
            Protocol::Responses => {
                let previous = self.last.as_ref().map(|last| &last.first_frame["response"]["id"]);
                let body = json!({"model": "default", "stream": true, "input": script, "previous_response_id": previous});
                node.post("/v1/responses", &body)
            }
        }
    }
}
