//! An owner's export, which is what the verdict reads.

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Round, workload::file_content};
use crate::support::*;

#[derive(Default)]
pub struct Export {
    pub runs: Vec<Logged>,
    /// The other lines' data, by type.
    lines: HashMap<String, Vec<Value>>,
}

pub struct Logged {
    pub run: Value,
    pub events: Vec<Value>,
    /// How many model calls have a record.
    pub requests: usize,
}

impl Export {
    pub fn path(owner: &str) -> String {
        format!("/v1/owners/{owner}/export")
    }

    pub fn parse(response: &Response) -> Self {
        let mut export = Self::default();
        for line in response.text().lines() {
            let mut line: Value = serde_json::from_str(line).unwrap();
            let data = line["data"].take();
            match text(&line["type"]) {
                "run" => export.runs.push(Logged { run: data, events: Vec::new(), requests: 0 }),
                "event" => export.runs.last_mut().unwrap().events.push(data),
                "request" => export.runs.last_mut().unwrap().requests += 1,
                kind => export.lines.entry(kind.into()).or_default().push(data),
            }
        }
        assert_eq!(export.of("end").len(), 1, "the export broke off");
        export
    }

    pub fn of(&self, kind: &str) -> &[Value] {
        self.lines.get(kind).map_or(&[], Vec::as_slice)
    }

    /// The id of everything that has one.
    pub fn ids(&self) -> Vec<String> {
        let all = self.lines.values().flatten().chain(self.runs.iter().map(|logged| &logged.run));
        all.filter_map(|it| it["id"].as_str().map(Into::into)).collect()
    }

    /// An upload that was cut off must not be a file. Each is named after its token, and has one piece.
    pub fn check_files(&self, round: &Round) {
        let piece = |file: &Value| json!({"file_id": file["id"], "base64": BASE64_STANDARD.encode(file_content(text(&file["filename"])))});
        assert_eq!(self.of("file_content"), Vec::from_iter(self.of("file").iter().map(piece)));
        round.tally.checked("files", self.of("file").len());
    }
}
