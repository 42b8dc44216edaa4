//! Agents that come through the API. They are read as the file's are, so both obey the same rules.

use serde_json::{Value, json};

use super::{DEFAULT_AGENT, Known, agent};
use crate::{
    config::{
        Agent, Config,
        env::Env,
        field::{Field, Source},
    },
    domain::AgentDefinition,
};

impl Config {
    /// The caller checks that the sub-agents exist. The error names the key.
    pub fn agent_from(&self, definition: &AgentDefinition) -> Result<Agent, String> {
        let keys = json!(definition);
        let lines = keys.as_object().into_iter().flatten().map(|(key, value)| {
            Ok(format!("{key} = {}\n", toml_of(value).ok_or_else(|| format!("{key}: cannot hold null"))?))
        });
        let text = lines.collect::<Result<String, String>>()?;
        let source = Source { name: "", text: &text, env: &Env::default() };
        let known = Known { providers: &self.providers, tools: &self.tools, mcp: &self.mcp };
        let subagents = definition.subagents.iter().flatten().map(String::as_str).collect();
        let model =
            |model: &Field| model.or(self.agents[DEFAULT_AGENT].model.clone(), |model| known.model(model));
        let read = source
            .parse()
            .and_then(|document| agent(&Field::root(&source, &document), &known, &subagents, model));
        read.map_err(|error| error.to_string())
    }
}

/// `None` if it holds a null, which TOML lacks.
fn toml_of(value: &Value) -> Option<String> {
    Some(match value {
        Value::Null => return None,
        Value::Array(items) => {
            format!("[{}]", items.iter().map(toml_of).collect::<Option<Vec<_>>>()?.join(", "))
        }
        Value::Object(fields) => {
            let field =
                |(key, value): (&String, _)| Some(format!("{} = {}", toml_of(&json!(key))?, toml_of(value)?));
            format!("{{{}}}", fields.iter().map(field).collect::<Option<Vec<_>>>()?.join(", "))
        }
        // The one character that TOML wants escaped and JSON does not.
        scalar => scalar.to_string().replace('\x7f', "\\u007F"),
    })
}
