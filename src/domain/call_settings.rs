//! Settings of a model call that agents and runs have alike, and that not every provider has.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use utoipa::ToSchema;

use super::Permission;

const MAX_STOP_SEQUENCES: usize = 16;
const MAX_STOP_BYTES: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CallSettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_choice: Option<ToolChoice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallel_tool_calls: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<StopSequences>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top_p: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presence_penalty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frequency_penalty: Option<f64>,
}

impl CallSettings {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These settings, and those of `other` where one is not set.
    pub fn or(self, other: Self) -> Self {
        Self {
            tool_choice: self.tool_choice.or(other.tool_choice),
            parallel_tool_calls: self.parallel_tool_calls.or(other.parallel_tool_calls),
            stop: self.stop.or(other.stop),
            top_p: self.top_p.or(other.top_p),
            seed: self.seed.or(other.seed),
            presence_penalty: self.presence_penalty.or(other.presence_penalty),
            frequency_penalty: self.frequency_penalty.or(other.frequency_penalty),
        }
    }

    /// The settings that are set. Each has the name of the permission that an end user needs for it.
    pub fn names(&self) -> impl Iterator<Item = Permission> + use<> {
        let Self { tool_choice, parallel_tool_calls, stop, top_p, seed, presence_penalty, frequency_penalty } =
            self;
        let all = [
            (Permission::ToolChoice, tool_choice.is_some()),
            (Permission::ParallelToolCalls, parallel_tool_calls.is_some()),
            (Permission::Stop, stop.is_some()),
            (Permission::TopP, top_p.is_some()),
            (Permission::Seed, seed.is_some()),
            (Permission::PresencePenalty, presence_penalty.is_some()),
            (Permission::FrequencyPenalty, frequency_penalty.is_some()),
        ];
        all.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name)
    }

    /// Leaves only the settings whose names pass `keeps`.
    pub fn filter(self, keeps: impl Fn(Permission) -> bool) -> Self {
        Self {
            tool_choice: kept(self.tool_choice, keeps(Permission::ToolChoice)),
            parallel_tool_calls: kept(self.parallel_tool_calls, keeps(Permission::ParallelToolCalls)),
            stop: kept(self.stop, keeps(Permission::Stop)),
            top_p: kept(self.top_p, keeps(Permission::TopP)),
            seed: kept(self.seed, keeps(Permission::Seed)),
            presence_penalty: kept(self.presence_penalty, keeps(Permission::PresencePenalty)),
            frequency_penalty: kept(self.frequency_penalty, keeps(Permission::FrequencyPenalty)),
        }
    }

    /// Without the values that only say what every provider does anyway.
    pub fn without_defaults(self) -> Self {
        Self {
            tool_choice: self.tool_choice.filter(|choice| *choice != ToolChoice::Auto),
            parallel_tool_calls: self.parallel_tool_calls.filter(|is_allowed| !is_allowed),
            stop: self.stop.filter(|stop| !stop.0.is_empty()),
            top_p: self.top_p.filter(|share| *share != 1.0),
            seed: self.seed,
            presence_penalty: self.presence_penalty.filter(|penalty| *penalty != 0.0),
            frequency_penalty: self.frequency_penalty.filter(|penalty| *penalty != 0.0),
        }
    }

    /// The error is a setting, and what is wrong with it.
    pub fn check(&self) -> Result<(), (Permission, String)> {
        for (name, value, range) in [
            (Permission::TopP, self.top_p, 0.0..=1.0),
            (Permission::PresencePenalty, self.presence_penalty, -2.0..=2.0),
            (Permission::FrequencyPenalty, self.frequency_penalty, -2.0..=2.0),
        ] {
            if value.is_some_and(|value| !range.contains(&value)) {
                return Err((name, format!("must be from {} to {}", range.start(), range.end())));
            }
        }
        let sequences = self.stop.as_ref().map_or(&[][..], |stop| &stop.0);
        let has_bad_length = |text: &String| !(1..=MAX_STOP_BYTES).contains(&text.len());
        if sequences.len() > MAX_STOP_SEQUENCES || sequences.iter().any(has_bad_length) {
            let cause =
                format!("takes up to {MAX_STOP_SEQUENCES} texts, each of 1 to {MAX_STOP_BYTES} bytes");
            return Err((Permission::Stop, cause));
        }
        Ok(())
    }
}

pub(super) fn kept<T: Default>(value: T, is_kept: bool) -> T {
    if is_kept { value } else { T::default() }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum ToolChoice {
    Auto,
    None,
    Required,
    Tool(String),
}

impl ToolChoice {
    pub fn forces_a_call(&self) -> bool {
        matches!(self, Self::Required | Self::Tool(_))
    }
}

impl TryFrom<Value> for ToolChoice {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        // OpenAI's two protocols nest the name differently.
        let tool = value.get("function").or(value.get("custom")).unwrap_or(&value);
        match (value.as_str(), tool["name"].as_str()) {
            (Some("auto"), _) => Ok(Self::Auto),
            (Some("none"), _) => Ok(Self::None),
            (Some("required"), _) => Ok(Self::Required),
            (Some(name), _) | (_, Some(name)) => Ok(Self::Tool(name.into())),
            _ => Err("must be `auto`, `none`, `required`, or an object with the `name` of a tool"),
        }
    }
}

impl From<ToolChoice> for Value {
    fn from(choice: ToolChoice) -> Self {
        match choice {
            ToolChoice::Auto => "auto".into(),
            ToolChoice::None => "none".into(),
            ToolChoice::Required => "required".into(),
            ToolChoice::Tool(name) => serde_json::json!({"name": name}),
        }
    }
}

/// `auto`, `none`, `required`, or the tool to call. A forced call holds for the run's first model call only.
#[derive(ToSchema, Serialize)]
#[serde(untagged)]
#[schema(as = ToolChoice)]
#[expect(dead_code, reason = "it describes `ToolChoice` in the spec")]
pub enum ToolChoiceSchema {
    Word(String),
    Tool { name: String },
}

/// The model stops before it writes one of these. A single one may be sent as a string.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct StopSequences(pub Vec<String>);

impl<'de> Deserialize<'de> for StopSequences {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) if text.is_empty() => Ok(Self(Vec::new())),
            Value::String(text) => Ok(Self(vec![text])),
            list => serde_json::from_value(list)
                .map(Self)
                .map_err(|_| de::Error::custom("must be a string or a list of strings")),
        }
    }
}
