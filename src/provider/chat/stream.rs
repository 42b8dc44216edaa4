//! Reads a Chat Completions stream, going by what arrives and not by who is thought to send it.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    chunk::{CallDelta, Chunk, Delta},
    think::{Split, ThinkTags},
};
use crate::{
    domain::{StopReason, to_stored},
    provider::{
        ModelError,
        wire::{
            Decoder, Failure, Flow, PartIndex, ReplyBuilder, arguments::repeats, elements, non_empty, object,
            openai, string,
        },
    },
};

#[derive(Default)]
pub struct ChatDecoder {
    stop: Option<StopReason>,
    refused: bool,
    tags: ThinkTags,
    reasoning: Option<PartIndex>,
    /// The reasoning came as `reasoning_content`, which its server expects back beside the calls.
    wants_reasoning: bool,
    reasoning_details: Vec<Value>,
    /// The latest call at each `index`, with its id.
    calls: HashMap<Option<i64>, (PartIndex, String)>,
}

impl Decoder for ChatDecoder {
    fn event(&mut self, json: &[u8], reply: &mut ReplyBuilder) -> Result<Flow, ModelError> {
        let chunk: Chunk = serde_json::from_slice(json)?;
        if let Some(usage) = chunk.usage.as_deref().or_else(|| chunk.x_groq.as_ref()?.get("usage")) {
            reply.usage(openai::usage(usage, ["prompt_tokens", "completion_tokens"]));
        }
        if let Some(error) = chunk.error {
            return Err(Failure::in_stream(&error));
        }
        let choice = chunk.choices.and_then(|choices| choices.0);
        let Some(choice) = choice.filter(|choice| choice.index.unwrap_or(0) == 0) else {
            return Ok(Flow::More);
        };
        if let Some(error) = choice.error {
            return Err(Failure::in_stream(&error));
        }
        if let Some(delta) = choice.delta {
            self.delta(*delta, reply);
        } else if let Some(mut message) = choice.message
            && reply.last().is_none()
        {
            for (index, call) in (0..).zip(message.tool_calls.iter_mut().flatten()) {
                call.index = Some(index);
            }
            self.delta(*message, reply);
            self.stop = Some(StopReason::Stop);
        }
        match choice.finish_reason.as_deref() {
            None | Some("") => {}
            Some("length" | "model_length") => self.stop = Some(StopReason::Length),
            Some("content_filter") => self.stop = Some(StopReason::ContentFilter),
            Some(reason @ ("error" | "abort" | "insufficient_system_resource")) => {
                return Err(ModelError::broken_off(reason));
            }
            Some(_) => self.stop = self.stop.or(Some(StopReason::Stop)),
        }
        Ok(Flow::More)
    }

    fn end(&mut self, closed: bool, reply: &mut ReplyBuilder) -> Result<StopReason, ModelError> {
        let held = self.tags.finish();
        self.write(held, reply);
        // Servers leave out either `finish_reason` or `[DONE]`, but not both.
        let implied = (closed && reply.last().is_some()).then_some(StopReason::Stop);
        let stop = self.stop.or(implied).ok_or_else(ModelError::cut_off)?;
        if let Some(part) = self.reasoning {
            let text = (self.wants_reasoning && !self.calls.is_empty()).then(|| reply.written(part));
            let details = non_empty(std::mem::take(&mut self.reasoning_details));
            if text.is_some() || details.is_some() {
                reply.keep_reasoning(part, object! {"reasoning_content": text, "reasoning_details": details});
            }
        }
        Ok(if self.refused && stop == StopReason::Stop { StopReason::Refusal } else { stop })
    }
}

