//! Reads a refusal's text for signs of its cause. All text and phrases here are in lower case.

use super::quotes::{Written, repeats_body};
use crate::{
    config::InputType,
    domain::ErrorType,
    provider::{ModelError, ModelRequest},
};

pub const ORDER: &[&str] = &[
    "alternat",
    "role",
    "system message",
    "system prompt",
    "template",
    "jinja",
    "tool message",
    "toolconfig",
];
pub const SYSTEM_ROLE: &[&str] = &[
    "system role",
    "system message",
    "system prompt",
    "'system'",
    "system instruction",
    "developer instruction",
];
pub const UNSUPPORTED: &[&str] = &[
    "not support",
    "n't support",
    "unsupported",
    "not enabled",
    "not allowed",
    "not permitted",
    "no support",
];
/// How chat templates without a system role refuse one.
pub const TWO_ROLES: &[&str] = &["roles must alternate", "only user and assistant"];
pub const TOOLS: &[&str] = &["support tool", "tool use", "tools param", "tool choice", "function calling"];
pub const ATTACHMENT: &[&str] = &[
    "image",
    "vision",
    "multimodal",
    "audio",
    "video",
    "pdf",
    "media",
    "mime",
    "attachment",
    "file type",
    "file data",
    "file_data",
    "file format",
    "invalid file",
    "unsupported file",
    "document page",
];
pub const TOO_MANY: &[&str] = &["too many", "at most", "more than", "array too long", "maximum number"];
pub const BAD_VALUE: &[&str] = &["invalid", "must be", "range", "too long", "required", "negative"];
pub const RESPONSE_SCHEMA: &[&str] = &[
    "response_format",
    "response format",
    "json_schema",
    "responsejsonschema",
    "response_schema",
    "format.schema",
    "text.format",
    "output_config.format",
    "structured output",
    "grammar",
    "too complex",
];
pub const ANY_RESPONSE_SCHEMA: &[&str] = &["type is unavailable", "not support response format"];
pub const EFFORT: &[&str] =
    &["effort", "thinking level", "thinking_level", "support thinking", "support reasoning"];
pub const TOOL_SCHEMA: &[&str] = &["schema", "parameters", "declaration", "tools.", "tools[", "regex"];
pub const STATE: &[&str] = &["signature", "reasoning_content", "reasoning_details", "encrypted"];
/// Replaces the text of a content filter's refusal, which is about what a request says and never about its form.
pub const MODERATION: &[&str] = &["content_filter"];

/// Lists of phrases. A refusal matches if it holds a phrase from each list. The first list names the subject.
pub type Signs = Vec<Vec<String>>;

pub fn signs(lists: &[&[&str]]) -> Signs {
    lists.iter().map(|list| list.iter().map(|phrase| (*phrase).into()).collect()).collect()
}

/// How clearly a refusal shows that it is about a subject. The strongest evidence sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Plain,
    /// The refusal names the subject, but it may only be quoting the request, or it invites another try.
    Quotable,
    None,
}

/// A refusal's message, read beside the request that it refuses.
pub struct Words {
    /// The whole message.
    pub all: String,
    /// The message without the parts that are certainly quotes from the request.
    pub own: String,
    written: Written,
}

impl Words {
    pub fn of(error: &ModelError, request: &ModelRequest<'_>) -> Self {
        match error.error_type {
            ErrorType::ContentFilter => Self::read(MODERATION[0], &ModelRequest::default()),
            _ => Self::read(&error.message, request),
        }
    }

    fn read(message: &str, request: &ModelRequest<'_>) -> Self {
        let all = message.to_lowercase();
        let written = Written::of(request);
        let mut own = written.remove_from(&all);
        if has_any(&all, &["tool", "function"]) {
            // A tool can have any name, even a setting's, so tools' names are removed as quotes.
            for name in request.tools.iter().map(|tool| tool.name.to_lowercase()) {
                for quoted in ['\'', '"', '`'].map(|mark| format!("{mark}{name}{mark}")) {
                    own = own.replace(&quoted, " ");
                }
                if name.contains('_') {
                    own = own.replace(&name, " ");
                }
            }
        }
        Self { all, own, written }
    }

