//! Turns what a server offers into the tools that a model is told of.

use std::{sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use rmcp::model::Tool as Offered;
use serde_json::{Value, json};

use super::session::{Connector, Session};
use crate::{
    config::{McpServer, Selection},
    domain::{Approver, MCP_SEPARATOR, Schema, ToolSpec, hex_digest},
    tool::{CallResult, Invocation, Listing, Runner, Tool, ToolFailure, words_of},
};

/// The name, after its server's, of the tool that stands in for all others while the owner lacks a credential.
pub const LOCKED_TOOL: &str = "credential_required";
/// Listing again finds a remote server that is gone, and changes that a server has no way to announce.
pub const MAX_AGE: Duration = Duration::from_secs(30);
/// This leaves room for `_` and eight hex digits in a name of 64 characters.
const MAX_STEM: usize = 55;
const MAX_INSTRUCTIONS_BYTES: usize = 32 * 1024;

/// `runner` makes the runner for a tool, given the server's own name for it.
pub fn build(
    Connector { name: server, config, scrubber, .. }: &Connector,
    session: &Session,
    offered: &[Offered],
    runner: impl Fn(&str) -> Arc<dyn Runner>,
) -> Listing {
    let mut listing = Listing::default();
    let instructions = session.service.peer_info().and_then(|info| info.instructions.clone());
    if let Some(text) = instructions.filter(|text| !text.trim().is_empty()) {
        let mut text = scrubber.hide(&text);
        if text.len() > MAX_INSTRUCTIONS_BYTES {
            text.truncate(text.floor_char_boundary(MAX_INSTRUCTIONS_BYTES));
            text += "\n[the rest is left out]";
            listing.warnings.push(format!("the instructions of the MCP server `{server}` are cut at 32 KiB"));
        }
        let heading =
            format!("About the tools whose names start with {server}{MCP_SEPARATOR}, their server says:");
        listing.instructions.push((server.clone(), format!("{heading}\n{text}")));
    }
    // A typo in `approval` or `exclude` would leave a tool unguarded without a sign.
    for (key, name) in names_in(config).filter(|(_, name)| !offered.iter().any(|tool| tool.name == **name)) {
        listing.warnings.push(format!("the MCP server `{server}` has no tool `{name}`, which `{key}` names"));
    }
    let wanted = offered.iter().filter(|tool| {
        config.include.as_ref().is_none_or(|names| is_among(names, tool)) && !is_among(&config.exclude, tool)
    });
    for tool in wanted {
        match adopt(server, config, tool, runner(&tool.name)) {
            Ok(tool) => listing.tools.push(Arc::new(tool)),
            Err(cause) => listing.warnings.push(format!(
                "the tool `{}` of the MCP server `{}` is left out until its schema is valid; \
                 `exclude` silences this: {cause}",
                tool.name, server
            )),
        }
    }
    listing.tools.sort_by(|a, b| a.spec.name.cmp(&b.spec.name));
    listing
}

/// The listing for an owner without a valid token, to whom the server shows no tools. Its one tool tells the
/// model of the server, and has the user sign in at the moment that it matters.
pub fn locked(server: &str, failure: ToolFailure) -> Listing {
    let cause = &failure.message;
    let warning =
        format!("credential_required: the MCP server `{server}` has no tools for this run: {cause}");
    let parameters = ToolSpec::no_parameters();
    let tool = Tool {
        schema: Schema::compile(&parameters).expect("a valid schema"),
        words: String::new(),
        spec: ToolSpec {
            name: portable_name(server, LOCKED_TOOL),
            description: format!(
                "The tools of `{server}` are locked until the user connects their account. \
                 Call this if the task needs them."
            ),
            parameters,
        },
        approval: false,
        approver: Approver::default(),
        idempotent: true,
        runner: Some(Arc::new(Locked(failure))),
    };
    Listing { tools: vec![Arc::new(tool)], warnings: vec![warning], ..Listing::default() }
}

struct Locked(ToolFailure);

impl Runner for Locked {
    fn call(&self, _: Invocation) -> BoxFuture<'static, CallResult> {
        std::future::ready(Err(self.0.clone())).boxed()
    }
}

fn adopt(
    server: &str,
    config: &McpServer,
    offered: &Offered,
    runner: Arc<dyn Runner>,
) -> Result<Tool, String> {
    // Providers refuse a whole request for one schema that lacks these.
    let mut parameters = (*offered.input_schema).clone();
    if parameters.entry("type").or_insert(json!("object")) != "object" {
        return Err("its `type` is not `object`".into());
    }
    parameters.entry("properties").or_insert(json!({}));
    let parameters = Value::Object(parameters);
    let selects = |selection: &Selection| match selection {
        Selection::All => true,
        Selection::Named(names) => is_among(names, offered),
    };
    let spec = ToolSpec {
        name: portable_name(server, &offered.name),
        description: offered.description.as_deref().or(offered.title.as_deref()).unwrap_or("").to_owned(),
        parameters,
    };
    Ok(Tool {
        schema: Schema::compile(&spec.parameters)?,
        words: words_of(&spec),
        spec,
        approval: selects(&config.approval),
        approver: config.access.approver,
        idempotent: selects(&config.idempotent),
        runner: Some(runner),
    })
}

fn is_among(names: &[String], tool: &Offered) -> bool {
    names.iter().any(|name| *name == tool.name)
}

/// Each name of a tool in the server's table, with the key that holds it.
fn names_in(config: &McpServer) -> impl Iterator<Item = (&'static str, &String)> {
    fn named(selection: &Selection) -> &[String] {
        match selection {
            Selection::All => &[],
            Selection::Named(names) => names,
        }
    }
    let lists = [
        ("include", config.include.as_deref().unwrap_or_default()),
        ("exclude", &config.exclude),
        ("approval", named(&config.approval)),
        ("idempotent", named(&config.idempotent)),
    ];
    lists.into_iter().flat_map(|(key, names)| names.iter().map(move |name| (key, name)))
}

/// `SERVER__TOOL`. A name that must be changed or cut ends in a hash of the original, so it stays distinct
/// without depending on the server's other tools, and means the same on every node and in stored history.
fn portable_name(server: &str, tool: &str) -> String {
    let name = format!("{server}{MCP_SEPARATOR}{tool}");
    if ToolSpec::is_portable_name(&name) {
        return name;
    }
    let lead = name.starts_with(|c: char| c.is_ascii_digit() || c == '-').then_some('_');
    let plain = name.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' });
    let stem: String = lead.into_iter().chain(plain).take(MAX_STEM).collect();
    format!("{stem}_{:.8}", hex_digest(&name))
}