impl ChatDecoder {
    fn delta(&mut self, delta: Delta, reply: &mut ReplyBuilder) {
        self.wants_reasoning |= delta.reasoning_content.is_some();
        // Where a server fills several of these fields, they repeat each other.
        let shown = delta.reasoning.filter(|text| !text.is_empty()).or(delta.reasoning_content);
        let details = delta.reasoning_details.unwrap_or_default();
        if shown.is_some() || !details.is_empty() {
            let texts =
                details.iter().filter_map(|detail| string(detail, "text").or(string(detail, "summary")));
            self.think(shown.unwrap_or_else(|| texts.collect()), reply);
        }
        for detail in details {
            self.reasoning_detail(detail, reply);
        }
        match delta.content {
            Value::String(text) => {
                let split = self.tags.split(text);
                self.write(split, reply);
            }
            parts => {
                for part in elements(&parts) {
                    let thoughts = elements(&part["thinking"]);
                    for thought in thoughts.iter().filter_map(|thought| string(thought, "text")) {
                        self.think(thought.to_owned(), reply);
                    }
                    reply.text(string(part, "text").unwrap_or_default().to_owned());
                }
            }
        }
        if let Some(refusal) = delta.refusal.filter(|text| !text.is_empty()) {
            self.refused = true;
            reply.text(refusal);
        }
        for call in delta.tool_calls.into_iter().flatten() {
            self.call(call, reply);
        }
        // Groq lists each tool twice: as it starts, and with its output.
        for tool in delta.executed_tools.into_iter().flatten().filter(|tool| !tool["output"].is_null()) {
            let part = reply.open_builtin(string(&tool, "type").unwrap_or("tool"));
            reply.builtin_result(part, tool);
        }
        for annotation in delta.annotations.iter().flatten() {
            openai::cite(annotation, reply);
        }
    }

    fn write(&mut self, Split { thought, text }: Split, reply: &mut ReplyBuilder) {
        if !thought.is_empty() {
            self.think(thought, reply);
        }
        reply.text(text);
    }

    fn think(&mut self, text: String, reply: &mut ReplyBuilder) {
        let part = *self.reasoning.get_or_insert_with(|| reply.open_reasoning());
        reply.append(part, text);
    }

    /// OpenRouter streams an entry's text in fragments, and then its signature; it wants them back as one.
    fn reasoning_detail(&mut self, detail: Value, reply: &mut ReplyBuilder) {
        let continued = self.reasoning_details.last_mut().filter(|last| {
            matches!(string(last, "type"), Some("reasoning.text" | "reasoning.summary"))
                && last["type"] == detail["type"]
                && last["index"] == detail["index"]
                && (string(last, "signature").is_none() || string(&detail, "text").is_none())
        });
        match (continued, detail) {
            (Some(Value::Object(entry)), Value::Object(fragment)) => {
                for (key, value) in fragment {
                    match (entry.get_mut(&key), value) {
                        (Some(Value::String(text)), Value::String(more))
                            if key == "text" || key == "summary" =>
                        {
                            reply.charge(more.len());
                            text.push_str(&more);
                        }
                        (Some(known), value) if value.is_null() || value == "" || *known == value => {}
                        (_, value) => {
                            reply.charge(key.len() + to_stored(&value).len());
                            entry.insert(key, value);
                        }
                    }
                }
            }
            (_, detail) => {
                reply.charge(to_stored(&detail).len());
                self.reasoning_details.push(detail);
            }
        }
    }

    fn call(&mut self, delta: CallDelta, reply: &mut ReplyBuilder) {
        let function = delta.function.unwrap_or_default();
        let id = delta.id.unwrap_or_default();
        let name = function.name.unwrap_or_default();
        let arguments = match function.arguments {
            Value::String(fragment) => fragment,
            Value::Null => String::new(),
            whole => whole.to_string(),
        };
        // Some servers give every call the same `index`, or none. A named fragment then starts another
        // call if its id is new or, lacking ids, if it opens an object after a whole one.
        let continued = self.calls.get(&delta.index).filter(|(part, known)| {
            let new_id = !id.is_empty() && !known.is_empty() && id != *known;
            let reopens = || arguments.starts_with('{') && is_whole(reply.written(*part));
            name.is_empty() || !(new_id || (id.is_empty() && reopens()))
        });
        // A gateway may send a finished call once more, under another `index` or without its id.
        let continued = continued.or_else(|| {
            self.calls.iter().find_map(|(index, call @ (part, known))| {
                let same = !known.is_empty() && (id == *known || (id.is_empty() && *index == delta.index));
                (same && reply.called(*part) == name && repeats(reply.written(*part), &arguments))
                    .then_some(call)
            })
        });
        let part = match continued {
            Some(&(part, _)) => {
                reply.identify_call(part, &id, &name);
                part
            }
            None => {
                let part = reply.open_call(&id, &name);
                self.calls.insert(delta.index, (part, id));
                part
            }
        };
        reply.append(part, arguments);
        if let Some(extra) = delta.extra_content {
            reply.charge(to_stored(&extra).len());
            reply.keep_reasoning(part, object! {"extra_content": extra});
        }
    }
}

fn is_whole(arguments: &str) -> bool {
    arguments.ends_with('}') && serde_json::from_str::<serde::de::IgnoredAny>(arguments).is_ok()
}
