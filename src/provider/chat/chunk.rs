//! A chunk as it is on the wire. What comes with every token is typed; what is rare stays a `Value`.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, SeqAccess, Visitor},
};
use serde_json::Value;

#[derive(Deserialize)]
pub struct Chunk {
    pub choices: Option<FirstChoice>,
    pub usage: Option<Box<Value>>,
    pub x_groq: Option<Box<Value>>,
    pub error: Option<Box<Value>>,
}

#[derive(Deserialize)]
pub struct Choice {
    pub index: Option<u64>,
    /// This is boxed, since serde copies a value once for each level that it is nested in.
    pub delta: Option<Box<Delta>>,
    /// The whole answer, from a server that does not stream.
    pub message: Option<Box<Delta>>,
    pub finish_reason: Option<String>,
    pub error: Option<Box<Value>>,
}

#[derive(Deserialize)]
pub struct Delta {
    /// A string, or from Mistral a list of parts.
    #[serde(default)]
    pub content: Value,
    pub refusal: Option<String>,
    pub reasoning: Option<String>,
    pub reasoning_content: Option<String>,
    pub reasoning_details: Option<Vec<Value>>,
    pub tool_calls: Option<Vec<CallDelta>>,
    pub executed_tools: Option<Vec<Value>>,
    pub annotations: Option<Vec<Value>>,
}

#[derive(Deserialize)]
pub struct CallDelta {
    pub index: Option<i64>,
    pub id: Option<String>,
    pub function: Option<Function>,
    pub extra_content: Option<Value>,
}

#[derive(Default, Deserialize)]
pub struct Function {
    pub name: Option<String>,
    /// A string, though some servers send the object itself.
    #[serde(default)]
    pub arguments: Value,
}

/// The first of `choices`, read without allocating a list for every token.
pub struct FirstChoice(pub Option<Choice>);

impl<'de> Deserialize<'de> for FirstChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct First;

        impl<'de> Visitor<'de> for First {
            type Value = FirstChoice;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of choices")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut choices: A) -> Result<FirstChoice, A::Error> {
                let first = choices.next_element()?;
                while first.is_some() && choices.next_element::<IgnoredAny>()?.is_some() {}
                Ok(FirstChoice(first))
            }
        }

        deserializer.deserialize_seq(First)
    }
}
