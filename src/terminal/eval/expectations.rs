//! What a case expects of its trial.

use regex::Regex;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::{
    transcript::Transcript,
    yaml::{self, One, Several, Text, Written},
};
use crate::{
    domain::{Json, Schema, StopReason, ToolCall, ToolSpec, Trial, has_fields, keep_null},
    terminal::{
        output::brief,
        views::{Run, show_call},
    },
};

const ANSWER_CHARS: usize = 300;

/// One item of `expect`, which usually has one of these keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expectations {
    #[serde(deserialize_with = "keep_null")]
    contains: Option<Text>,
    #[serde(deserialize_with = "keep_null")]
    not_contains: Option<Text>,
    #[serde(deserialize_with = "pattern")]
    matches: Option<Regex>,
    #[serde(deserialize_with = "keep_null")]
    schema: Option<One<Schema>>,
    #[serde(deserialize_with = "keep_null")]
    calls: Option<Several<Call>>,
    #[serde(deserialize_with = "keep_null")]
    never_calls: Option<Several<Call>>,
    #[serde(deserialize_with = "keep_null")]
    max_cost_usd: Option<f64>,
    #[serde(deserialize_with = "keep_null")]
    pub stop_reason: Option<StopReason>,
    #[serde(deserialize_with = "keep_null")]
    pub rubric: Option<One<Rubric>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    #[serde(alias = "tool")]
    name: String,
    #[serde(default)]
    arguments: Json,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    pub text: Text,
    pub model: Option<String>,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    yaml::text(deserializer, |text| Regex::new(text).map(Some).map_err(|error| error.to_string()))
}

impl Written for Expectations {
    type Fields = Self;
    const EXPECTED: &str = "an expectation, such as `contains: TEXT`";

    fn from_fields(fields: Self) -> Result<Self, String> {
        match fields {
            Self { max_cost_usd: Some(most), .. } if !most.is_finite() => {
                Err("max_cost_usd: must be a number".into())
            }
            Self {
                contains: None,
                not_contains: None,
                matches: None,
                schema: None,
                calls: None,
                never_calls: None,
                max_cost_usd: None,
                stop_reason: None,
                rubric: None,
            } => Err(format!("expected {}", Self::EXPECTED)),
            fields => Ok(fields),
        }
    }
}

impl Written for Schema {
    type Fields = Value;
    const EXPECTED: &str = "a JSON Schema";

    fn from_fields(schema: Value) -> Result<Self, String> {
        Self::compile(&schema).map_err(|cause| format!("not a usable JSON Schema: {cause}"))
    }
}

impl Written for Call {
    type Fields = Self;
    const EXPECTED: &str = "a tool's name, or its `name` and `arguments`";

    fn from_fields(call: Self) -> Result<Self, String> {
        if ToolSpec::is_name(&call.name) {
            return Ok(call);
        }
        Err(format!("`{}` is no tool's name; several go in a list, such as [look_up, refund]", call.name))
    }

    fn from_text(name: &str) -> Result<Self, String> {
        Self::from_fields(Self { name: name.into(), arguments: Json::new() })
    }
}

impl Written for Rubric {
    type Fields = Self;
    const EXPECTED: &str = "a text, or a `text` and a `model`";

    fn from_fields(rubric: Self) -> Result<Self, String> {
        Ok(rubric)
    }

    fn from_text(text: &str) -> Result<Self, String> {
        Ok(Self { text: Text(text.into()), model: None })
    }
}

impl Call {
    fn fits(&self, call: &ToolCall) -> bool {
        self.name == call.name && has_fields(&call.arguments, &self.arguments)
    }

    fn show(&self) -> String {
        if self.arguments.is_empty() {
            self.name.clone()
        } else {
            format!("{} {}", self.name, Value::Object(self.arguments.clone()))
        }
    }
}

impl Expectations {
    pub fn lacks_grader(&self) -> bool {
        self.rubric.as_ref().is_some_and(|rubric| rubric.0.model.is_none())
    }

