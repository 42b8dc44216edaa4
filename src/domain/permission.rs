//! What the operator can grant to callers: to end users by `allow`, and to anyone by `agents`.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// An entry of `allow`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Permission {
    Model,
    Instructions,
    Temperature,
    MaxTokens,
    MaxIterations,
    Reasoning,
    ToolChoice,
    ParallelToolCalls,
    Stop,
    TopP,
    Seed,
    PresencePenalty,
    FrequencyPenalty,
    ClientTools,
    ResponseSchema,
    Tools,
    AdditionalInstructions,
    AgentVersion,
    Schedules,
    EditArguments,
}

/// An entry of `agents` or of a grant: a name, in which `*` stands for any text.
#[derive(Clone, Debug, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct Pattern(pub String);

impl Pattern {
    pub fn check(text: &str) -> Result<(), String> {
        let is_plain = (1..=256).contains(&text.len())
            && !text.contains(|c: char| "?[]{}".contains(c) || c.is_control());
        is_plain
            .then_some(())
            .ok_or_else(|| "must be a name of at most 256 bytes, in which only `*` is special".into())
    }

    pub fn any_matches(patterns: &[Self], name: &str) -> bool {
        patterns.iter().any(|pattern| pattern.matches(name))
    }

    pub fn matches(&self, name: &str) -> bool {
        let mut pieces = self.0.split('*');
        let Some(rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
        let Some(last) = pieces.next_back() else { return rest.is_empty() };
        let after_middle = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
        after_middle.is_some_and(|rest| rest.ends_with(last))
    }

    /// The same for SQL's `LIKE`.
    pub fn as_like(&self) -> String {
        self.0.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_").replace('*', "%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text_and_nothing_else_is_special() {
        for (pattern, matching, others) in [
            ("shop", &["shop"][..], &["shops", "a-shop", "Shop"][..]),
            ("*", &["", "any"], &[]),
            ("co-*", &["co-", "co-acme"], &["co", "eco-acme"]),
            ("*-chat-*-eu", &["a-chat-b-eu", "-chat--eu"], &["a-chat-eu", "a-chat-b-us"]),
            ("a*a", &["aa", "aba"], &["a"]),
            ("a?_", &["a?_"], &["ab_", "a?b"]),
        ] {
            let pattern = Pattern(pattern.into());
            assert!(matching.iter().all(|name| pattern.matches(name)), "{pattern:?}");
            assert!(!others.iter().any(|name| pattern.matches(name)), "{pattern:?}");
        }
    }
}
