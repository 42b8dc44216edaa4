//! Records the inputs of a model request, and rebuilds the request from them. The view is a pure function, so the
//! record needs no copy of the thread's messages or files.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use super::{DocumentText, History, history::Cut, view, view::Trait};
use crate::{
    agent::documents,
    cpu,
    document::Reader,
    domain::{
        Attachment, BlockId, BuiltinTool, CallSettings, Effort, FileId, Json, MessageBody, Owner,
        ParkedSummary, Part, RequestPart, RequestRecord, ToolSpec, to_stored,
    },
    provider::{ModelRequest, RecordedModel, Target},
};

/// A field of `provider_options` is a secret if its name ends in one of these, ignoring case, `_` and `-`.
const SECRET_ENDINGS: [&str; 10] = [
    "token",
    "secret",
    "password",
    "authorization",
    "headers",
    "credentials",
    "apikey",
    "accesskey",
    "secretkey",
    "connectionstring",
];

/// The part of a record that is stored anew for each model call.
#[derive(Serialize, Deserialize)]
struct Outline {
    model: RecordedModel,
    /// The request was made from the blocks before this one.
    next_block: BlockId,
    temperature: Option<f64>,
    max_tokens: Option<u32>,
    reasoning: Option<Effort>,
    builtin_tools: Vec<BuiltinTool>,
    #[serde(default, skip_serializing_if = "CallSettings::is_empty")]
    call: CallSettings,
}

/// The inputs that seldom change between calls. Each non-empty field is stored as a `RequestPart` that calls share.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Shared {
    instructions: Option<String>,
    tools: Vec<ToolSpec>,
    response_schema: Option<Value>,
    provider_options: Option<Json>,
    traits: Vec<Trait>,
    /// The first and last block of each parked stretch.
    parked: Vec<(BlockId, BlockId)>,
    summary: Option<ParkedSummary>,
    /// What the model got for attachments whose files were gone, did not fit or are in the workspace, each with its block
    /// and its index among the block's parts.
    unloaded: Vec<(BlockId, usize, Part)>,
    /// The attachments that had been read, each with its block and index. The record holds none of a file's text, which
    /// must go when the file does.
    documents: Vec<(BlockId, usize, ReadDocument)>,
    /// The built-ins' parts of the prompt, which no message holds.
    notes: Vec<(BlockId, MessageBody)>,
    cuts: Vec<(BlockId, Cut)>,
}

/// How many bytes of a document's text were kept and whether it had more, or why it could not be read.
type ReadDocument = Result<(usize, bool), String>;

/// Makes the records of one claim's model calls, and remembers which parts are already stored.
#[derive(Default)]
pub struct Recorder {
    stored: HashSet<Uuid>,
    /// The names of the latest request's tools, and their part. A claim's tools keep their definitions.
    tools: (Vec<String>, Option<Uuid>),
}

impl Recorder {
    /// Records request `number`. The other arguments are those that [`view`] is given.
    pub fn record(
        &mut self,
        number: i32,
        history: &History,
        asked: &ModelRequest<'_>,
        target: &Target,
        traits: &[Trait],
    ) -> RequestRecord {
        let mut options = Value::from(asked.provider_options.cloned());
        hide_secrets(&mut options, false);
        let parts = [
            part("instructions", asked.instructions),
            part("response_schema", asked.response_schema),
            part("provider_options", options.as_object().filter(|options| !options.is_empty())),
            part("traits", traits),
            part("parked", history.parked().collect::<Vec<_>>()),
            part("summary", history.summary()),
            part("unloaded", unloaded(history)),
            part("documents", documents(history)),
            part("notes", history.prompt_parts()),
            part("cuts", history.cuts().collect::<Vec<_>>()),
        ];
        let mut new_parts: Vec<RequestPart> = parts.into_iter().flatten().collect();
        let mut parts: Vec<Uuid> = new_parts.iter().map(|part| part.digest).collect();
        let names = asked.tools.iter().map(|tool| &tool.name);
        if names.clone().ne(&self.tools.0) {
            let tools = part("tools", &asked.tools);
            self.tools = (names.cloned().collect(), tools.as_ref().map(|part| part.digest));
            new_parts.extend(tools);
        }
        parts.extend(self.tools.1);
        new_parts.retain(|part| self.stored.insert(part.digest));
        let outline = Outline {
            model: RecordedModel::of(target),
            next_block: history.next_block(),
            temperature: asked.temperature,
            max_tokens: asked.max_tokens,
            reasoning: asked.reasoning,
            builtin_tools: asked.builtin_tools.to_vec(),
            call: asked.call.clone(),
        };
        RequestRecord { number, outline: to_stored(&outline), parts, new_parts }
    }
}

