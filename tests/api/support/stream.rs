//! Reading SSE.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use reqwest::header::HeaderMap;

use super::{DEADLINE, Value, text};

/// The bytes of every event that any reader of a scenario got, by run and `seq`.
pub type Seen = Arc<Mutex<HashMap<String, HashMap<u64, String>>>>;

/// The lines between two blank lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub raw: String,
    pub id: Option<String>,
    pub event: Option<String>,
    pub data: Option<String>,
    /// `data`, parsed. Null if it is missing or not JSON.
    pub json: Value,
}

impl Frame {
    fn parse(raw: &[u8]) -> Self {
        let raw = str::from_utf8(raw).expect("frames are UTF-8");
        assert!(!raw.contains('\r'), "a CR would end a line early: {raw:?}");
        let field = |name: &str| {
            let mut values = raw.lines().filter_map(|line| line.strip_prefix(name));
            let value = values.next().map(|value| value.strip_prefix(' ').unwrap_or(value).to_owned());
            assert_eq!(values.next(), None, "two `{name}` lines in one frame");
            value
        };
        let data = field("data:");
        let json = data.as_deref().and_then(|data| serde_json::from_str(data).ok()).unwrap_or_default();
        Self { raw: raw.into(), id: field("id:"), event: field("event:"), data, json }
    }
}

pub struct Stream {
    pub headers: HeaderMap,
    /// Every frame read so far, comments and `retry:` included.
    pub frames: Vec<Frame>,
    /// The connection broke, as opposed to the stream being closed.
    pub broken: bool,
    response: reqwest::Response,
    buffer: bytes::BytesMut,
    seen: Seen,
}

impl Stream {
    pub(super) fn new(response: reqwest::Response, seen: Seen) -> Self {
        let headers = response.headers().clone();
        Self { headers, frames: Vec::new(), broken: false, response, buffer: Default::default(), seen }
    }

