//! A segment as the Responses protocol's events, and as the object that they add up to.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::{Event, Failure, Incomplete, Payload, Place, ResponseObject};
use crate::{
    domain::{
        ActionType, OutputFile, PendingAction, Role, StopReason, ToolCall, Usage, knowledge::SEARCH_KNOWLEDGE,
    },
    http::protocols::{
        openai::{
            error::server_error,
            input::APPROVAL_PREFIX,
            items::{Annotation, Content, FileSearchResult, ItemBody, ResponseItem, Status},
            tools::{Declared, SERVER_LABEL, Tools, custom_input},
        },
        translate::{CUT_SHORT, Frames, Translator},
    },
    service::segment::{Ending, Item, ToolOutcome},
};

pub struct Rendering {
    response: ResponseObject,
    sequence: Sequence,
    open: Option<OpenItem>,
    /// The outputs so far, which annotate the response's last message.
    files: Vec<OutputFile>,
    /// The query of each call of `search_knowledge`, by the id of the call, if the request has a `file_search` tool.
    queries: HashMap<String, String>,
}

/// Numbers the events. A stream that is resumed counts those before `first_wanted`, and does not send them.
struct Sequence {
    next: u64,
    first_wanted: u64,
}

impl Sequence {
    fn emit(&mut self, kind: &str, place: Place, payload: Payload, out: &mut Frames) {
        if self.next >= self.first_wanted {
            out.push_named(kind, Event { r#type: kind, sequence_number: self.next, place, payload });
        }
        self.next += 1;
    }
}

/// A message or a reasoning item whose text is still coming.
struct OpenItem {
    kind: TextKind,
    id: String,
    output_index: usize,
    model_call: u32,
    text: String,
    annotations: Vec<Annotation>,
}

#[derive(Clone, Copy, PartialEq)]
enum TextKind {
    Message,
    Reasoning,
}

impl Translator for Rendering {
    fn start(&mut self, out: &mut Frames) {
        self.emit_response("response.created", out);
        self.emit_response("response.in_progress", out);
    }

    fn translate(&mut self, item: Item, out: &mut Frames) {
        match item {
            Item::Text { model_call, text } => self.delta(TextKind::Message, model_call, &text, out),
            Item::Reasoning { model_call, text } => self.delta(TextKind::Reasoning, model_call, &text, out),
            Item::File(file) => {
                self.files.retain(|earlier| earlier.path != file.path);
                self.files.push(file);
            }
            Item::ModelCallEnd(calls) => self.note_searches(calls),
            Item::ToolResult { call_id, outcome } => self.show_search(&call_id, outcome, out),
            Item::Citations(citations) => {
                self.annotate(citations.into_iter().filter_map(Annotation::of_citation).collect(), out)
            }
            Item::End(ending, usage) => self.end(ending, usage, out),
            _ => {}
        }
    }
}

impl Rendering {
    pub fn new(response: ResponseObject, first_wanted: u64) -> Self {
        Self {
            response,
            sequence: Sequence { next: 0, first_wanted },
            open: None,
            files: vec![],
            queries: HashMap::new(),
        }
    }

    /// For a response that is not streamed, and so has all that it will get of an open item.
    pub fn into_response(mut self) -> ResponseObject {
        self.close(Status::Completed, &mut Frames::default());
        self.response
    }

    fn emit_response(&mut self, kind: &str, out: &mut Frames) {
        self.sequence.emit(kind, Place::Response {}, Payload::Response { response: &self.response }, out);
    }

    fn add_item(&mut self, item: &ResponseItem, out: &mut Frames) {
        let place = Place::Item { output_index: self.response.output.len() };
        self.sequence.emit("response.output_item.added", place, Payload::Item { item }, out);
    }

    fn finish_item(&mut self, item: ResponseItem, out: &mut Frames) {
        let place = Place::Item { output_index: self.response.output.len() };
        self.sequence.emit("response.output_item.done", place, Payload::Item { item: &item }, out);
        self.response.output.push(item);
    }

    /// An item's id contains its response's, so that a later request can refer to the item by its id alone.
    fn item_id(&self, prefix: &str, suffix: &str) -> String {
        format!("{prefix}{}_{suffix}", self.response.id.trim_start_matches("resp"))
    }

    fn delta(&mut self, kind: TextKind, model_call: u32, delta: &str, out: &mut Frames) {
        if !self.open.as_ref().is_some_and(|open| open.kind == kind && open.model_call == model_call) {
            self.close(Status::Completed, out);
            self.open(kind, model_call, out);
        }
        let open = self.open.as_mut().expect("an item is open");
        open.text += delta;
        let (name, payload) = match kind {
            TextKind::Message => ("response.output_text.delta", Payload::TextDelta { delta, logprobs: [] }),
            TextKind::Reasoning => ("response.reasoning_summary_text.delta", Payload::Delta { delta }),
        };
        self.sequence.emit(name, open.place(), payload, out);
    }

    fn open(&mut self, kind: TextKind, model_call: u32, out: &mut Frames) {
        let (prefix, name) = match kind {
            TextKind::Message => ("msg", "response.content_part.added"),
            TextKind::Reasoning => ("rs", "response.reasoning_summary_part.added"),
        };
        let id = self.item_id(prefix, &model_call.to_string());
        let output_index = self.response.output.len();
        let open = OpenItem { kind, id, output_index, model_call, text: String::new(), annotations: vec![] };
        self.add_item(&open.item(Status::InProgress, vec![]), out);
        self.sequence.emit(name, open.place(), Payload::Part { part: &open.part() }, out);
        self.open = Some(open);
    }

    fn close(&mut self, status: Status, out: &mut Frames) {
        let Some(open) = self.open.take() else { return };
        let part = open.part();
        let mut emit = |name, payload| self.sequence.emit(name, open.place(), payload, out);
        if open.kind == TextKind::Message {
            emit("response.output_text.done", Payload::Text { text: &open.text, logprobs: [] });
            emit("response.content_part.done", Payload::Part { part: &part });
        } else {
            emit("response.reasoning_summary_text.done", Payload::Summary { text: &open.text });
            emit("response.reasoning_summary_part.done", Payload::Part { part: &part });
        }
        self.finish_item(open.item(status, vec![part]), out);
    }

    /// Adds them to the open message, or else to an empty one of their own.
    fn annotate(&mut self, annotations: Vec<Annotation>, out: &mut Frames) {
        if annotations.is_empty() {
            return;
        }
        if !self.open.as_ref().is_some_and(|open| open.kind == TextKind::Message) {
            self.close(Status::Completed, out);
            self.open(TextKind::Message, u32::MAX, out);
        }
        let open = self.open.as_mut().expect("a message is open");
        for annotation in annotations {
            let payload =
                Payload::Annotation { annotation_index: open.annotations.len(), annotation: &annotation };
            self.sequence.emit("response.output_text.annotation.added", open.place(), payload, out);
            open.annotations.push(annotation);
        }
    }

    /// A client that has not declared the tool would not know its item.
    fn note_searches(&mut self, calls: Vec<ToolCall>) {
        let mut tools = self.response.settings.get("tools").and_then(Value::as_array).into_iter().flatten();
        if tools.any(|tool| tool["type"] == "file_search") {
            let searches = calls.into_iter().filter(|call| call.name == SEARCH_KNOWLEDGE);
            self.queries.extend(
                searches.filter_map(|call| Some((call.id, call.arguments.get("query")?.as_str()?.into()))),
            );
        }
    }

    fn show_search(&mut self, call_id: &str, outcome: ToolOutcome, out: &mut Frames) {
        #[derive(Deserialize)]
        struct Found {
            sources: Vec<FileSearchResult>,
        }
        let Some(query) = self.queries.remove(call_id) else { return };
        let results = match outcome {
            ToolOutcome::Succeeded { text, .. } => {
                serde_json::from_str(&text).ok().map(|Found { sources }| sources)
            }
            _ => None,
        };
        let status = if results.is_some() { Status::Completed } else { Status::Failed };
        let id = self.item_id("fs", call_id);
        let item = |results, status| {
            ItemBody::FileSearchCall { queries: [query.clone()], results }.into_item(id.clone(), Some(status))
        };
        self.close(Status::Completed, out);
        self.add_item(&item(None, Status::InProgress), out);
        let place = Place::Search { item_id: &id, output_index: self.response.output.len() };
        for step in ["in_progress", "searching"].into_iter().chain(results.is_some().then_some("completed")) {
            self.sequence.emit(&format!("response.file_search_call.{step}"), place, Payload::None {}, out);
        }
        self.finish_item(item(results, status), out);
    }

    fn ask_for_approval(&mut self, action: PendingAction, out: &mut Frames) {
        // Clients show the arguments to the user, and have no other place for what else is asked.
        let arguments = match action.action_type {
            ActionType::Approval => json!(action.arguments).to_string(),
            _ => json!(action).to_string(),
        };
        let id = format!("{APPROVAL_PREFIX}{}", action.approval_id());
        let body =
            ItemBody::McpApprovalRequest { server_label: SERVER_LABEL, name: action.tool_name, arguments };
        let item = body.into_item(id, None);
        self.add_item(&item, out);
        self.finish_item(item, out);
    }

    fn ask_for_result(&mut self, action: PendingAction, tools: &Tools, out: &mut Frames) {
        let Declared { name, namespace, is_custom } = tools.declared(&action.tool_name);
        let id = self.item_id(if is_custom { "ctc" } else { "fc" }, &action.tool_call_id);
        let item = |text: &str, status| {
            let call_id = action.tool_call_id.clone();
            let body = match is_custom {
                true => ItemBody::CustomToolCall { call_id, name: name.clone(), input: text.into() },
                false => ItemBody::FunctionCall { call_id, name: name.clone(), arguments: text.into() },
            };
            ResponseItem { body, id: id.clone(), status: Some(status), namespace: namespace.clone() }
        };
        self.add_item(&item("", Status::InProgress), out);
        let text =
            &if is_custom { custom_input(&action.arguments) } else { json!(action.arguments).to_string() };
        let place = Place::Call { item_id: &id, output_index: self.response.output.len(), name: &name };
        let mut emit = |name, payload| self.sequence.emit(name, place, payload, out);
        if is_custom {
            emit("response.custom_tool_call_input.delta", Payload::Delta { delta: text });
            emit("response.custom_tool_call_input.done", Payload::Input { input: text });
        } else {
            emit("response.function_call_arguments.delta", Payload::Delta { delta: text });
            emit("response.function_call_arguments.done", Payload::Arguments { arguments: text });
        }
        self.finish_item(item(text, Status::Completed), out);
    }

    fn end(&mut self, ending: Ending, usage: Usage, out: &mut Frames) {
        self.response.incomplete_details = match ending {
            Ending::Completed(StopReason::Length | StopReason::IterationLimit | StopReason::Budget) => {
                Some(Incomplete::MaxOutputTokens)
            }
            Ending::Completed(StopReason::Refusal | StopReason::ContentFilter) => {
                Some(Incomplete::ContentFilter)
            }
            _ => None,
        };
        let (status, name) = match &ending {
            _ if self.response.incomplete_details.is_some() => (Status::Incomplete, "response.incomplete"),
            Ending::Completed(_) | Ending::Paused(_) => (Status::Completed, "response.completed"),
            // The protocol has no event for a cancel.
            Ending::Cancelled => (Status::Cancelled, "response.incomplete"),
            Ending::Failed { message, .. } => {
                self.response.error = Some(Failure { message: message.clone() });
                (Status::Failed, "response.failed")
            }
            Ending::CutShort => return self.cut_short(out),
        };
        let files = self.files.drain(..).enumerate();
        let outputs = files
            .map(|(index, file)| Annotation::FilePath { file_id: file.id, index, filename: file.filename })
            .collect();
        self.annotate(outputs, out);
        self.close(if status == Status::Completed { status } else { Status::Incomplete }, out);
        if let Ending::Paused(actions) = ending {
            let tools = self.response.settings.get("tools").and_then(|tools| Tools::read(tools).ok());
            let tools = tools.unwrap_or_default();
            for action in actions {
                match action.action_type {
                    ActionType::ClientTool => self.ask_for_result(action, &tools, out),
                    _ => self.ask_for_approval(action, out),
                }
            }
        }
        self.response.status = status;
        self.response.usage = Some(usage.into());
        self.emit_response(name, out);
    }

    /// The error repeats the last sequence number, so that a client which resumes from there misses nothing.
    fn cut_short(&self, out: &mut Frames) {
        let sequence_number = self.sequence.next.max(self.sequence.first_wanted) - 1;
        let error = server_error("unavailable", CUT_SHORT).error;
        let payload = Payload::Error { code: "unavailable", message: CUT_SHORT, param: (), error };
        out.push_named(
            "error",
            Event { r#type: "error", sequence_number, place: Place::Response {}, payload },
        );
    }
}

impl OpenItem {
    fn place(&self) -> Place<'_> {
        let Self { id: item_id, output_index, .. } = self;
        match self.kind {
            TextKind::Message => Place::Content { item_id, output_index: *output_index, content_index: 0 },
            TextKind::Reasoning => Place::Summary { item_id, output_index: *output_index, summary_index: 0 },
        }
    }

    fn part(&self) -> Content {
        match self.kind {
            TextKind::Message => Content::OutputText {
                text: self.text.clone(),
                annotations: self.annotations.clone(),
                logprobs: [],
            },
            TextKind::Reasoning => Content::SummaryText { text: self.text.clone() },
        }
    }

    fn item(&self, status: Status, content: Vec<Content>) -> ResponseItem {
        let id = self.id.clone();
        match self.kind {
            TextKind::Message => {
                ItemBody::Message { role: Role::Assistant, content }.into_item(id, Some(status))
            }
            TextKind::Reasoning => ItemBody::Reasoning { summary: content }.into_item(id, None),
        }
    }
}
