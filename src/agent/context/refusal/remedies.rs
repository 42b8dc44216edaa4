//! The changes that may cure a refusal, from the mildest to the one that leaves out the most.

use std::cmp::Reverse;

use super::words::{self, Evidence, Signs, Words};
use crate::{
    agent::context::{
        History,
        view::{EFFORTS, Sent, Trait, View, fingerprint, is_unusual, tool_key, view},
    },
    domain::{BlockId, Effort, ErrorType, Role, ToolSpec},
    provider::{Loss, ModelError, ModelRequest, Target},
};

/// These traits lose no content, so they are tried along with every guess.
const ORDER: [Trait; 2] = [Trait::StrictOrder, Trait::NoCallsWithoutTools];

pub struct Remedy {
    /// The traits that count as needed if the model then answers.
    pub traits: Vec<Trait>,
    /// Further traits that are tried at the same time, in case the refusal has several causes.
    pub beside: Vec<Trait>,
    /// The phrases in a refusal that call for this remedy.
    signs: Signs,
    /// How clearly the current refusal calls for this remedy.
    pub evidence: Evidence,
    /// If this is set, a refusal calls for the remedy by naming this tool, and `signs` is not used.
    tool: Option<String>,
    /// How widely the remedy is remembered if it works.
    pub scope: Scope,
    pub is_last_resort: bool,
    subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Call,
    Run,
    Thread,
    /// All of one owner's calls to the model.
    Owner,
}

/// What a remedy changes.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    /// The request's form. Such a remedy may be tried without evidence.
    Form,
    /// The thread's content. Such a remedy may also be tried without evidence.
    Thread,
    /// A setting of the operator's. Such a remedy is tried only if the refusal is about that setting.
    Setting,
}

impl Remedy {
    pub fn all(&self) -> impl Iterator<Item = &Trait> {
        self.traits.iter().chain(&self.beside)
    }

    /// Whether the refusal that called for this remedy is gone, and the `next` refusal is about something else.
    pub fn has_cured(&self, next: &Words) -> bool {
        // A refusal that merely quoted a setting stops doing so once the setting is gone, which proves nothing.
        let needed = if self.subject == Subject::Setting { Evidence::Plain } else { Evidence::Quotable };
        let is_called_for = match &self.tool {
            Some(name) => words::has_word(&next.all, name),
            None => next.evidence(&self.signs) != Evidence::None,
        };
        self.evidence <= needed && !is_called_for
    }
}

/// Lists the remedies for `error` that would change what the model is sent, given the traits that are `known`.
pub fn remedies(
    history: &History,
    asked: &ModelRequest<'_>,
    target: &Target,
    known: &[Trait],
    error: &ModelError,
    words: &Words,
) -> Vec<Remedy> {
    let view_with = |more: &[Trait]| view(history, asked, target, &[known, more].concat());
    let mut list = List {
        refused: view_with(&[]),
        view_with: &view_with,
        words,
        beside: Vec::new(),
        remedies: Vec::new(),
    };
    let turns = Turns::of(history);
    match error.error_type {
        // Only attachments are left out here. The pruner deals with text that is too long.
        ErrorType::ContextLength => list.attachments(turns.unanswered),
        ErrorType::ContentFilter => {
            list.earlier_messages(&turns);
            // A filtered prompt often passes at the next try, so a content filter never counts as plain evidence.
            for remedy in &mut list.remedies {
                remedy.signs = words::signs(&[words::MODERATION]);
                remedy.evidence = Evidence::Quotable;
                remedy.scope = Scope::Run;
            }
        }
        _ => {
            list.workarounds(target);
            let is_in_order = list.add(Subject::Form, ORDER, &[words::ORDER]).is_none();
            list.beside = if is_in_order { Vec::new() } else { ORDER.into() };
            list.attachments(turns.unanswered);
            list.system_role(is_in_order);
            list.add(Subject::Form, [Trait::NoRecall, Trait::NoCallsWithoutTools], &[words::TOOLS]);
            list.add(Subject::Thread, [Trait::PlainBefore(turns.latest)], &[words::STATE]);
            list.response_schema(asked);
            list.reasoning();
            list.tools(&asked.tools);
            list.all_guesses();
            // One server error, never retried, is too little reason to leave messages out.
            if !error.retryable || target.max_retries > 0 {
                list.earlier_messages(&turns);
            }
        }
    }
    list.remedies
}

/// The blocks at which a thread can be split, to leave out what comes before.
struct Turns {
    /// The latest user message.
    latest: BlockId,
    /// The first block after the last finished answer. The model may never have accepted the blocks from here on.
    unanswered: BlockId,
    /// The first user message within the newest two fifths of the tokens, or else the latest user message.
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
        let tokens = blocks.iter().map(|block| block.tokens).sum::<u64>();
        let mut kept = 0;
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
    words: &'a Words,
    beside: Vec<Trait>,
    remedies: Vec<Remedy>,
}

