//! A provider that refuses what real servers and chat templates refuse, in any of the four protocols.

use super::*;

pub const WINDOW_BYTES: usize = 6000;

/// A message, whatever its protocol.
#[derive(Default)]
struct Turn {
    role: String,
    text: String,
    calls: Vec<String>,
    results: Vec<String>,
    media_types: Vec<String>,
}

/// What one server demands beyond what all do, and how it says so.
#[derive(Debug)]
pub struct Strict {
    pub no_system: bool,
    system_only_first: bool,
    no_user_after_result: bool,
    calls_need_tools: bool,
    no_images: bool,
    pub has_window: bool,
    status: u16,
    pub explains: bool,
}

impl Strict {
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut one_in = |n| rng.u8(..n) == 0;
        Self {
            no_system: one_in(4),
            system_only_first: one_in(2),
            no_user_after_result: one_in(2),
            calls_need_tools: one_in(2),
            no_images: one_in(4),
            has_window: one_in(3),
            explains: one_in(2),
            status: [400, 400, 415, 422, 500, 502][rng.usize(..6)],
        }
    }

    pub fn answer(&self, wire: Wire, request: &Request) -> Reply {
        match self.objection(wire, request) {
            Some(words) => refusal(self.status, if self.explains { words } else { "Nope" }),
            None => wire.says("OK"),
        }
    }

    fn objection(&self, wire: Wire, request: &Request) -> Option<&'static str> {
        let all = turns(wire, &request.json);
        let is_system = |turn: &&Turn| turn.role == "system";
        let turns: Vec<&Turn> = all.iter().filter(|turn| !is_system(turn)).collect();
        let pairs = || all.windows(2).map(|pair| (&pair[0], &pair[1]));
        let mut media_types = all.iter().flat_map(|turn| &turn.media_types);
        let is_empty =
            |turn: &Turn| turn.text.trim().is_empty() && turn.calls.is_empty() && turn.media_types.is_empty();
        let is_known = |it: &String| it == "image/png" || it == "application/pdf";
        let objections = [
            (turns.first().is_none_or(|turn| turn.role != "user"), "The first message must be the user's"),
            (turns.last().is_some_and(|turn| turn.role == "assistant"), "Prefill is not supported"),
            (
                pairs().any(|(a, b)| a.role == b.role && a.role != "system"),
                "Conversation roles must alternate",
            ),
            (all.iter().any(is_empty), "Content must not be empty"),
            (pairs().any(|(a, b)| a.calls != b.results), "Each call needs its result"),
            (self.no_system && all.iter().any(|turn| is_system(&turn)), "System role not supported"),
            (
                self.system_only_first && all.iter().skip(1).any(|turn| is_system(&turn)),
                "System message must be at the beginning",
            ),
            (
                self.no_user_after_result && pairs().any(|(a, b)| a.role == "tool" && b.role == "user"),
                "Unexpected role 'user' after role 'tool'",
            ),
            (
                self.calls_need_tools
                    && request.json["tools"].is_null()
                    && all.iter().any(|it| it.role == "tool"),
                "The toolConfig field must be defined",
            ),
            (
                self.no_images && media_types.clone().any(|it| it == "image/png"),
                "This model does not support images",
            ),
            (!media_types.all(is_known), "Unsupported MIME type"),
            (carries(request, &picture("corrupt.png")), "Could not process image"),
            (body(request).contains("FORBIDDEN"), "The prompt was flagged by our moderation"),
            (self.has_window && request.body.len() > WINDOW_BYTES, "Sequence does not fit in the KV cache"),
        ];
        objections.into_iter().find(|(applies, _)| *applies).map(|(_, words)| words)
    }
}

fn turns(wire: Wire, body: &Value) -> Vec<Turn> {
    let field = |names: [&str; 3]| names.into_iter().find_map(|name| body.get(name));
    let mut turns = Vec::new();
    if field(["instructions", "system", "systemInstruction"]).is_some() {
        turns.push(Turn { role: "system".into(), text: "…".into(), ..Turn::default() });
    }
    for message in field(["messages", "input", "contents"]).unwrap().as_array().unwrap() {
        let mut turn = Turn::default();
        turn.read(message);
        turn.role = match message["role"].as_str() {
            _ if !turn.results.is_empty() => "tool",
            None | Some("model") => "assistant",
            Some(role) => role,
        }
        .into();
        match turns.last_mut() {
            // Results may come one to a message, and Responses has an item for each part of an answer.
            Some(last)
                if last.role == turn.role
                    && (turn.role == "tool" || (wire == Wire::Responses && turn.role == "assistant")) =>
            {
                last.read(message);
            }
            _ => turns.push(turn),
        }
    }
    turns
}

impl Turn {
    fn read(&mut self, value: &Value) {
        let kind = value["type"].as_str().unwrap_or_default();
        let fields = match value {
            Value::Array(list) => return list.iter().for_each(|item| self.read(item)),
            Value::Object(fields) => fields,
            _ => return,
        };
        for (key, field) in fields {
            match (key.as_str(), field.as_str()) {
                ("text" | "content" | "output" | "error", Some(text)) => self.text += text,
                ("id", Some(id)) if kind == "function" || kind == "tool_use" => self.calls.push(id.into()),
                ("call_id", Some(id)) if kind == "function_call" => self.calls.push(id.into()),
                ("tool_use_id", _) if kind != "tool_result" => {}
                ("call_id" | "tool_call_id" | "tool_use_id", Some(id)) => self.results.push(id.into()),
                ("media_type" | "mimeType", Some(media_type)) => self.media_types.push(media_type.into()),
                (_, Some(url)) if url.starts_with("data:") => {
                    self.media_types.push(url["data:".len()..url.find(';').unwrap()].into());
                }
                ("functionCall", _) => self.calls.push(text(&field["id"]).into()),
                ("functionResponse", _) => {
                    self.results.push(text(&field["id"]).into());
                    self.read(field);
                }
                _ => self.read(field),
            }
        }
    }
}
