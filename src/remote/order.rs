//! Puts a remote agent's messages in order. AG-UI lets any number stream at once, and tells them apart by id. A run
//! has one answer open at a time, and each call's result follows its answer. So the first message that is not complete
//! streams live, and the others are held until it is.

use std::collections::{HashMap, HashSet, VecDeque};

use super::events::Update;

const MAX_HELD_ANSWERS: usize = 1000;

pub struct MessageOrder {
    /// These are in the order of their first events.
    answers: VecDeque<HeldAnswer>,
    /// The tools whose calls the agent leaves to us.
    offered: HashSet<String>,
    /// An answer has been given out whole, and the next has not begun.
    is_between: bool,
}

/// One message, with the reasoning before it, its calls and their results.
#[derive(Default)]
struct HeldAnswer {
    message_id: Option<String>,
    /// The ids of its reasoning and its calls.
    parts: HashSet<String>,
    /// The text and the calls that have started and not ended.
    streaming: HashSet<String>,
    /// Its text comes in chunks, which have no end but a result or the run's.
    is_chunked: bool,
    /// The calls without a result, and whether each is left to us.
    unanswered: HashMap<String, bool>,
    updates: Vec<Update>,
    results: Vec<Update>,
    /// A result has been given out, so it can take nothing more but results.
    is_closed: bool,
}

impl HeldAnswer {
    fn has_results(&self) -> bool {
        self.is_closed || !self.results.is_empty()
    }

    fn leaves_calls_to_us(&self) -> bool {
        self.unanswered.values().any(|is_ours| *is_ours)
    }
}

impl MessageOrder {
    /// `open_calls` are from an earlier request, which was interrupted over them.
    pub fn new(offered: HashSet<String>, open_calls: impl Iterator<Item = String>) -> Self {
        let unanswered = open_calls.map(|id| (id, false)).collect();
        let earlier = HeldAnswer { unanswered, is_closed: true, ..HeldAnswer::default() };
        Self { answers: [earlier].into(), offered, is_between: false }
    }

    pub fn start_text(&mut self, message_id: &str) {
        self.message(message_id).streaming.insert(message_id.into());
    }

    pub fn chunk_text(&mut self, message_id: &str) {
        self.message(message_id).is_chunked = true;
    }

    /// Notes a call whose arguments an event of their own will end.
    pub fn start_arguments(&mut self, call_id: &str) {
        if let Some(answer) = self.with_part(call_id) {
            answer.streaming.insert(call_id.into());
        }
    }

    /// Notes the end of a text, or of a call's arguments.
    pub fn end(&mut self, id: &str) {
        for answer in &mut self.answers {
            answer.streaming.remove(id);
        }
    }

    /// Takes a piece of a message, or a result.
    pub fn push(&mut self, update: Update, out: &mut Vec<Update>) {
        match &update {
            Update::Text { message_id, .. } => self.message(message_id).updates.push(update),
            Update::Reasoning { message_id: id, .. } | Update::Encrypted { id, .. } => {
                self.reasoning(id).updates.push(update);
            }
            // An agent that resumes may announce a call again.
            Update::Call { id, .. } if self.asking(id).is_some() => {}
            Update::Call { id, name, message_id } => {
                let is_ours = self.offered.contains(name);
                let answer = match message_id {
                    Some(message_id) => self.message(message_id),
                    None => self.last_if(|_| true),
                };
                answer.parts.insert(id.clone());
                answer.unanswered.insert(id.clone(), is_ours);
                answer.updates.push(update);
            }
            Update::Arguments { id, .. } => {
                if let Some(answer) = self.with_part(id) {
                    answer.updates.push(update);
                }
            }
            Update::Result { id, .. } => match self.asking(id) {
                Some(answer) => {
                    answer.unanswered.remove(id);
                    answer.results.push(update);
                }
                None => out.push(update),
            },
            _ => out.push(update),
        }
    }