impl List<'_, '_> {
    fn add(
        &mut self,
        subject: Subject,
        traits: impl IntoIterator<Item = Trait>,
        signs: &[&[&str]],
    ) -> Option<&mut Remedy> {
        let signs = words::signs(signs);
        self.add_with(subject, traits.into_iter().collect(), self.words.evidence(&signs), signs)
    }

    fn add_with(
        &mut self,
        subject: Subject,
        traits: Vec<Trait>,
        evidence: Evidence,
        signs: Signs,
    ) -> Option<&mut Remedy> {
        let scope = match (subject, evidence) {
            (Subject::Setting, Evidence::None) => return None,
            (Subject::Setting, Evidence::Quotable) => Scope::Run,
            (Subject::Setting | Subject::Form, Evidence::Plain) => Scope::Owner,
            _ => Scope::Thread,
        };
        if traits.is_empty() || (self.view_with)(&traits).is_same_request(&self.refused) {
            return None;
        }
        let beside = if subject == Subject::Setting { Vec::new() } else { self.beside.clone() };
        self.remedies.push(Remedy {
            traits,
            beside,
            signs,
            evidence,
            tool: None,
            scope,
            is_last_resort: false,
            subject,
        });
        self.remedies.last_mut()
    }

    /// Adds the protocol's workarounds. Each is for one known refusal, so none is tried without evidence.
    fn workarounds(&mut self, target: &Target) {
        for workaround in target.client.workarounds() {
            let signs: Signs =
                workaround.signs.iter().map(|sign| sign.split('|').map(String::from).collect()).collect();
            let evidence = self.words.evidence(&signs);
            if evidence == Evidence::None || !target.client.is_changed_by(workaround, &self.refused.request())
            {
                continue;
            }
            let subject =
                if matches!(workaround.loss, Loss::Setting(_)) { Subject::Setting } else { Subject::Form };
            let is_about_value = self.words.say(words::TOO_MANY) || self.words.say(words::BAD_VALUE);
            let remedy = self.add_with(subject, vec![Trait::Workaround(workaround.name())], evidence, signs);
            match (remedy, workaround.loss) {
                (Some(remedy), Loss::State(_)) => remedy.scope = Scope::Call,
                // Only this value was refused, and another run's value may be fine.
                (Some(remedy), Loss::Setting(_)) if is_about_value => remedy.scope = Scope::Run,
                _ => {}
            }
        }
    }

    /// Adds remedies that leave out attachments: first the likeliest culprits one at a time, so that the others stay,
    /// then all new attachments, then all attachments.
    fn attachments(&mut self, unanswered: BlockId) {
        let words = self.words;
        let signs = [words::ATTACHMENT];
        if let Some(input) = words::unsupported_input(&words.own) {
            self.add(Subject::Form, [Trait::NoInput(input)], &signs);
        }
        let mut sent: Vec<&Sent> = self.refused.attachments.iter().collect();
        sent.sort_by_key(|it| {
            let is_named = it.names.iter().any(|name| words.all.contains(&name.to_lowercase()));
            Reverse((is_named, it.block >= unanswered, it.bytes, it.block))
        });
        let all: Vec<_> = sent.iter().map(|it| (it.withdrawal.clone(), it.block >= unanswered)).collect();
        let group =
            |new: bool| all.iter().filter(move |(_, is_new)| *is_new == new).map(|(it, _)| it.clone());
        if words.say(words::TOO_MANY) {
            self.add(Subject::Thread, group(false), &[words::TOO_MANY]);
        }
        let singles = if words.say(words::ATTACHMENT) { 4 } else { 2 };
        for (single, _) in all.iter().take(singles) {
            self.add(Subject::Thread, [single.clone()], &signs);
        }
        self.add(Subject::Thread, group(true), &signs);
        self.add(Subject::Thread, all.iter().map(|(it, _)| it.clone()), &signs);
    }

    /// Adds remedies that send system text as the user's: first the thread's system messages, then
    /// the instructions too.
    fn system_role(&mut self, is_in_order: bool) {
        self.add(Subject::Form, [Trait::NoSystemMessages], &[words::SYSTEM_ROLE]);
        self.add(Subject::Setting, [Trait::NoSystemRole], &[words::SYSTEM_ROLE, words::UNSUPPORTED]);
        if is_in_order {
            self.add(Subject::Setting, [Trait::NoSystemRole], &[words::TWO_ROLES]);
        }
    }

