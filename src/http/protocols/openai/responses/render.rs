//! A response's output as the Responses protocol's events, and as the object that they add up to.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::{
    domain::{ActionType, PendingAction, StopReason, Usage},
    http::protocols::openai::{
        input::APPROVAL_PREFIX,
        items::{function_call, output_text},
        output::{Ending, Output},
        tools::{CUSTOM_INPUT, Declared, SERVER_LABEL, Tools},
    },
    service::responses::{Response, ResponseId},
};

pub fn public_id(id: ResponseId) -> String {
    format!("resp_{}_{}", id.run, id.after_seq)
}

/// From a response's id, or from that of an item of its output.
pub fn parse_id(id: &str) -> Option<ResponseId> {
    let mut words = id.split('_').skip(1);
    Some(ResponseId { run: words.next()?.parse().ok()?, after_seq: words.next()?.parse().ok()? })
}

pub struct Rendering {
    pub response: Value,
    /// The frames that have not been taken yet.
    pub frames: String,
    /// Frames before this sequence number are counted, and not written.
    first_wanted: u64,
    pub sequence: u64,
    /// What follows the prefix in each item's id.
    suffix: String,
    open: Option<OpenItem>,
    pub has_ended: bool,
}

struct OpenItem {
    id: String,
    is_text: bool,
    call: u32,
    text: String,
}

impl Rendering {
    pub fn new(source: &Response, first_wanted: u64) -> Self {
        let id = public_id(source.id);
        let mut response = json!({
            "id": id, "object": "response", "created_at": source.created_at.0.timestamp(), "completed_at": null,
            "status": "in_progress", "model": source.run.agent, "output": [], "usage": null, "error": null, "incomplete_details": null,
        });
        response.as_object_mut().expect("an object").extend(source.settings.clone());
        let suffix = id["resp".len()..].into();
        let mut rendering = Self {
            response,
            frames: String::new(),
            first_wanted,
            sequence: 0,
            suffix,
            open: None,
            has_ended: false,
        };
        rendering.emit_response("response.created");
        rendering.emit_response("response.in_progress");
        rendering
    }

    pub fn take(&mut self, output: Output, usage: Usage) {
        match output {
            Output::Reasoning(call, delta) => self.delta(false, call, delta),
            Output::Text(call, delta) => self.delta(true, call, delta),
            Output::End(ending) => self.end(ending, usage),
        }
    }

    /// For a response that is not streamed, and so has all that it will get of an open item.
    pub fn into_response(mut self) -> Value {
        self.close("completed");
        self.response
    }

    fn emit(&mut self, kind: &str, fields: impl FnOnce(&Self) -> Value) {
        if self.sequence >= self.first_wanted {
            let fields = fields(self).to_string();
            let (sequence, fields) = (self.sequence, &fields[1..]);
            write!(
                self.frames,
                "event: {kind}\ndata: {{\"type\":\"{kind}\",\"sequence_number\":{sequence},{fields}\n\n"
            )
            .ok();
        }
        self.sequence += 1;
    }

    fn emit_response(&mut self, kind: &str) {
        self.emit(kind, |it| json!({"response": it.response}));
    }

    fn output_index(&self) -> usize {
        self.response["output"].as_array().map_or(0, Vec::len)
    }

    fn add_item(&mut self, item: Value) {
        self.emit(
            "response.output_item.added",
            |it| json!({"output_index": it.output_index(), "item": item}),
        );
    }

    fn finish_item(&mut self, item: Value) {
        self.emit("response.output_item.done", |it| json!({"output_index": it.output_index(), "item": item}));
        self.response["output"].as_array_mut().expect("a list").push(item);
    }

    /// An event about the one part of an item. Text and reasoning differ only in their names.
    fn emit_part(
        &mut self,
        item: &OpenItem,
        [of_text, of_reasoning]: [&str; 2],
        (key, value): (&str, Value),
    ) {
        let (kind, index) =
            if item.is_text { (of_text, "content_index") } else { (of_reasoning, "summary_index") };
        self.emit(kind, |it| {
            let mut fields =
                json!({"item_id": item.id, "output_index": it.output_index(), index: 0, key: value});
            if item.is_text && key != "part" {
                fields["logprobs"] = json!([]);
            }
            fields
        });
    }

    fn delta(&mut self, is_text: bool, call: u32, delta: String) {
        if self.open.as_ref().is_some_and(|open| (open.is_text, open.call) != (is_text, call)) {
            self.close("completed");
        }
        let mut item = self.open.take().unwrap_or_else(|| {
            let id = format!("{}{}_{call}", if is_text { "msg" } else { "rs" }, self.suffix);
            let item = OpenItem { id, is_text, call, text: String::new() };
            self.add_item(item.json("in_progress", vec![]));
            self.emit_part(
                &item,
                ["response.content_part.added", "response.reasoning_summary_part.added"],
                ("part", item.part()),
            );
            item
        });
        item.text += &delta;
        self.emit_part(
            &item,
            ["response.output_text.delta", "response.reasoning_summary_text.delta"],
            ("delta", delta.into()),
        );
        self.open = Some(item);
    }

