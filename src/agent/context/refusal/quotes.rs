//! Separates a provider's own words from those that it quotes from the request, which the request's author controls.

use std::collections::HashSet;

use serde_json::json;

use crate::{domain::Part, provider::ModelRequest};

/// A run of this many words that is in both a request and its refusal is taken for a quote.
const QUOTE_WORDS: usize = 5;

/// All that people, models and tools have written into a request, in lower case.
pub struct Written {
    /// The instructions, the messages' text, and the names and URLs of files.
    prose: Vec<String>,
    /// Tools, calls and schemas, as JSON.
    data: Vec<String>,
}

impl Written {
    pub fn of(request: &ModelRequest<'_>) -> Self {
        let mut prose = Vec::from_iter(request.instructions.map(str::to_lowercase));
        let mut data = vec![json!(request.tools), json!(request.response_schema), json!(request.model)];
        for part in request.messages.iter().flat_map(|message| &message.parts) {
            match part {
                Part::Text { text, .. } => prose.push(text.trim().to_lowercase()),
                Part::Image(file) | Part::File(file) => {
                    prose.extend(file.filename.iter().chain(&file.url).map(|text| text.to_lowercase()));
                }
                Part::ToolCall { call, .. } => data.push(json!([call.name, call.arguments])),
                Part::Reasoning { .. } | Part::BuiltinTool { .. } => {}
            }
        }
        Self { prose, data: data.iter().map(|json| json.to_string().to_lowercase()).collect() }
    }

    pub fn contains(&self, phrase: &str) -> bool {
        self.all().any(|text| text.contains(phrase))
    }

    /// Blanks out of `refusal` what is certainly a quote: a whole message or name, or several words in a row.
    pub fn remove_from(&self, refusal: &str) -> String {
        let own_words: Vec<&str> = words(refusal).collect();
        let mut unseen: HashSet<&[&str]> = own_words.windows(QUOTE_WORDS).collect();
        let all: Vec<Vec<&str>> = self.all().map(|text| words(text).collect()).collect();
        for run in all.iter().flat_map(|words| words.windows(QUOTE_WORDS)) {
            unseen.remove(run);
        }
        let mut left = refusal.to_owned();
        for run in own_words.windows(QUOTE_WORDS).filter(|run| !unseen.contains(run)) {
            for word in run {
                let start = word.as_ptr().addr() - refusal.as_ptr().addr();
                left.replace_range(start..start + word.len(), &" ".repeat(word.len()));
            }
        }
        let whole = self.prose.iter().filter(|text| text.len() <= refusal.len() && words(text).count() > 1);
        whole.fold(left, |left, text| left.replace(text, " "))
    }

    fn all(&self) -> impl Iterator<Item = &String> {
        self.prose.iter().chain(&self.data)
    }
}

/// Whether a refusal repeats the request's body or settings. It then names every setting, and so singles out none.
pub fn repeats_body(refusal: &str) -> bool {
    ["model\":", "model':", "model=", "role\":", "role':", "stream="]
        .iter()
        .any(|field| refusal.contains(field))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
