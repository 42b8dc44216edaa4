//! A request's tools. Those that a client runs become functions, which is all that every model has.

mod wire;

use std::collections::HashMap;

use serde_json::{Value, json};

pub use self::wire::RankingOptions;
use self::wire::{AllowedTools, Choice, Definition, FileSearchTool, Format, Grammar, Namespace, Tool};
use super::text_or::TextOr;
use crate::{
    domain::{FileSearch, Json, ToolChoice, ToolSpec, hex_digest, knowledge::SEARCH_KNOWLEDGE},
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
    pub file_search: Option<FileSearch>,
    declared: HashMap<String, Declared>,
}

/// A tool as its client knows it.
#[derive(Clone)]
pub struct Declared {
    pub name: String,
    pub namespace: Option<String>,
    pub is_custom: bool,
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
        for (index, sent) in list.iter().flatten().enumerate() {
            let field = format!("{field}[{index}]");
            let tool: Tool = parse(&field, sent)?;
            let kind = tool.r#type.ok_or_else(|| ApiError::invalid(format!("{field}.type: is required")))?;
            match kind.as_str() {
                "function" | "custom" => {
                    let definition = match tool.function.or(tool.custom) {
                        Some(nested) => nested,
                        None => parse(&field, sent)?,
                    };
                    self.add(definition, namespace, kind == "custom");
                }
                "namespace" => self.add_namespace(&field, parse(&field, sent)?)?,
                "file_search" => self.add_file_search(&field, parse(&field, sent)?)?,
                // The Agents SDK answers an approval only for a server that it has declared.
                "mcp" if tool.server_label.as_deref() == Some(SERVER_LABEL) => {}
                other => self.warnings.push(format!(
                    "the request's tool of the type `{other:.64}` is left out: only an agent's settings give it such tools"
                )),
            }
        }
        Ok(())
    }

    fn add_file_search(&mut self, field: &str, tool: FileSearchTool) -> ApiResult<()> {
        let options = tool.ranking_options.unwrap_or_default().with(tool.filters, tool.max_num_results);
        match self.file_search.replace(FileSearch { stores: tool.vector_store_ids, options }) {
            Some(_) => {
                Err(ApiError::invalid(format!("{field}: one `file_search` tool must name all the stores")))
            }
            None => Ok(()),
        }
    }

    fn add_namespace(
        &mut self,
        field: &str,
        Namespace { name, description, tools }: Namespace,
    ) -> ApiResult<()> {
        let first = self.specs.len();
        self.add_all(&format!("{field}.tools"), &tools, Some(&name))?;
        if let Some(about) = description.filter(|about| !about.is_empty())
            && let Some(spec) = self.specs.get_mut(first)
        {
            spec.description += &format!("\n\nAbout the tools of `{name}`: {about}");
        }
        Ok(())
    }

    fn add(&mut self, definition: Definition, namespace: Option<&str>, is_custom: bool) {
        let Definition { name, description, parameters, format } = definition;
        let parameters = match parameters.filter(|schema| !schema.is_empty()) {
            _ if is_custom => custom_parameters(format),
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
    pub fn choose(&mut self, sent: &Value) -> ApiResult<Option<ToolChoice>> {
        let Some(TextOr::Other(choice)) = parse::<Option<TextOr<Choice>>>("tool_choice", sent)? else {
            return parse("tool_choice", sent);
        };
        if choice.r#type.as_deref() != Some("allowed_tools") {
            return match self.named_by(&choice) {
                Some(name) => Ok(Some(ToolChoice::Tool(name))),
                None => parse("tool_choice", sent),
            };
        }
        let AllowedTools { mode, tools } = match choice.allowed_tools {
            Some(nested) => nested,
            None => parse("tool_choice", sent)?,
        };
        let mut named: Vec<String> = tools.iter().filter_map(|tool| self.named_by(tool)).collect();
        self.specs.retain(|tool| named.contains(&tool.name));
        named.retain(|name| !self.declared.contains_key(name));
        self.only_own = Some(named);
        match mode {
            ToolChoice::Auto | ToolChoice::Required => Ok(Some(mode)),
            _ => Err(ApiError::invalid("tool_choice.mode: must be `auto` or `required`")),
        }
    }

    /// The run's name for the tool that a choice names. Its namespace may be left out if only one has such a tool.
    fn named_by(&self, choice: &Choice) -> Option<String> {
        if choice.r#type.as_deref() == Some("file_search") {
            return Some(SEARCH_KNOWLEDGE.into());
        }
        let tool = choice.function.as_deref().or(choice.custom.as_deref()).unwrap_or(choice);
        let name = flat_name(tool.namespace.as_deref(), tool.name.as_deref()?);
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
    format!("{name:.55}_{:.8}", hex_digest(&whole))
}

/// The free text of a call to a custom tool.
pub fn custom_input(arguments: &Json) -> String {
    arguments.get(CUSTOM_INPUT).and_then(Value::as_str).unwrap_or_default().into()
}

/// No provider enforces a grammar in a function's argument, so the model is told of it.
fn custom_parameters(format: Option<Format>) -> Value {
    let description = match format.map(|format| format.grammar.unwrap_or(format.inline)) {
        Some(Grammar { syntax: Some(syntax), definition: Some(definition) }) => {
            format!("Text that fits this {syntax} grammar:\n{definition}")
        }
        _ => "Free text".into(),
    };
    json!({
        "type": "object",
        "properties": {CUSTOM_INPUT: {"type": "string", "description": description}},
        "required": [CUSTOM_INPUT],
    })
}
