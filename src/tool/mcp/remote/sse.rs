//! Splits a body into server-sent events, with the `id` and `retry` by which a broken stream is resumed.

use futures_util::TryStream;
use rmcp::transport::common::client_side_sse::BoxedSseResponse;

/// rmcp does not export this type by name.
pub type Event = <BoxedSseResponse as TryStream>::Ok;

#[derive(Default)]
pub struct Splitter {
    line: Vec<u8>,
    after_cr: bool,
    event: Event,
}

impl Splitter {
    pub fn feed(&mut self, chunk: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in chunk {
            match (byte, std::mem::replace(&mut self.after_cr, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => events.extend(self.end_line()),
                _ => self.line.push(byte),
            }
        }
        events
    }

    fn end_line(&mut self) -> Option<Event> {
        let line = std::mem::take(&mut self.line);
        if line.is_empty() {
            return Some(std::mem::take(&mut self.event)).filter(|event| *event != Event::default());
        }
        let line = String::from_utf8_lossy(&line);
        let (field, value) = line.trim_start_matches('\u{feff}').split_once(':')?;
        let value = value.strip_prefix(' ').unwrap_or(value);
        match (field, &mut self.event.data) {
            ("data", Some(data)) => data.extend(["\n", value]),
            ("data", data) => *data = Some(value.into()),
            ("event", _) => self.event.event = Some(value.into()),
            ("id", _) => self.event.id = Some(value.into()),
            ("retry", _) => self.event.retry = value.parse().ok(),
            _ => {}
        }
        None
    }

    pub fn buffered(&self) -> usize {
        self.line.len() + self.event.data.as_ref().map_or(0, String::len)
    }
}
