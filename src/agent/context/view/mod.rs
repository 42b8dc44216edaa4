//! What a model is sent: a pure function of the history, the run's settings and the model's traits.

pub mod client_results;
mod media;
mod order;
mod tools;
mod traits;

use std::borrow::Cow;

use serde_json::json;

pub use self::{
    media::{Sent, unsent_documents},
    tools::{fingerprint, is_unusual, key as tool_key},
    traits::Trait,
};
use super::history::{Entry, History};
use crate::{
    domain::{
        BlockId, CallSettings, Effort, MessageBody, Part, RECALL, RECALL_ALIAS, Role, ToolChoice, ToolSpec,
    },
    provider::{ModelRequest, Target, schema},
};

pub const EFFORTS: [Effort; 7] =
    [Effort::None, Effort::Minimal, Effort::Low, Effort::Medium, Effort::High, Effort::Xhigh, Effort::Max];

pub struct View<'a> {
    /// The request without its messages and tools.
    settings: ModelRequest<'a>,
    messages: Vec<Cow<'a, MessageBody>>,
    tools: Vec<Cow<'a, ToolSpec>>,
    pub attachments: Vec<Sent>,
    /// A warning for each thing that is left out or weakened.
    pub warnings: Vec<String>,
}

impl View<'_> {
    pub fn request(&self) -> ModelRequest<'_> {
        ModelRequest {
            messages: self.messages.iter().map(|message| Cow::Borrowed(&**message)).collect(),
            tools: self.tools.iter().map(|tool| &**tool).collect(),
            ..self.settings.clone()
        }
    }

    pub fn is_same_request(&self, other: &Self) -> bool {
        self.settings == other.settings && self.messages == other.messages && self.tools == other.tools
    }

    pub fn message_count(&self) -> usize {
        self.messages.len() + usize::from(self.settings.instructions.is_some())
    }
}

/// `asked` is the run's request, without messages.
pub fn view<'a>(
    history: &'a History,
    asked: &ModelRequest<'a>,
    target: &Target,
    traits: &[Trait],
) -> View<'a> {
    let has = |wanted| traits.contains(&wanted);
    let mut settings = ModelRequest { tools: Vec::new(), ..asked.clone() };
    let mut system_texts = Vec::new();
    let mut warnings = Vec::new();

    fit_limits(&mut settings, target, traits, &mut warnings);
    for known in traits {
        if let Trait::Workaround(name) = known {
            settings.workarounds.push(name.clone());
        }
    }
    if has(Trait::NoSystemRole)
        && let Some(instructions) = settings.instructions.take()
    {
        system_texts.push(instructions.to_owned());
        warnings.push(format!("the instructions are sent as the user's: {} has no system role", target.id));
    }
    let unenforced = settings.response_schema.take_if(|schema| {
        has(Trait::NoResponseSchema(None)) || has(Trait::NoResponseSchema(Some(fingerprint(schema))))
    });
    if let Some(schema) = unenforced {
        system_texts.push(schema::instruction(schema));
        warnings.push(format!("`response_schema` is asked for in words: {} cannot enforce it", target.id));
    }

    let mut tools = Vec::new();
    for &tool in &asked.tools {
        let refused = tool.name == RECALL && asked.tools.len() == 1 && has(Trait::NoRecall);
        let fitted = if refused { None } else { tools::fit(tool, traits) };
        match fitted {
            Some(fitted) => {
                if !traits.is_empty() && has(Trait::PlainSchema(tools::key(tool))) {
                    warnings.push(format!(
                        "the tool `{}` has a simpler schema: {} refuses its own",
                        tool.name, target.id
                    ));
                }
                tools.push(fitted);
            }
            None => {
                system_texts
                    .push(format!("[the tool {} is left out: it cannot be offered to you]", tool.name));
                warnings.push(format!("the tool `{}` is left out: {} cannot take it", tool.name, target.id));
            }
        }
    }

    fit_tool_choice(&mut settings.call, &tools, &mut warnings);

    let has_alias = asked.tools.iter().any(|tool| tool.name == RECALL_ALIAS);
    let mut entries = history.entries(if has_alias { RECALL_ALIAS } else { RECALL });
    entries.retain(|(block, _)| !has(Trait::Withdrawn(*block)));
    let mut entries = hide(entries, target, traits, &mut warnings);
    let attachments = media::fit(&mut entries, history.documents(), target, traits, &mut warnings);
    if traits.iter().any(|it| matches!(it, Trait::ServerTool(_))) {
        client_results::retell_as_text(&mut entries, |name| has(Trait::ServerTool(name.into())));
    }
    let no_calls = tools.is_empty() && has(Trait::NoCallsWithoutTools);
    let mut has_lost_state = false;
    for (block, message) in &mut entries {
        if traits.iter().any(|it| matches!(it, Trait::PlainBefore(end) if *block < *end))
            || (no_calls && (message.role == Role::Tool || message.tool_calls().next().is_some()))
        {
            let plain = as_text(message);
            has_lost_state |= plain.parts.len() < message.parts.len();
            *message = Cow::Owned(plain);
        }
    }
    if has_lost_state {
        warnings.push(format!("earlier reasoning is left out: {} refuses the thread otherwise", target.id));
    }

    let opens_with_system = entries.first().is_some_and(|(_, message)| message.role == Role::System);
    let has_said_so = asked.instructions.is_some() && has(Trait::NoSystemRole);
    if opens_with_system && !has_said_so && (has(Trait::NoSystemMessages) || has(Trait::NoSystemRole)) {
        warnings.push(format!(
            "system messages are sent as the user's: {} refuses the thread otherwise",
            target.id
        ));
    }
    let system_texts =
        system_texts.into_iter().map(|text| Cow::Owned(MessageBody::from_text(Role::System, text)));
    let messages = system_texts.chain(entries.into_iter().map(|(_, message)| message));
    let messages = order::arrange(messages, target, traits);
    View { settings, messages, tools, attachments, warnings }
}