    /// Adds the remedy of asking for the schema in words. It changes only the form, as the answer
    /// is checked either way.
    fn response_schema(&mut self, asked: &ModelRequest<'_>) {
        if let Some(schema) = asked.response_schema {
            let only = (!self.words.say(words::ANY_RESPONSE_SCHEMA)).then(|| fingerprint(&schema));
            self.add(Subject::Form, [Trait::NoResponseSchema(only)], &[words::RESPONSE_SCHEMA]);
        }
    }

    fn reasoning(&mut self) {
        let Some(sent) = self.refused.request().reasoning else { return };
        let is_listed =
            |level: &Effort| *level != sent && words::has_word(&self.words.own, &level.to_string());
        // A refusal often lists the supported levels. If it does not, assume low, medium and high, as most models have.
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
        let lacking: Vec<Trait> = lacking.into_iter().map(Trait::NoEffort).collect();
        self.add(Subject::Setting, lacking.clone(), &[words::EFFORT]);
        // OpenAI's refusal names the level, and not the setting.
        self.add(Subject::Setting, lacking, &[&[&format!("'{sent}'")], &["supported values"]]);
        self.add(Subject::Setting, EFFORTS.map(Trait::NoEffort), &[words::EFFORT]);
    }

    /// Adds remedies that simplify a tool's schema, then leave the tool out. Only a tool that the
    /// refusal points to is ever left out.
    fn tools(&mut self, tools: &[&ToolSpec]) {
        let words = self.words;
        if !words.say(words::TOOL_SCHEMA) || words.say(words::TOO_MANY) || words.say(words::RESPONSE_SCHEMA) {
            return;
        }
        let sent = self.refused.request().tools;
        let offered: Vec<&ToolSpec> = sent
            .iter()
            .filter_map(|fitted| tools.iter().copied().find(|tool| tool.name == fitted.name))
            .collect();
        let by_position = offered.iter().enumerate().find_map(|(position, tool)| {
            let signs = vec![vec![words::path_of_tool(&words.own, position)?]];
            Some((*tool, words.evidence(&signs), signs))
        });
        if let Some((tool, evidence, signs)) = by_position {
            for make in [Trait::PlainSchema, Trait::NoTool] {
                self.add_with(Subject::Setting, vec![make(tool_key(tool))], evidence, signs.clone());
            }
            return;
        }
        let named: Vec<&ToolSpec> =
            offered.iter().copied().filter(|tool| words::has_word(&words.all, &tool.name)).collect();
        for tool in &named {
            let evidence = if named.len() == 1 { Evidence::Plain } else { Evidence::Quotable };
            for make in [Trait::PlainSchema, Trait::NoTool] {
                if let Some(remedy) =
                    self.add_with(Subject::Setting, vec![make(tool_key(tool))], evidence, vec![])
                {
                    // A tool's name is a quote from the request, so the remedy is not remembered beyond this run.
                    remedy.scope = Scope::Run;
                    remedy.tool = Some(tool.name.clone());
                }
            }
        }
        if named.is_empty() {
            let unusual = offered.into_iter().filter(|tool| is_unusual(tool));
            let traits = unusual.map(|tool| Trait::PlainSchema(tool_key(tool)));
            self.add(Subject::Setting, traits, &[words::TOOL_SCHEMA, &["tool", "function", "declaration"]]);
        }
    }

    /// Adds a last resort that applies together all the remedies that may be guessed.
    fn all_guesses(&mut self) {
        self.last_resort(self.guesses());
    }

    fn guesses(&self) -> Vec<Trait> {
        let is_guess = |remedy: &&Remedy| remedy.subject != Subject::Setting && remedy.scope != Scope::Call;
        self.remedies.iter().filter(is_guess).flat_map(|remedy| remedy.traits.clone()).collect()
    }

    /// Adds remedies that leave out more and more of the messages before the latest one.
    fn earlier_messages(&mut self, turns: &Turns) {
        let guesses = self.guesses();
        self.add(Subject::Thread, [Trait::NoMessages(turns.unanswered, turns.latest)], &[]);
        self.add(Subject::Thread, [Trait::NoMessages(BlockId::FIRST, turns.recent)], &[]);
        self.beside = guesses;
        let earlier = Trait::NoMessages(BlockId::FIRST, turns.latest);
        self.last_resort(vec![earlier.clone()]);
        let system = Trait::NoSystemMessagesBefore(turns.latest);
        if !(self.view_with)(std::slice::from_ref(&system)).is_same_request(&self.refused) {
            self.last_resort(vec![earlier, system]);
        }
    }

    fn last_resort(&mut self, traits: Vec<Trait>) {
        if let Some(remedy) = self.add(Subject::Thread, traits, &[]) {
            remedy.is_last_resort = true;
        }
    }
}
