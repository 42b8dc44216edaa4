//! The changes that may cure a refusal, from the mildest to the one that leaves out the most.

use std::cmp::Reverse;

use serde_json::json;

use super::words;
use crate::{
    agent::context::{
        History,
        view::{EFFORTS, Sent, View, fingerprint, is_unusual, view},
    },
    domain::{BlockId, Effort, ErrorType, Role, ToolSpec},
    provider::{ModelError, ModelRequest, Target, Trait},
};

/// These lose nothing, so they go with every other remedy.
pub const ORDER: [Trait; 2] = [Trait::StrictOrder, Trait::NoCallsWithoutTools];

#[derive(Default)]
pub struct Remedy {
    /// What an answer shows.
    pub traits: Vec<Trait>,
    /// Tried with them, in case the refusal has several causes.
    pub beside: Vec<Trait>,
    /// What a refusal might say that calls for it.
    pub signs: Vec<String>,
    /// This refusal says so.
    pub is_named: bool,
    /// It is worth a call even if no refusal does.
    pub is_guessable: bool,
    /// It holds for the model's other threads too.
    pub is_about_model: bool,
    pub is_last_resort: bool,
}

impl Remedy {
    pub fn all(&self) -> impl Iterator<Item = Trait> {
        self.traits.iter().chain(&self.beside).copied()
    }
}

/// Only those that change what the model is sent, given the traits that are `known`.
pub fn remedies(
    history: &History,
    asked: &ModelRequest<'_>,
    target: &Target,
    known: &[Trait],
    error: &ModelError,
) -> Vec<Remedy> {
    let view_with = |more: &[Trait]| view(history, asked, target, &[known, more].concat());
    let mut list = List {
        refused: view_with(&[]),
        view_with: &view_with,
        words: error.message.to_lowercase(),
        beside: Vec::new(),
        remedies: Vec::new(),
    };
    let turns = Turns::of(history);
    if error.error_type == ErrorType::ContextLength {
        // Text that is too long is for the pruner.
        list.attachments(turns.unanswered);
        return list.remedies;
    }
    list.about_model(ORDER, words::ORDER);
    list.beside = list.remedies.iter().flat_map(Remedy::all).collect();
    list.attachments(turns.unanswered);
    let doubted = !known.contains(&Trait::TakesSystemRole);
    if let Some(remedy) = list.about_model([Trait::NoSystemRole], words::SYSTEM_ROLE) {
        // The words may be about a system message in mid-thread, and a server error may be about nothing.
        remedy.is_guessable = doubted || !error.retryable;
        remedy.is_named &= remedy.is_guessable;
        // One thread's trouble must not demote every agent's instructions on a model that has taken them.
        remedy.is_about_model = doubted;
    }
    list.about_model([Trait::NoRecall, Trait::NoCallsWithoutTools], words::TOOLS);
    list.about_thread([Trait::PlainBefore(turns.latest)], words::STATE);
    let earlier = list.remedies.len();
    list.settings(asked);
    list.tools(&asked.tools);
    // An outage that ends just then must not cost every thread a tool or a setting.
    for remedy in &mut list.remedies[earlier..] {
        remedy.is_about_model &= remedy.is_named || !error.retryable;
    }
    // One server error, never retried, is too little reason to leave messages out.
    list.last_resorts(&turns, !error.retryable || target.max_retries > 0);
    list.remedies
}

/// Where a thread can be cut.
struct Turns {
    /// The latest user message.
    latest: BlockId,
    /// What follows the last finished answer, and so may never have been accepted.
    unanswered: BlockId,
    /// Where the newest two fifths of the tokens start.
    recent: BlockId,
}

impl Turns {
    fn of(history: &History) -> Self {
        let blocks = history.blocks();
        let latest = blocks.iter().rfind(|block| block.body.role == Role::User);
        let latest = latest.map_or(BlockId::FIRST, |block| block.id);
        let answer = blocks.iter().rfind(|block| {
            block.id < latest
                && block.body.role == Role::Assistant
                && block.body.tool_calls().next().is_none()
        });
        let (tokens, mut kept) = (blocks.iter().map(|block| block.tokens).sum::<u64>(), 0);
        let recent = blocks.iter().rev().take_while(|block| {
            kept += block.tokens;
            kept * 5 <= tokens * 2
        });
        let recent =
            recent.filter(|block| block.body.role == Role::User).last().map_or(latest, |block| block.id);
        Self { latest, unanswered: answer.map_or(BlockId::FIRST, |block| block.id.next()), recent }
    }
}

struct List<'a, 'v> {
    refused: View<'v>,
    view_with: &'a dyn Fn(&[Trait]) -> View<'v>,
    words: String,
    beside: Vec<Trait>,
    remedies: Vec<Remedy>,
}

impl List<'_, '_> {
    fn about_thread(
        &mut self,
        traits: impl IntoIterator<Item = Trait>,
        signs: &[&str],
    ) -> Option<&mut Remedy> {
        let traits: Vec<Trait> = traits.into_iter().collect();
        if traits.is_empty() || (self.view_with)(&traits) == self.refused {
            return None;
        }
        self.remedies.push(Remedy {
            traits,
            beside: self.beside.clone(),
            signs: signs.iter().map(|sign| (*sign).into()).collect(),
            is_named: words::has_any(&self.words, signs),
            is_guessable: true,
            ..Remedy::default()
        });
        self.remedies.last_mut()
    }

