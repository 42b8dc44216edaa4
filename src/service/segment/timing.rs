//! When a model's text is yielded. A model call may break and be repeated, and not every protocol can
//! take text back.

use std::mem::take;

use super::Item;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TextTiming {
    /// Text comes at once, and [`Item::Withdrawn`] may take it back. Only this mode yields that item,
    /// [`Item::Arguments`] and [`Item::ProviderTool`].
    #[default]
    Withdrawable,
    /// Text comes at once, and stays. A repeated call yields only what it adds to that text. If it says
    /// something else, the segment fails.
    AppendOnly,
    /// Text comes when its model call has ended.
    WholeCalls,
    /// Only the last answer comes, at the end. A structured answer may go back to the model to be corrected.
    LastAnswer,
}

/// A repeated model call contradicts text that the client has.
pub struct Diverged;

/// The text and the reasoning of a segment's model calls.
#[derive(Default)]
pub struct ModelOutput {
    timing: TextTiming,
    model_call: u32,
    /// The text that the open model call has yielded, in all its attempts.
    sent: String,
    /// How many bytes of `sent` the current attempt has said.
    confirmed: usize,
    /// The reasoning of the current attempt.
    reasoning: String,
    /// An earlier attempt has yielded reasoning, which a later one would repeat.
    has_stale_reasoning: bool,
    last_answer: Option<Item>,
}

impl ModelOutput {
    pub fn new(timing: TextTiming) -> Self {
        Self { timing, ..Self::default() }
    }

    pub fn can_withdraw(&self) -> bool {
        self.timing == TextTiming::Withdrawable
    }

    pub fn add_text(&mut self, mut text: String, out: &mut Vec<Item>) -> Result<(), Diverged> {
        match self.timing {
            TextTiming::Withdrawable => {}
            TextTiming::AppendOnly => {
                let expected = &self.sent.as_bytes()[self.confirmed..];
                let repeated = expected.len().min(text.len());
                if text.as_bytes()[..repeated] != expected[..repeated] {
                    return Err(Diverged);
                }
                self.confirmed += text.len();
                text.drain(..repeated);
                self.sent += &text;
            }
            TextTiming::WholeCalls | TextTiming::LastAnswer => return Ok(()),
        }
        out.extend(self.text_item(text));
        Ok(())
    }

    pub fn add_reasoning(&mut self, text: String, out: &mut Vec<Item>) {
        match self.timing {
            TextTiming::Withdrawable => out.extend(self.reasoning_item(text)),
            TextTiming::AppendOnly if self.has_stale_reasoning || !self.sent.is_empty() => {}
            TextTiming::AppendOnly => {
                self.reasoning += &text;
                out.extend(self.reasoning_item(text));
            }
            TextTiming::WholeCalls | TextTiming::LastAnswer => self.reasoning += &text,
        }
    }

    pub fn restart_call(&mut self) {
        self.has_stale_reasoning |= !take(&mut self.reasoning).is_empty();
        self.confirmed = 0;
    }

    /// Whether the current attempt has said less than the client has.
    pub fn is_short_of_sent(&self) -> bool {
        self.confirmed < self.sent.len()
    }

    pub fn end_call(&mut self, content: String, has_tool_calls: bool, out: &mut Vec<Item>) {
        let mut next = Self { model_call: self.model_call + 1, ..Self::new(self.timing) };
        if matches!(self.timing, TextTiming::WholeCalls | TextTiming::LastAnswer) {
            let reasoning = take(&mut self.reasoning);
            out.extend(self.reasoning_item(reasoning));
        }
        match self.timing {
            TextTiming::WholeCalls => out.extend(self.text_item(content)),
            TextTiming::LastAnswer if !has_tool_calls => next.last_answer = self.text_item(content),
            _ => {}
        }
        *self = next;
    }

    pub fn take_last_answer(&mut self) -> Option<Item> {
        self.last_answer.take()
    }

    fn text_item(&self, text: String) -> Option<Item> {
        (!text.is_empty()).then_some(Item::Text { model_call: self.model_call, text })
    }

    fn reasoning_item(&self, text: String) -> Option<Item> {
        (!text.is_empty()).then_some(Item::Reasoning { model_call: self.model_call, text })
    }
}