    pub fn has_open_calls(&self) -> bool {
        self.answers.iter().any(|answer| !answer.unanswered.is_empty())
    }

    /// Gives out all that need not wait any longer.
    pub fn release(&mut self, out: &mut Vec<Update>) -> Result<(), String> {
        if self.answers.len() > MAX_HELD_ANSWERS {
            return Err(format!("more than {MAX_HELD_ANSWERS} messages wait for one that is not complete"));
        }
        while let Some(mut first) = self.answers.pop_front() {
            self.give_out(&mut first, out);
            // While a call is left to us the answer stays open, since the run must end with it.
            if first.streaming.is_empty() && !first.leaves_calls_to_us() && !first.results.is_empty() {
                first.is_closed = true;
                out.append(&mut first.results);
            }
            let may_grow = !first.is_closed && (first.is_chunked || self.answers.is_empty());
            if may_grow || !first.streaming.is_empty() || !first.unanswered.is_empty() {
                self.answers.push_front(first);
                break;
            }
            self.is_between = true;
        }
        Ok(())
    }

    /// Gives out the rest. A call that is still to be made must be in the last answer, so later ones join that answer.
    pub fn finish(&mut self, is_interrupted: bool, out: &mut Vec<Update>) {
        let mut results = Vec::new();
        let mut is_last = false;
        for mut answer in std::mem::take(&mut self.answers) {
            self.give_out(&mut answer, out);
            results.append(&mut answer.results);
            let has_calls_to_make =
                answer.leaves_calls_to_us() || is_interrupted && !answer.unanswered.is_empty();
            is_last |= has_calls_to_make && !answer.is_closed;
            if !is_last {
                out.append(&mut results);
                self.is_between = true;
            }
        }
        out.append(&mut results);
    }

    fn give_out(&mut self, answer: &mut HeldAnswer, out: &mut Vec<Update>) {
        if !answer.updates.is_empty() && std::mem::take(&mut self.is_between) {
            out.push(Update::NextAnswer);
        }
        out.append(&mut answer.updates);
    }

    fn asking(&mut self, call_id: &str) -> Option<&mut HeldAnswer> {
        self.answers.iter_mut().find(|answer| answer.unanswered.contains_key(call_id))
    }

    fn with_part(&mut self, id: &str) -> Option<&mut HeldAnswer> {
        self.position(|answer| answer.parts.contains(id)).map(|index| &mut self.answers[index])
    }

    fn message(&mut self, id: &str) -> &mut HeldAnswer {
        let answer = match self.position(|answer| answer.message_id.as_deref() == Some(id)) {
            Some(index) => &mut self.answers[index],
            None => self.last_if(|last| last.message_id.is_none()),
        };
        answer.message_id.get_or_insert_with(|| id.into());
        answer
    }

    /// Reasoning belongs to the message that is being written, or else to the next.
    fn reasoning(&mut self, id: &str) -> &mut HeldAnswer {
        let is_its =
            |answer: &HeldAnswer| answer.parts.contains(id) || answer.message_id.as_deref() == Some(id);
        let answer = match self.position(is_its) {
            Some(index) => &mut self.answers[index],
            None => self.last_if(|last| {
                last.message_id.is_none() || !last.streaming.is_empty() || !last.unanswered.is_empty()
            }),
        };
        answer.parts.insert(id.into());
        answer
    }

    fn position(&self, is_wanted: impl Fn(&HeldAnswer) -> bool) -> Option<usize> {
        self.answers.iter().rposition(|answer| !answer.is_closed && is_wanted(answer))
    }

    /// The last answer if it `fits` and has no results yet, or else a new one.
    fn last_if(&mut self, fits: impl Fn(&HeldAnswer) -> bool) -> &mut HeldAnswer {
        if !self.answers.back().is_some_and(|last| !last.has_results() && fits(last)) {
            self.answers.push_back(HeldAnswer::default());
        }
        self.answers.back_mut().expect("there is one now")
    }
}
