//! A request's tools. Those that a client runs become functions, which is all that every model has.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    domain::{Json, ToolChoice, ToolSpec},
    http::{
        error::{ApiError, ApiResult},
        protocols::parse,
    },
};

/// Names this server in an approval request.
pub const SERVER_LABEL: &str = "runwire";
/// The one argument of a custom tool, whose input is free text.
pub const CUSTOM_INPUT: &str = "input";

#[derive(Default)]
pub struct Tools {
    pub specs: Vec<ToolSpec>,
    /// One for each tool that is left out.
    pub warnings: Vec<String>,
    /// The agent's own tools, if `tool_choice` narrows them.
    pub only_own: Option<Vec<String>>,
    declared: HashMap<String, Declared>,
}

/// A tool as its client knows it.
#[derive(Clone)]
pub struct Declared {
    pub name: String,
    pub namespace: Option<String>,
    pub is_custom: bool,
}

#[derive(Deserialize)]
struct Definition {
    name: String,
    description: Option<String>,
    parameters: Option<Json>,
    /// The grammar of a custom tool.
    #[serde(default)]
    format: Value,
}

impl Tools {
    /// Reads a list in either protocol's shape, or null.
    pub fn read(list: &Value) -> ApiResult<Self> {
        let mut tools = Self::default();
        tools.add_all("tools", list, None)?;
        Ok(tools)
    }

    fn add_all(&mut self, field: &str, list: &Value, namespace: Option<&str>) -> ApiResult<()> {
        let list: Option<Vec<Value>> = parse(field, list)?;
        for (index, tool) in list.iter().flatten().enumerate() {
            let field = format!("{field}[{index}]");
            match &*parse::<String>(&format!("{field}.type"), &tool["type"])? {
                kind @ ("function" | "custom") => {
                    self.add(parse(&field, tool.get(kind).unwrap_or(tool))?, namespace, kind == "custom");
                }
                "namespace" => {
                    let name: String = parse(&format!("{field}.name"), &tool["name"])?;
                    let first = self.specs.len();
                    self.add_all(&format!("{field}.tools"), &tool["tools"], Some(&name))?;
                    if let Some(about) = tool["description"].as_str().filter(|about| !about.is_empty())
                        && let Some(spec) = self.specs.get_mut(first)
                    {
                        spec.description += &format!("\n\nAbout the tools of `{name}`: {about}");
                    }
                }
                // The Agents SDK answers an approval only for a server that it has declared.
                "mcp" if tool["server_label"] == SERVER_LABEL => {}
                other => self.warnings.push(format!(
                    "the request's tool of the type `{other:.64}` is left out: only an agent's settings give it such tools"
                )),
            }
        }
        Ok(())
    }

    fn add(&mut self, definition: Definition, namespace: Option<&str>, is_custom: bool) {
        let Definition { name, description, parameters, format } = definition;
        let parameters = match parameters.filter(|schema| !schema.is_empty()) {
            _ if is_custom => custom_parameters(&format),
            Some(schema) => schema.into(),
            None => ToolSpec::no_parameters(),
        };
        let flat_name = flat_name(namespace, &name);
        self.declared
            .insert(flat_name.clone(), Declared { name, namespace: namespace.map(Into::into), is_custom });
        let description = description.unwrap_or_default();
        self.specs.push(ToolSpec { name: flat_name, description, parameters });
    }

    /// A tool that the request has not declared is the agent's own, and a function.
    pub fn declared(&self, name: &str) -> Declared {
        let of_agent = || Declared { name: name.into(), namespace: None, is_custom: false };
        self.declared.get(name).cloned().unwrap_or_else(of_agent)
    }

    /// Reads `tool_choice`. One of the type `allowed_tools` also narrows the tools.
    pub fn choose(&mut self, choice: &Value) -> ApiResult<Option<ToolChoice>> {
        if choice["type"] != "allowed_tools" {
            return match self.named_by(choice) {
                Some(name) => Ok(Some(ToolChoice::Tool(name))),
                None => parse("tool_choice", choice),
            };
        }
        let allowed = choice.get("allowed_tools").unwrap_or(choice);
        let entries: Vec<Value> = parse("tool_choice.tools", &allowed["tools"])?;
        let mut named: Vec<String> = entries.iter().filter_map(|entry| self.named_by(entry)).collect();
        self.specs.retain(|tool| named.contains(&tool.name));
        named.retain(|name| !self.declared.contains_key(name));
        self.only_own = Some(named);
        match parse("tool_choice.mode", &allowed["mode"])? {
            mode @ (ToolChoice::Auto | ToolChoice::Required) => Ok(Some(mode)),
            _ => Err(ApiError::invalid("tool_choice.mode: must be `auto` or `required`")),
        }
    }

    /// The run's name for the tool that a choice names. Its namespace may be left out if only one has such a tool.
    fn named_by(&self, choice: &Value) -> Option<String> {
        let tool = choice.get("function").or(choice.get("custom")).unwrap_or(choice);
        let name = flat_name(tool["namespace"].as_str(), tool["name"].as_str()?);
        let namesakes: Vec<&String> =
            self.declared.iter().filter(|(_, tool)| tool.name == name).map(|(flat, _)| flat).collect();
        Some(if let [only] = namesakes[..] { only.clone() } else { name })
    }
}

/// One name for a tool and its namespace. A name that would be too long ends in a hash of the whole.
pub fn flat_name(namespace: Option<&str>, name: &str) -> String {
    let Some(namespace) = namespace else { return name.into() };
    let whole = format!("{}__{name}", namespace.trim_end_matches('_'));
    if ToolSpec::is_name(&whole) {
        return whole;
    }
    let hash = Sha256::digest(&whole);
    format!("{name:.55}_{:08x}", u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
}

/// The free text of a call to a custom tool.
pub fn custom_input(arguments: &Json) -> String {
    arguments.get(CUSTOM_INPUT).and_then(Value::as_str).unwrap_or_default().into()
}

/// No provider enforces a grammar in a function's argument, so the model is told of it.
fn custom_parameters(format: &Value) -> Value {
    let grammar = format.get("grammar").unwrap_or(format);
    let description = match (grammar["syntax"].as_str(), grammar["definition"].as_str()) {
        (Some(syntax), Some(definition)) => format!("Text that fits this {syntax} grammar:\n{definition}"),
        _ => "Free text".into(),
    };
    json!({
        "type": "object",
        "properties": {CUSTOM_INPUT: {"type": "string", "description": description}},
        "required": [CUSTOM_INPUT],
    })
}