    /// For a stream whose events are not the stored bytes.
    pub fn unaudited(self) -> Self {
        Self { seen: Seen::default(), ..self }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn run_id(&self) -> String {
        self.id_from("runwire-run-id", "run_id")
    }

    pub fn thread_id(&self) -> String {
        self.id_from("runwire-thread-id", "thread_id")
    }

    fn id_from(&self, header: &str, field: &str) -> String {
        let in_events = || self.frames.iter().find_map(|frame| frame.json[field].as_str());
        self.header(header).or_else(in_events).unwrap_or_else(|| panic!("no {field} yet")).into()
    }

    /// The events read so far.
    pub fn events(&self) -> Vec<Value> {
        self.frames.iter().filter(|frame| !frame.json.is_null()).map(|frame| frame.json.clone()).collect()
    }

    /// The bytes of the frames with data that were read so far.
    pub fn raw(&self) -> String {
        self.frames.iter().filter(|frame| frame.data.is_some()).map(|frame| frame.raw.as_str()).collect()
    }

    pub fn ids(&self) -> Vec<&str> {
        self.frames.iter().filter_map(|frame| frame.id.as_deref()).collect()
    }

    /// What an EventSource would send as `Last-Event-ID`.
    pub fn last_id(&self) -> Option<String> {
        self.frames.iter().rev().find_map(|frame| frame.id.clone())
    }

    /// The next frame of any sort, or `None` once the stream has closed or broken.
    pub async fn next_frame(&mut self) -> Option<Frame> {
        self.read_until("a frame", |_| true).await
    }

    /// The next event, or `None` once the stream has closed or broken.
    pub async fn next(&mut self) -> Option<Value> {
        self.read_until("an event", |frame| !frame.json.is_null()).await.map(|frame| frame.json)
    }

    /// Reads up to the next event of this kind, and returns it.
    pub async fn until(&mut self, kind: &str) -> Value {
        match self.read_until(kind, |frame| frame.json["kind"] == kind).await {
            Some(frame) => frame.json,
            None => panic!("the stream ended without {kind}, after {}", self.tail()),
        }
    }

    /// Reads until the stream closes or breaks, and returns all its events from the first.
    pub async fn drain(&mut self) -> Vec<Value> {
        self.read_until("the stream's end", |_| false).await;
        self.events()
    }

    /// Like [`Self::drain`], but the server must close the stream properly.
    pub async fn finish(&mut self) -> Vec<Value> {
        let events = self.drain().await;
        assert!(!self.broken && self.buffer.is_empty(), "the stream broke after {}", self.tail());
        events
    }

    async fn read_until(&mut self, what: &str, wanted: impl Fn(&Frame) -> bool) -> Option<Frame> {
        let search = async {
            loop {
                let frame = self.read_frame().await?;
                if wanted(frame) {
                    return Some(frame.clone());
                }
            }
        };
        let found = tokio::time::timeout(DEADLINE, search).await;
        found.unwrap_or_else(|_| panic!("timed out waiting for {what}, after {}", self.tail()))
    }

    async fn read_frame(&mut self) -> Option<&Frame> {
        let mut searched = 0;
        let length = loop {
            if let Some(at) = memchr::memmem::find(&self.buffer[searched..], b"\n\n") {
                break searched + at + 2;
            }
            searched = self.buffer.len().saturating_sub(1);
            let chunk = self.response.chunk().await.inspect_err(|_| self.broken = true).ok()??;
            self.buffer.extend_from_slice(&chunk);
        };
        let frame = Frame::parse(&self.buffer.split_to(length));
        self.witness(&frame);
        self.frames.push(frame);
        self.frames.last()
    }

    /// Records an event of Runwire's own protocol for the audit.
    fn witness(&self, frame: &Frame) {
        let event = &frame.json;
        let (Some(run), Some(seq), Some(data)) =
            (event["run_id"].as_str(), event["seq"].as_u64(), &frame.data)
        else {
            return;
        };
        let ids = [Some(seq.to_string()), Some(format!("{}:{seq}", event["turn"]))];
        // With `subagents`, an id names the place in each run.
        let names_it = |id: &String| {
            id.split('~').any(|place| place == format!("{run}.{seq}") || ids.contains(&Some(place.into())))
        };
        assert!(frame.id.as_ref().is_some_and(names_it), "the id does not name the event: {}", frame.raw);
        let mut seen = self.seen.lock();
        let first = seen.entry(run.into()).or_default().entry(seq).or_insert_with(|| data.clone());
        assert_eq!(first, data, "promise 1: two readers got different bytes for one seq");
    }

    fn tail(&self) -> String {
        let events = self.frames.iter().filter_map(|frame| frame.data.as_deref());
        let mut last: Vec<_> = events.rev().take(8).map(|data| format!("\n  {data:.400}")).collect();
        last.reverse();
        if last.is_empty() { "no event".into() } else { last.concat() }
    }
}

/// Questions about a list of events.
pub trait Events {
    fn kinds(&self) -> Vec<&str>;
    fn of(&self, kind: &str) -> Vec<&Value>;
    /// The only event of this kind.
    fn one(&self, kind: &str) -> &Value;
    /// The text that a client would show: every chunk that no `llm_retry` withdrew.
    fn text(&self) -> String;
}

impl Events for [Value] {
    fn kinds(&self) -> Vec<&str> {
        self.iter().map(|event| text(&event["kind"])).collect()
    }

    fn of(&self, kind: &str) -> Vec<&Value> {
        self.iter().filter(|event| event["kind"] == kind).collect()
    }

    #[track_caller]
    fn one(&self, kind: &str) -> &Value {
        match self.of(kind)[..] {
            [event] => event,
            _ => panic!("expected one {kind} in {:?}", self.kinds()),
        }
    }

    fn text(&self) -> String {
        let (mut shown, mut settled) = (String::new(), 0);
        for event in self {
            match text(&event["kind"]) {
                "llm_request" => settled = shown.len(),
                "llm_stream_chunk" => shown += text(&event["content_chunk"]),
                "llm_retry" => shown.truncate(settled),
                _ => {}
            }
        }
        shown
    }
}
