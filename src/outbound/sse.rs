//! Splits a response body into server-sent events, in time linear in its size however it arrives.

use std::borrow::Cow;

#[derive(Default)]
pub struct Splitter {
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    after_cr: bool,
    frame: Frame,
}

#[derive(Default)]
pub struct Frame {
    /// Its lines, untrimmed, each with a line break.
    pub data: Vec<u8>,
    /// This is empty if the frame has no `event` line.
    pub name: String,
    pub id: Option<String>,
    pub retry: Option<u64>,
    /// The frame is plain JSON without `data:`, like Gemini's errors or a 200 that is no stream at all.
    bare: bool,
    complete: bool,
}

impl Splitter {
    /// Consumes `input` up to the end of the next event, or all of it if no event ends there.
    pub fn next(&mut self, input: &mut &[u8]) -> Option<&Frame> {
        if self.frame.complete {
            self.frame.clear();
        }
        while !input.is_empty() {
            if std::mem::take(&mut self.after_cr) && input[0] == b'\n' {
                *input = &input[1..];
            }
            let Some(end) = memchr::memchr2(b'\n', b'\r', input) else {
                self.partial.extend_from_slice(std::mem::take(input));
                break;
            };
            if self.partial.is_empty() {
                self.frame.line(&input[..end]);
            } else {
                self.partial.extend_from_slice(&input[..end]);
                self.frame.line(&self.partial);
                self.partial.clear();
            }
            self.after_cr = input[end] == b'\r';
            *input = &input[end + 1..];
            if self.frame.complete {
                return Some(&self.frame);
            }
        }
        None
    }

    /// The bytes held for an event that is not complete.
    pub fn buffered(&self) -> usize {
        self.partial.len() + self.frame.data.len()
    }
}

impl Frame {
    fn line(&mut self, line: &[u8]) {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if line.is_empty() {
            self.complete = true;
        } else if let Some(data) = line.strip_prefix(b"data:") {
            self.push(data);
        } else if let Some(name) = line.strip_prefix(b"event:") {
            self.name.replace_range(.., &text(name));
        } else if let Some(id) = line.strip_prefix(b"id:") {
            self.id = Some(text(id).into());
        } else if let Some(retry) = line.strip_prefix(b"retry:") {
            self.retry = text(retry).parse().ok();
        } else if self.bare || (self.data.is_empty() && line.starts_with(b"{")) {
            self.bare = true;
            self.push(line);
        }
    }

    fn push(&mut self, line: &[u8]) {
        self.data.extend_from_slice(line);
        self.data.push(b'\n');
    }

    fn clear(&mut self) {
        self.data.clear();
        self.name.clear();
        self.id = None;
        self.retry = None;
        self.bare = false;
        self.complete = false;
    }
}

fn text(value: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(value.trim_ascii())
}