    pub fn forbidden_tools(&self) -> impl Iterator<Item = &str> {
        self.never_calls.iter().flat_map(|calls| &calls.0).map(|call| call.name.as_str())
    }

    /// Why each expectation but the rubric does not hold.
    pub fn failures(&self, run: &Run, transcript: &Transcript) -> Vec<String> {
        let mut failures =
            self.of_answer(&String::from_iter(run.output.as_deref().unwrap_or_default().nfc()));
        // A user is also shown what is said before a call.
        if let Some(Text(text)) = &self.not_contains {
            let said = transcript.answers().map(|answer| String::from_iter(answer.text().nfc()));
            let cause = |said: String| {
                format!("not_contains: {text:?} is in the answer: {}", brief(&said, ANSWER_CHARS))
            };
            failures.extend(said.filter(|said| said.contains(text)).map(cause).take(1));
        }
        failures.extend(self.of_calls(transcript));
        match self.max_cost_usd.map(|most| (most, run.cost_usd)) {
            Some((_, None)) => {
                failures.push("max_cost_usd: the cost is unknown; give the model a price".into())
            }
            Some((most, Some(cost))) if cost > most => {
                failures.push(format!("max_cost_usd: it cost ${cost}, over ${most}"))
            }
            _ => {}
        }
        if let Some(wanted) = self.stop_reason.filter(|wanted| run.stop_reason != Some(*wanted)) {
            let found = run.stop_reason.map_or("none", Into::into);
            failures.push(format!("stop_reason: it is `{found}`, and not `{}`", <&str>::from(wanted)));
        }
        failures
    }

    fn of_answer(&self, answer: &str) -> Vec<String> {
        let shown = brief(answer, ANSWER_CHARS);
        let mut failures = Vec::new();
        if let Some(Text(text)) = self.contains.as_ref().filter(|text| !answer.contains(&text.0)) {
            failures.push(format!("contains: {text:?} is not in the answer: {shown}"));
        }
        if let Some(pattern) = self.matches.as_ref().filter(|pattern| !pattern.is_match(answer)) {
            failures.push(format!("matches: /{pattern}/ does not match the answer: {shown}"));
        }
        if let Some(One(schema)) = &self.schema {
            let json = serde_json::from_str(answer).map_err(|_| format!("the answer is not JSON: {shown}"));
            failures.extend(
                json.and_then(|json| schema.check(&json)).err().map(|cause| format!("schema: {cause}")),
            );
        }
        failures
    }

    fn of_calls(&self, transcript: &Transcript) -> Vec<String> {
        let mut failures = Vec::new();
        if let Some(Several(wanted)) = &self.calls {
            let mut made = transcript.accepted_calls();
            if let Some(missing) = wanted.iter().position(|wanted| !made.any(|call| wanted.fits(call))) {
                let after = missing.checked_sub(1).map(|before| format!(" after {}", wanted[before].show()));
                let all = Vec::from_iter(transcript.calls().map(|call| transcript.show_with_refusal(call)));
                let all = if all.is_empty() { "no tool".into() } else { all.join(", ") };
                let wanted = wanted[missing].show();
                failures.push(format!(
                    "calls: no call of {wanted}{}; it called {all}",
                    after.unwrap_or_default()
                ));
            }
        }
        let forbidden = self.never_calls.iter().flat_map(|calls| &calls.0);
        let made = forbidden.filter_map(|forbidden| transcript.calls().find(|call| forbidden.fits(call)));
        failures.extend(made.map(|call| format!("never_calls: it called {}", show_call(call))));
        // A misspelt or renamed tool would turn the check off.
        let missing = self.forbidden_tools().map(Trial::warning_of_missing);
        let missing = missing.filter(|warning| transcript.faults.warnings.contains(warning));
        failures.extend(missing.map(|warning| format!("never_calls: {warning}, so this checks nothing")));
        failures
    }
}