fn part(name: &str, value: impl Serialize) -> Option<RequestPart> {
    let json = to_stored(&HashMap::from([(name, value)]));
    let is_empty = matches!(&json[name.len() + r#"{"":"#.len()..], b"null}" | b"[]}");
    (!is_empty).then(|| RequestPart::new(json))
}

fn unloaded(history: &History) -> Vec<(BlockId, usize, &Part)> {
    let parts = history
        .blocks()
        .iter()
        .flat_map(|block| block.body.parts.iter().enumerate().map(|(index, part)| (block.id, index, part)));
    let is_empty = |it: &Attachment| it.data.is_none() && it.url.is_none();
    let is_unloaded = |(block, index, part): &(BlockId, usize, &Part)| {
        history.is_stand_in(*block, *index)
            || matches!(part, Part::Image(it) | Part::File(it) if is_empty(it))
    };
    parts.filter(is_unloaded).collect()
}

fn documents(history: &History) -> Vec<(BlockId, usize, ReadDocument)> {
    let extent = |text: &Result<DocumentText, String>| {
        text.as_ref().map(|it| (it.text.len(), it.is_cut)).map_err(Clone::clone)
    };
    history.documents().iter().map(|((block, index), text)| (*block, *index, extent(text))).collect()
}

fn hide_secrets(value: &mut Value, is_secret: bool) {
    match value {
        Value::String(text) if is_secret => *text = "[secret]".into(),
        Value::Array(items) => items.iter_mut().for_each(|item| hide_secrets(item, is_secret)),
        Value::Object(fields) => {
            for (name, field) in fields {
                let name = name.to_lowercase().replace(['_', '-'], "");
                let names_secret = name == "key" || SECRET_ENDINGS.iter().any(|end| name.ends_with(end));
                hide_secrets(field, is_secret || names_secret);
            }
        }
        _ => {}
    }
}

/// A request's record, read back from the store.
pub struct PastRequest {
    outline: Outline,
    shared: Shared,
}

impl PastRequest {
    pub fn parse(record: Json) -> serde_json::Result<Self> {
        Ok(Self { outline: Outline::deserialize(&record)?, shared: Shared::deserialize(&record)? })
    }

    /// The first and last block of each stretch that was not parked.
    pub fn blocks(&self) -> Vec<(BlockId, BlockId)> {
        let parked = self.shared.parked.iter();
        let firsts = [BlockId::FIRST].into_iter().chain(parked.clone().map(|(_, last)| last.next()));
        let ends = parked.map(|(first, _)| *first).chain([self.outline.next_block]);
        firsts.zip(ends.map(|end| BlockId(end.0 - 1))).collect()
    }

    /// The files that were loaded for these messages.
    pub fn files(&self, messages: &[(BlockId, MessageBody)]) -> HashSet<FileId> {
        let parts = messages.iter().flat_map(|(block, body)| {
            body.parts.iter().enumerate().filter(|(index, _)| self.unloaded(*block, *index).is_none())
        });
        let file = |(_, part): (_, &Part)| match part {
            Part::Image(attachment) | Part::File(attachment) => attachment.file_id,
            _ => None,
        };
        parts.filter_map(file).collect()
    }

    fn unloaded(&self, block: BlockId, index: usize) -> Option<&Part> {
        self.shared.unloaded.iter().find(|it| (it.0, it.1) == (block, index)).map(|(.., part)| part)
    }

    /// Rebuilds the request's body. `messages` are those in [`Self::blocks`], `results` says where their calls' results
    /// are, and `files` holds those of [`Self::files`] that still exist.
    pub async fn body(
        &self,
        messages: Vec<(BlockId, MessageBody)>,
        results: Vec<(String, BlockId)>,
        files: &HashMap<FileId, Vec<u8>>,
        reader: &Reader,
        owner: &Owner,
    ) -> Vec<u8> {
        let mut history = cpu::blocking(|| self.history(messages, results, files));
        for (block, index, extent) in self.shared.documents.clone() {
            let text = async {
                let (bytes, is_cut) = extent?;
                Ok(DocumentText {
                    is_cut,
                    ..documents::read(reader, owner, &history, (block, index), bytes).await?
                })
            };
            let text = text.await;
            history.set_document((block, index), text);
        }
        cpu::blocking(|| self.encode(&history))
    }

    fn history(
        &self,
        mut messages: Vec<(BlockId, MessageBody)>,
        results: Vec<(String, BlockId)>,
        files: &HashMap<FileId, Vec<u8>>,
    ) -> History {
        for (block, body) in &mut messages {
            for (index, part) in body.parts.iter_mut().enumerate() {
                let is_image = matches!(part, Part::Image(_));
                let (Part::Image(stored) | Part::File(stored)) = part else { continue };
                let file = stored.file_id.take();
                *part = match (self.unloaded(*block, index), file.filter(|id| !files.contains_key(id))) {
                    (Some(unloaded), _) => unloaded.clone(),
                    (_, Some(id)) => {
                        Part::text(format!("[the file {id} stood here, and has been deleted since]"))
                    }
                    _ => std::mem::take(stored).identify(file.map(|id| files[&id].clone()), is_image),
                };
            }
        }
        let shared = &self.shared;
        let mut history = History::new(messages, results);
        history.set_prompt_parts(shared.notes.clone());
        history.set_summary(shared.summary.clone());
        for (block, cut) in &shared.cuts {
            history.cut(*block, cut.clone());
        }
        history
    }

    fn encode(&self, history: &History) -> Vec<u8> {
        let Self { outline, shared } = self;
        let target = outline.model.target();
        let asked = ModelRequest {
            model: &target.name,
            instructions: shared.instructions.as_deref(),
            messages: Vec::new(),
            tools: shared.tools.iter().collect(),
            builtin_tools: &outline.builtin_tools,
            temperature: outline.temperature,
            max_tokens: outline.max_tokens,
            max_output_tokens: None,
            reasoning: outline.reasoning,
            call: outline.call.clone(),
            may_think: false,
            response_schema: shared.response_schema.as_ref(),
            provider_options: shared.provider_options.as_ref(),
            workarounds: Vec::new(),
            api_key: None,
        };
        outline.model.body(&view(history, &asked, &target, &shared.traits).request())
    }
}
