//! `[tools]` and `[mcp]`.

pub mod access;
pub mod credentials;
pub mod settings;

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::Value;

use self::{
    credentials::Credentials,
    settings::{McpServer, McpTransport, Selection, Tool},
};
use super::{Secret, Server, field::Field, web};
use crate::domain::{MCP_SEPARATOR, RECALL, Schema, ToolSpec, is_of_mcp_server};

const DEFAULT_TIMEOUT_SECS: u64 = 60;
const DEFERRED_TIMEOUT_SECS: u64 = 3600;
const DEFAULT_SESSIONS: usize = 256;
/// Each session of a server with a `command` is a process.
const DEFAULT_PROCESSES: usize = 16;

/// Checks that `name` is valid for a tool, and clashes with neither `recall` nor the names of an MCP server.
pub fn check_name(name: &str, mcp: &BTreeMap<String, McpServer>) -> Result<(), String> {
    if !ToolSpec::is_portable_name(name) {
        return Err(format!(
            "a model calls this by its name, which must be {}",
            ToolSpec::PORTABLE_NAME_RULE
        ));
    }
    if name == RECALL {
        return Err(format!("`{RECALL}` is the name of a built-in tool; choose another"));
    }
    let owns = |server: &&String| name == *server || is_of_mcp_server(name, server);
    match mcp.keys().find(owns) {
        Some(server) => Err(format!("`{name}` clashes with the names of [mcp.{server}]; rename one of them")),
        None => Ok(()),
    }
}

pub fn tool(
    name: &str,
    table: &Field,
    mcp: &BTreeMap<String, McpServer>,
    credentials: &Credentials,
    server: &Server,
) -> Result<Tool> {
    check_name(name, mcp).map_err(|cause| table.error(cause))?;
    let [
        url,
        client,
        description,
        parameters,
        headers,
        timeout,
        idempotent,
        approval,
        approver,
        credential,
        signing_secret,
        deferred,
    ] = table.table([
        "url",
        "client",
        "description",
        "parameters",
        "headers",
        "timeout_secs",
        "idempotent",
        "approval",
        "approver",
        "credential",
        "signing_secret",
        "deferred",
    ])?;
    if client.or(false, Field::boolean)? {
        refuse(
            [&url, &headers, &timeout, &credential, &signing_secret, &deferred],
            "cannot be combined with `client = true`, where the caller runs the tool",
        )?;
    } else {
        table.ensure(url.is_set(), "needs a `url`, or `client = true` if the caller runs it")?;
    }
    let url = url.optional(web::url)?;
    let headers = web::headers(&headers)?;
    url.iter().try_for_each(|url| access::ensure_one_authorization(&credential, url, &headers))?;
    let approval = approval.or(false, Field::boolean)?;
    let is_deferred = deferred.or(false, Field::boolean)?;
    deferred.ensure(
        !is_deferred || server.public_url.is_some(),
        "needs `public_url` under [server], the URL at which the tool reaches Runwire",
    )?;
    Ok(Tool {
        spec: ToolSpec {
            name: name.to_owned(),
            description: description.or(String::new(), Field::string)?,
            parameters: parameters.or(ToolSpec::no_parameters(), schema)?,
        },
        url,
        headers,
        timeout: timeout.seconds_or(if is_deferred {
            DEFERRED_TIMEOUT_SECS
        } else {
            DEFAULT_TIMEOUT_SECS
        })?,
        deferred: is_deferred,
        idempotent: idempotent.or(false, Field::boolean)?,
        approval,
        access: access::read([&approver, &credential, &signing_secret], approval, credentials)?,
    })
}

fn schema(field: &Field) -> Result<Value> {
    let schema = Value::Object(field.json_object()?);
    Schema::compile(&schema).map_err(|cause| field.error(format!("not a valid JSON Schema: {cause}")))?;
    field.ensure(
        schema.get("type").is_none_or(|kind| kind == "object"),
        "a tool's arguments are an object, so `type` must be \"object\"",
    )?;
    Ok(schema)
}