/// Drops the tool settings that refer to tools which the request lacks, since providers refuse those.
fn fit_tool_choice(call: &mut CallSettings, tools: &[Cow<'_, ToolSpec>], warnings: &mut Vec<String>) {
    let is_missing = |choice: &mut ToolChoice| match choice {
        ToolChoice::Tool(name) => tools.iter().all(|tool| tool.name != *name),
        _ => tools.is_empty(),
    };
    if call.tool_choice.take_if(is_missing).is_some_and(|choice| choice.forces_a_call()) {
        warnings.push("`tool_choice` is left out: the run has no such tool".into());
    }
    if tools.is_empty() {
        call.parallel_tool_calls = None;
    }
}

/// Limits `max_tokens` and `reasoning` to what the model supports.
fn fit_limits(
    settings: &mut ModelRequest<'_>,
    target: &Target,
    traits: &[Trait],
    warnings: &mut Vec<String>,
) {
    settings.max_output_tokens = target.facts.max_output_tokens;
    settings.may_think = match settings.reasoning {
        Some(level) => level != Effort::None,
        None => target.facts.reasoning.as_ref().is_some_and(|levels| !levels.is_empty()),
    } || !settings.builtin_tools.is_empty();
    if let Some(most) = settings.max_output_tokens.filter(|most| settings.max_tokens > Some(*most)) {
        settings.max_tokens = Some(most);
        warnings.push(format!("`max_tokens` is lowered to {most}: {} writes no more", target.id));
    }
    let Some(wanted) = settings.reasoning else { return };
    settings.reasoning = nearest_effort(wanted, target, traits);
    match settings.reasoning {
        Some(level) if level != wanted => {
            warnings.push(format!("`reasoning` is sent as {level}: {} does not take {wanted}", target.id));
        }
        None if wanted != Effort::None => {
            warnings.push(format!("`reasoning` is left out: {} does not take it", target.id));
        }
        _ => {}
    }
}

/// The supported level that is nearest to `wanted`. Of two that are equally near, the one nearer to medium wins.
fn nearest_effort(wanted: Effort, target: &Target, traits: &[Trait]) -> Option<Effort> {
    let levels = target.facts.reasoning.as_deref().unwrap_or(&EFFORTS).iter().copied();
    let distance = |a: Effort, b: Effort| (a as u8).abs_diff(b as u8);
    levels
        .filter(|level| !traits.contains(&Trait::NoEffort(*level)))
        .min_by_key(|level| (distance(*level, wanted), distance(*level, Effort::Medium)))
}

/// Puts one note in place of each stretch of messages that the model refuses.
fn hide<'a>(
    entries: Vec<Entry<'a>>,
    target: &Target,
    traits: &[Trait],
    warnings: &mut Vec<String>,
) -> Vec<Entry<'a>> {
    let is_hidden = |(block, message): &Entry<'_>| {
        traits.iter().any(|it| match it {
            Trait::NoMessages(first, end) => message.role != Role::System && (first..end).contains(&block),
            Trait::NoSystemMessagesBefore(end) => message.role == Role::System && block < end,
            _ => false,
        })
    };
    let mut shown = Vec::new();
    let mut entries = entries.into_iter().peekable();
    while let Some(entry) = entries.next() {
        if !is_hidden(&entry) {
            shown.push(entry);
            continue;
        }
        let first: BlockId = entry.0;
        let blocks = match std::iter::from_fn(|| entries.next_if(is_hidden)).map(|(block, _)| block).max() {
            Some(last) => format!("{first} to {last} are"),
            None => format!("{first} is"),
        };
        warnings.push(format!("{blocks} left out: {} refuses the thread otherwise", target.id));
        shown.push((first, Cow::Owned(MessageBody::from_text(Role::User, format!("[{blocks} left out]")))));
    }
    shown
}

/// A message without provider state, and with its calls or its result told in words.
fn as_text(message: &MessageBody) -> MessageBody {
    let parts = message.parts.iter().filter_map(|part| match part {
        Part::Text { text, .. } => Some(Part::text(text)),
        Part::ToolCall { call, .. } => {
            Some(Part::text(format!("[called {} with {}]", call.name, json!(call.arguments))))
        }
        Part::Image(_) | Part::File(_) => Some(part.clone()),
        Part::Reasoning { .. } | Part::BuiltinTool { .. } => None,
    });
    match message.role {
        Role::Tool => MessageBody::new(
            Role::User,
            [Part::text("[the tool's result]")].into_iter().chain(parts).collect(),
        ),
        role => MessageBody::new(role, parts.collect()),
    }
}
