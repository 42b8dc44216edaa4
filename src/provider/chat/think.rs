//! Separates the `<think>…</think>` that opens an answer, from a server that has no parser for it.

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

#[derive(Default)]
pub struct ThinkTags {
    stage: Stage,
    /// What may yet turn out to be part of a tag.
    held: String,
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
    /// The reasoning and the visible text that `delta` settles.
    pub fn split(&mut self, delta: String) -> (String, String) {
        let mut thought = String::new();
        if self.stage == Stage::Answering {
            return (thought, delta);
        }
        self.held.push_str(&delta);
        if self.stage == Stage::Start {
            let start = self.held.trim_start();
            if let Some(rest) = start.strip_prefix(OPEN) {
                (self.held, self.stage) = (rest.into(), Stage::Thinking);
            } else if !OPEN.starts_with(start) {
                self.stage = Stage::Answering;
            }
        }
        if self.stage == Stage::Thinking {
            if let Some((before, after)) = self.held.split_once(CLOSE) {
                (thought, self.held, self.stage) = (before.into(), after.into(), Stage::Closed);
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
        (thought, if self.stage == Stage::Answering { std::mem::take(&mut self.held) } else { String::new() })
    }

    /// What is still held when the answer ends, as reasoning and visible text.
    pub fn finish(&mut self) -> (String, String) {
        let held = std::mem::take(&mut self.held);
        if self.stage == Stage::Thinking { (held, String::new()) } else { (String::new(), held) }
    }
}