/// With `oauth = true`, this declares a credential of the server's name.
pub fn mcp_server(
    name: &str,
    table: &Field,
    credentials: &mut Credentials,
    server: &Server,
) -> Result<McpServer> {
    check_name(name, &BTreeMap::new()).map_err(|cause| table.error(cause))?;
    table.ensure(
        !name.contains(MCP_SEPARATOR),
        "the name cannot hold `__`, which parts it from its tools' names",
    )?;
    let [
        command,
        env,
        url,
        headers,
        include,
        exclude,
        approval,
        idempotent,
        timeout,
        approver,
        credential,
        signing_secret,
        shared,
        max_sessions,
        oauth,
        client_id,
        client_secret,
        issuer,
        scopes,
        oauth_hosts,
    ] = table.table([
        "command",
        "env",
        "url",
        "headers",
        "include",
        "exclude",
        "approval",
        "idempotent",
        "timeout_secs",
        "approver",
        "credential",
        "signing_secret",
        "shared",
        "max_sessions",
        "oauth",
        "client_id",
        "client_secret",
        "issuer",
        "scopes",
        "oauth_hosts",
    ])?;
    let transport = if command.is_set() {
        refuse([&url, &headers, &credential, &signing_secret], "cannot be combined with `command`")?;
        stdio(&command, &env)?
    } else {
        table.ensure(url.is_set(), "needs a `command` or a `url`")?;
        refuse([&env], "cannot be combined with `url`")?;
        let url = web::url(&url)?;
        let headers = web::headers(&headers)?;
        access::ensure_one_authorization(&credential, &url, &headers)?;
        McpTransport::Http { url, headers }
    };
    let approval = selection(&approval)?;
    let has_approval = !matches!(&approval, Selection::Named(names) if names.is_empty());
    let is_shared = shared.or(false, Field::boolean)?;
    if is_shared {
        refuse(
            [&credential, &max_sessions],
            "is for a session for each owner, and cannot be combined with `shared = true`",
        )?;
    }
    let usual_sessions = if command.is_set() { DEFAULT_PROCESSES } else { DEFAULT_SESSIONS };
    let mut access = access::read([&approver, &credential, &signing_secret], has_approval, credentials)?;
    let oauth_keys = [&oauth, &client_id, &client_secret, &issuer, &scopes, &oauth_hosts];
    if let Some(sign_in) = credentials::of_mcp_server(oauth_keys, &transport, server, credentials)? {
        oauth.ensure(
            !credential.is_set() && !is_shared,
            "cannot be combined with `credential` or `shared = true`",
        )?;
        let is_taken = credentials.declared.insert(name.into(), Some(sign_in)).is_some();
        oauth.ensure(
            !is_taken,
            format!("keeps its tokens under `{name}`, as [credentials.{name}] does; rename one"),
        )?;
        access.credential = Some(name.into());
    }
    Ok(McpServer {
        transport,
        shared: is_shared,
        max_sessions: max_sessions.or(usual_sessions, |count| count.integer(1..=100_000))?,
        include: include.optional(|names| names.list(Field::string))?,
        exclude: exclude.list(Field::string)?,
        approval,
        idempotent: selection(&idempotent)?,
        access,
        timeout: timeout.seconds_or(DEFAULT_TIMEOUT_SECS)?,
    })
}

fn stdio(command: &Field, env: &Field) -> Result<McpTransport> {
    let words = command.list(Field::string)?;
    command.ensure(words.first().is_some_and(|program| !program.is_empty()), "must start with a program")?;
    let env = env.map(|name, value| {
        env.ensure(!name.is_empty() && !name.contains('='), "a variable's name cannot be empty or hold `=`")?;
        value.expanded(|text| Ok(Secret::new(text)))
    })?;
    Ok(McpTransport::Stdio { command: words, env })
}

fn selection(field: &Field) -> Result<Selection> {
    Ok(match field.boolean() {
        Ok(true) => Selection::All,
        Ok(false) => Selection::Named(Vec::new()),
        Err(_) => Selection::Named(field.list(Field::string)?),
    })
}

pub fn refuse<const N: usize>(fields: [&Field; N], cause: &str) -> Result<()> {
    fields.into_iter().try_for_each(|field| field.ensure(!field.is_set(), cause))
}