    fn close(&mut self, status: &str) {
        let Some(item) = self.open.take() else { return };
        self.emit_part(
            &item,
            ["response.output_text.done", "response.reasoning_summary_text.done"],
            ("text", json!(item.text)),
        );
        self.emit_part(
            &item,
            ["response.content_part.done", "response.reasoning_summary_part.done"],
            ("part", item.part()),
        );
        self.finish_item(item.json(status, vec![item.part()]));
    }

    fn ask(&mut self, action: PendingAction, tools: &Tools) {
        let PendingAction { tool_call_id, tool_name, arguments, action_type, .. } = action;
        if action_type == ActionType::Approval {
            let item = json!({
                "type": "mcp_approval_request", "id": format!("{APPROVAL_PREFIX}{tool_call_id}"),
                "server_label": SERVER_LABEL, "name": tool_name, "arguments": json!(arguments).to_string(),
            });
            self.add_item(item.clone());
            return self.finish_item(item);
        }
        let Declared { name, namespace, is_custom } = tools.declared(&tool_name);
        let (mut item, events, field) = if is_custom {
            let item = json!({
                "type": "custom_tool_call", "id": format!("ctc{}_{tool_call_id}", self.suffix), "call_id": tool_call_id,
                "name": name, "input": arguments.get(CUSTOM_INPUT), "status": "completed",
            });
            (item, "response.custom_tool_call_input", "input")
        } else {
            let item =
                function_call(format!("fc{}_{tool_call_id}", self.suffix), &tool_call_id, &name, &arguments);
            (item, "response.function_call_arguments", "arguments")
        };
        if let Some(namespace) = namespace {
            item["namespace"] = namespace.into();
        }
        let mut begun = item.clone();
        (begun[field], begun["status"]) = ("".into(), "in_progress".into());
        self.add_item(begun);
        for (step, key) in [("delta", "delta"), ("done", field)] {
            let (id, index) = (&item["id"], self.output_index());
            let fields = json!({"item_id": id, "output_index": index, "name": name, key: item[field]});
            self.emit(&format!("{events}.{step}"), |_| fields);
        }
        self.finish_item(item);
    }

    fn end(&mut self, ending: Ending, usage: Usage) {
        let (status, reason) = match &ending {
            Ending::Completed(StopReason::Length | StopReason::IterationLimit | StopReason::Budget) => {
                ("incomplete", Some("max_output_tokens"))
            }
            Ending::Completed(StopReason::Refusal | StopReason::ContentFilter) => {
                ("incomplete", Some("content_filter"))
            }
            Ending::Completed(_) | Ending::Paused(_) => ("completed", None),
            Ending::Cancelled => ("cancelled", None),
            Ending::Failed { .. } => ("failed", None),
        };
        self.close(if status == "completed" { status } else { "incomplete" });
        match ending {
            Ending::Paused(actions) => {
                let tools = Tools::read(&self.response["tools"]).unwrap_or_default();
                actions.into_iter().for_each(|action| self.ask(action, &tools));
            }
            Ending::Failed { message, .. } => {
                self.response["error"] = json!({"code": "server_error", "message": message})
            }
            _ => {}
        }
        self.response["status"] = status.into();
        self.response["incomplete_details"] = reason.map(|reason| json!({"reason": reason})).into();
        self.response["usage"] = json!({
            "input_tokens": usage.prompt_tokens.unwrap_or(0),
            "input_tokens_details": {"cached_tokens": usage.cache_read_tokens.unwrap_or(0), "cache_write_tokens": usage.cache_write_tokens.unwrap_or(0)},
            "output_tokens": usage.completion_tokens.unwrap_or(0),
            "output_tokens_details": {"reasoning_tokens": usage.reasoning_tokens.unwrap_or(0)},
            "total_tokens": usage.total_tokens.unwrap_or(0),
        });
        // The protocol has no event for a cancel.
        self.emit_response(&format!(
            "response.{}",
            if status == "cancelled" { "incomplete" } else { status }
        ));
        self.has_ended = true;
    }
}

impl OpenItem {
    fn part(&self) -> Value {
        if self.is_text {
            output_text(&self.text)
        } else {
            json!({"type": "summary_text", "text": self.text})
        }
    }

    fn json(&self, status: &str, parts: Vec<Value>) -> Value {
        if self.is_text {
            json!({"type": "message", "id": self.id, "role": "assistant", "status": status, "content": parts})
        } else {
            json!({"type": "reasoning", "id": self.id, "summary": parts})
        }
    }
}