    pub fn evidence(&self, signs: &Signs) -> Evidence {
        let is_there = |phrase: &String| self.own.contains(phrase.as_str());
        let Some((subject, others)) = signs.split_first() else { return Evidence::None };
        if !has_any(&self.own, subject) || !others.iter().all(|list| list.iter().any(is_there)) {
            return Evidence::None;
        }
        let is_own = |phrase: &String| has_any(&self.own, &[phrase]) && !self.written.contains(phrase);
        // A provider that invites another try has not said that the subject is the cause.
        if subject.iter().any(is_own) && !repeats_body(&self.all) && !self.say(&["try again", "please retry"])
        {
            Evidence::Plain
        } else {
            Evidence::Quotable
        }
    }

    pub fn say(&self, phrases: &[&str]) -> bool {
        has_any(&self.own, phrases)
    }
}

/// Whether `words` holds one of the signs at the start of a word.
pub fn has_any(words: &str, signs: &[impl AsRef<str>]) -> bool {
    let mut places = signs.iter().flat_map(|sign| words.match_indices(sign.as_ref()));
    places.any(|(at, _)| !words[..at].ends_with(char::is_alphanumeric))
}

pub fn has_word(words: &str, word: &str) -> bool {
    words
        .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .any(|it| it.eq_ignore_ascii_case(word))
}

/// The path, such as `tools[2]`, by which a refusal names the tool at `position`, if it does.
pub fn path_of_tool(words: &str, position: usize) -> Option<String> {
    let list = if words.contains("declarations[") { "declarations" } else { "tools" };
    [format!("{list}.{position}."), format!("{list}[{position}]")]
        .into_iter()
        .find(|path| words.contains(path))
}

/// The kind of input that the model is said not to take at all, as opposed to one format or size of it.
pub fn unsupported_input(words: &str) -> Option<InputType> {
    let kinds = [
        (InputType::Image, "image"),
        (InputType::Image, "vision"),
        (InputType::Audio, "audio"),
        (InputType::Video, "video"),
        (InputType::Pdf, "pdf"),
    ];
    let says_so = |noun: &str| {
        let endings =
            ["support @", "support @s", "support @ input", "support @ inputs", "@s are not supported"];
        let phrases = ["@ input is not supported", "@_url is only supported", "unknown variant `@_url`"];
        let mut clauses = words.split(['.', ',', ';', ':', '(']).map(str::trim);
        clauses.any(|clause| {
            // The plural must be the whole clause, since "BMP images are not supported" is about one format.
            let [general @ .., plural] = endings.map(|ending| ending.replace('@', noun));
            clause == plural || general.iter().any(|ending| clause.ends_with(ending))
        }) || has_any(words, &phrases.map(|phrase| phrase.replace('@', noun)))
    };
    let text_only =
        has_any(words, &["not a multimodal model", "text-only model"]).then_some(InputType::Image);
    kinds.into_iter().find(|(_, noun)| says_so(noun)).map(|(kind, _)| kind).or(text_only)
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::domain::{MessageBody, Role, ToolSpec};

    #[test]
    fn only_a_providers_own_words_are_plain_evidence() {
        use Evidence::{None, Plain, Quotable};
        let usage = signs(&[&["stream_options"]]);
        let role = signs(&[SYSTEM_ROLE, UNSUPPORTED]);
        let cases = [
            ("Unknown field: stream_options", "Hi", "look", &usage, Plain),
            ("Unknown field: stream_options", "What is stream_options?", "look", &usage, Quotable),
            ("Unknown field: stream_options", "Hi", "stream_options", &usage, Quotable),
            ("Invalid function name 'stream_options'", "Hi", "stream_options", &usage, None),
            ("Bad input: {'model': 'm', 'stream_options': {}}", "Hi", "look", &usage, Quotable),
            ("System role not supported", "Hi", "look", &role, Plain),
            ("The system prompt is too short", "Hi", "look", &role, None),
            ("Bad text: System role unsupported", "System role unsupported", "look", &role, None),
            (
                "Bad: 'x, the system role is not supported'",
                "A x, the system role is not supported",
                "f",
                &role,
                None,
            ),
        ];
        for (refusal, input, tool, signs, expected) in cases {
            let tool = ToolSpec {
                name: tool.into(),
                description: String::new(),
                parameters: ToolSpec::no_parameters(),
            };
            let request = ModelRequest {
                messages: vec![Cow::Owned(MessageBody::from_text(Role::User, input))],
                tools: vec![&tool],
                ..ModelRequest::default()
            };
            assert_eq!(Words::read(refusal, &request).evidence(signs), expected, "{refusal} after {input}");
        }
    }
}