    fn about_model(
        &mut self,
        traits: impl IntoIterator<Item = Trait>,
        signs: &[&str],
    ) -> Option<&mut Remedy> {
        let remedy = self.about_thread(traits, signs)?;
        remedy.is_about_model = true;
        Some(remedy)
    }

    /// The likeliest ones by themselves, so that the others stay; then the new ones; then all.
    fn attachments(&mut self, unanswered: BlockId) {
        if let Some(input) = words::unsupported_input(&self.words) {
            self.about_model([Trait::NoInput(input)], words::ATTACHMENT);
        }
        let mut sent: Vec<&Sent> = self.refused.attachments.iter().collect();
        sent.sort_by_key(|it| {
            let is_named = it.names.iter().any(|name| self.words.contains(&name.to_lowercase()));
            Reverse((is_named, it.block >= unanswered, it.bytes, it.block))
        });
        let all: Vec<_> =
            sent.iter().map(|it| (Trait::NoAttachment(it.block, it.index), it.block >= unanswered)).collect();
        let group = |new: bool| all.iter().filter(move |(_, is_new)| *is_new == new).map(|(it, _)| *it);
        if words::has_any(&self.words, words::TOO_MANY) {
            self.about_thread(group(false), words::TOO_MANY);
        }
        let singles = if words::has_any(&self.words, words::ATTACHMENT) { 4 } else { 2 };
        for (single, _) in all.iter().take(singles) {
            self.about_thread([*single], words::ATTACHMENT);
        }
        self.about_thread(group(true), words::ATTACHMENT);
        self.about_thread(all.iter().map(|(it, _)| *it), words::ATTACHMENT);
    }

    fn settings(&mut self, asked: &ModelRequest<'_>) {
        if let Some(schema) = asked.response_schema {
            let only =
                (!words::has_any(&self.words, words::ANY_RESPONSE_SCHEMA)).then(|| fingerprint(&schema));
            self.about_model([Trait::NoResponseSchema(only)], words::RESPONSE_SCHEMA);
        }
        let Some(sent) = self.refused.request().reasoning else { return };
        let is_listed = |level: &Effort| {
            *level != sent && json!(level).as_str().is_some_and(|name| words::has_word(&self.words, name))
        };
        // A refusal often lists the levels that there are. Otherwise, most models have the middle three.
        let lacking: Vec<Effort> = if EFFORTS.iter().any(is_listed) {
            EFFORTS.into_iter().filter(|level| !is_listed(level)).collect()
        } else {
            let beyond = |level: &Effort| match sent {
                Effort::None | Effort::Minimal => (*level as u8) < Effort::Low as u8,
                Effort::Xhigh | Effort::Max => *level as u8 > Effort::High as u8,
                _ => *level == sent,
            };
            EFFORTS.into_iter().filter(beyond).collect()
        };
        self.about_model(lacking.into_iter().map(Trait::NoEffort), words::EFFORT);
        self.about_model(EFFORTS.map(Trait::NoEffort), words::EFFORT);
    }

    /// A simpler schema for a tool before doing without it, and one tool before several.
    fn tools(&mut self, tools: &[&ToolSpec]) {
        let key = |tool: &ToolSpec| fingerprint(&(&tool.name, &tool.parameters));
        let named = self.refused.request().tools.iter().enumerate().find_map(|(position, fitted)| {
            let sign = words::mention_of_tool(&self.words, position, fitted)?;
            Some((tools.iter().find(|tool| tool.name == fitted.name)?, sign))
        });
        if let Some((tool, sign)) = named.filter(|_| words::has_any(&self.words, words::TOOL_SCHEMA)) {
            for make in [Trait::PlainSchema, Trait::NoTool] {
                self.about_model([make(key(tool))], &[&sign]);
            }
        }
        let mut unusual: Vec<_> = tools.iter().filter(|tool| is_unusual(tool)).collect();
        unusual.sort_by_cached_key(|tool| Reverse(tool.parameters.to_string().len()));
        self.about_model(unusual.iter().map(|tool| Trait::PlainSchema(key(tool))), words::TOOL_SCHEMA);
        for tool in unusual.iter().take(2) {
            self.about_model([Trait::NoTool(key(tool))], &[]);
        }
        self.about_thread(unusual.iter().map(|tool| Trait::NoTool(key(tool))), &[]);
    }

    /// All of the above at once, and then less and less of the thread.
    fn last_resorts(&mut self, turns: &Turns, may_cut: bool) {
        let guessable = self.remedies.iter().filter(|remedy| remedy.is_guessable);
        let everything: Vec<Trait> = guessable.flat_map(|remedy| remedy.traits.clone()).collect();
        let is_mild = |it: &Trait| !matches!(it, Trait::NoTool(_) | Trait::NoEffort(_));
        self.last_resort(everything.iter().copied().filter(is_mild).collect());
        if !may_cut {
            return;
        }
        self.about_thread([Trait::NoMessages(turns.unanswered, turns.latest)], words::MODERATION);
        self.about_thread([Trait::NoMessages(BlockId::FIRST, turns.recent)], &[]);
        self.beside = everything;
        let earlier = Trait::NoMessages(BlockId::FIRST, turns.latest);
        self.last_resort(vec![earlier]);
        let system = Trait::NoSystemMessagesBefore(turns.latest);
        if (self.view_with)(&[system]) != self.refused {
            self.last_resort(vec![earlier, system]);
        }
    }

    fn last_resort(&mut self, traits: Vec<Trait>) {
        if let Some(remedy) = self.about_thread(traits, &[]) {
            remedy.is_last_resort = true;
        }
    }
}
