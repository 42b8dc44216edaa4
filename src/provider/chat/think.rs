//! Separates the `<think>…</think>` that opens an answer, from a server that has no parser for it.

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

#[derive(Default)]
pub struct ThinkTags {
    stage: Stage,
    /// What may yet turn out to be part of a tag.
    held: String,
}

#[derive(Default)]
pub struct Split {
    pub thought: String,
    pub text: String,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Start,
    Thinking,
    /// In the blank lines that follow the closing tag.
    Closed,
    Answering,
}

impl ThinkTags {
    /// Returns the reasoning and the visible text that are certain once `delta` has come.
    pub fn split(&mut self, delta: String) -> Split {
        if self.stage == Stage::Answering {
            return Split { text: delta, ..Split::default() };
        }
        let mut thought = String::new();
        self.held.push_str(&delta);
        if self.stage == Stage::Start {
            let start = self.held.trim_start();
            if let Some(rest) = start.strip_prefix(OPEN) {
                self.held = rest.into();
                self.stage = Stage::Thinking;
            } else if !OPEN.starts_with(start) {
                self.stage = Stage::Answering;
            }
        }
        if self.stage == Stage::Thinking {
            if let Some((before, after)) = self.held.split_once(CLOSE) {
                thought = before.into();
                self.held = after.into();
                self.stage = Stage::Closed;
            } else {
                let tag = self.held.rfind('<').filter(|at| CLOSE.starts_with(&self.held[*at..]));
                thought = self.held.drain(..tag.unwrap_or(self.held.len())).collect();
            }
        }
        if self.stage == Stage::Closed {
            self.held = self.held.trim_start().into();
            if !self.held.is_empty() {
                self.stage = Stage::Answering;
            }
        }
        let text =
            if self.stage == Stage::Answering { std::mem::take(&mut self.held) } else { String::new() };
        Split { thought, text }
    }

    /// Returns what is still held when the answer ends.
    pub fn finish(&mut self) -> Split {
        let held = std::mem::take(&mut self.held);
        match self.stage {
            Stage::Thinking => Split { thought: held, ..Split::default() },
            _ => Split { text: held, ..Split::default() },
        }
    }
}
