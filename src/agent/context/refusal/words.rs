//! What the words of a refusal point to. All is in lower case.

use crate::{config::InputType, domain::ToolSpec};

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
pub const TOO_MANY: &[&str] = &["too many", "at most", "more than"];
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
pub const MODERATION: &[&str] = &["filter", "flagged", "policy", "moderation", "safety", "inappropriate"];

/// Whether one of the signs starts a word.
pub fn has_any(words: &str, signs: &[impl AsRef<str>]) -> bool {
    let mut places = signs.iter().flat_map(|sign| words.match_indices(sign.as_ref()));
    places.any(|(at, _)| !words[..at].ends_with(char::is_alphanumeric))
}

pub fn has_word(words: &str, word: &str) -> bool {
    words
        .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
        .any(|it| it.eq_ignore_ascii_case(word))
}

/// The tool's name, or its position in the request, as the refusal has it.
pub fn mention_of_tool(words: &str, position: usize, tool: &ToolSpec) -> Option<String> {
    let list = if words.contains("declarations[") { "declarations" } else { "tools" };
    let paths = [format!("{list}.{position}."), format!("{list}[{position}]")];
    let name = has_word(words, &tool.name).then(|| tool.name.to_lowercase());
    name.or_else(|| paths.into_iter().find(|path| words.contains(path)))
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
            // "BMP images are not supported" is about a format.
            let [general @ .., plural] = endings.map(|ending| ending.replace('@', noun));
            clause == plural || general.iter().any(|ending| clause.ends_with(ending))
        }) || has_any(words, &phrases.map(|phrase| phrase.replace('@', noun)))
    };
    let text_only =
        has_any(words, &["not a multimodal model", "text-only model"]).then_some(InputType::Image);
    kinds.into_iter().find(|(_, noun)| says_so(noun)).map(|(kind, _)| kind).or(text_only)
}
