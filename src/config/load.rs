//! Puts flags, variables and the file together.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use super::{
    Config, Flags,
    agents::{self, BuiltinToolNames},
    auth,
    env::Env,
    field::{Field, Source},
    hooks, knowledge, providers, sandbox, server,
    settings::ToolAccess,
    skills, tools, webhooks,
};
use crate::domain::{Need, RunId, is_of_mcp_server};

const DEFAULT_FILE: &str = "runwire.toml";

impl Config {
    /// Loads the settings. An error names the flag, the variable or the file and line, and never holds a secret.
    pub fn load(flags: &Flags, builtin_tool_names: BuiltinToolNames) -> Result<Self> {
        let env = Env::of_process();
        let named = flags.config.as_deref().or_else(|| env.get("RUNWIRE_CONFIG").map(Path::new));
        let path = named.unwrap_or(Path::new(DEFAULT_FILE));
        let text = if named.is_some() || path.is_symlink() || path.exists() {
            read_text(path)?
        } else {
            String::new()
        };
        let name = path.to_string_lossy();
        let source = Source::new(&name, &text, &env);
        let config = source.finish(Self::from_source(flags, &source, builtin_tool_names))?;
        config.ensure_is_guarded()?;
        Ok(config)
    }

    fn from_source(flags: &Flags, source: &Source, builtin_tool_names: BuiltinToolNames) -> Result<Self> {
        let env = source.env;
        let document = source.parse()?;
        let [
            server,
            limits,
            quota,
            providers,
            models,
            agents,
            tools,
            mcp,
            hooks,
            skills,
            knowledge,
            sandbox,
            credentials,
            auth,
            webhooks,
        ] = Field::root(source, &document).table([
            "server",
            "limits",
            "quota",
            "providers",
            "models",
            "agents",
            "tools",
            "mcp",
            "hooks",
            "skills",
            "knowledge",
            "sandbox",
            "credentials",
            "auth",
            "webhooks",
        ])?;

        let providers = providers::read(&providers, env)?;
        let server = server::read(&server)?;
        let mut credentials = tools::credentials::read(&credentials, env, &server)?;
        let mcp = mcp.map(|name, field| tools::mcp_server(name, field, &mut credentials, &server))?;
        let tools = tools.map(|name, field| tools::tool(name, field, &mcp, &credentials, &server))?;
        let model = flags.model(env, |model| providers::check_model(&providers, model))?;
        let hooks = hooks::read(&hooks)?;
        let known = agents::Known {
            providers: &providers,
            tools: &tools,
            mcp: &mcp,
            hooks: &hooks,
            builtin_tool_names,
        };
        let base = Path::new(source.name).parent().unwrap_or(Path::new(""));
        let skills = skills.keep(skills::read(&skills, base)).unwrap_or_default();
        let agents = agents::read(&agents, model, &known, &skills, base)?;
        let auth = auth.keep(auth::read(&auth, env, &agents.definitions)).unwrap_or_default();
        let models = models.map(|name, field| providers::model(name, field, &providers))?;
        let webhooks = webhooks.map(|_, field| webhooks::read(field))?;
        let limits = server::limits(&limits)?;
        Ok(Self {
            file: source.name.into(),
            instruction_files: agents.files,
            listen: flags.listen(env)?,
            log_format: flags.log_format(env)?,
            knowledge: knowledge::read(&knowledge, &providers)?,
            sandbox: sandbox::read(&sandbox, &limits)?,
            limits,
            quota: server::quota(&quota)?,
            models,
            auth,
            webhooks,
            database: flags.database(env)?,
            agents: agents.definitions,
            remote_agents: agents.remote,
            builtin_tool_names,
            server,
            providers,
            tools,
            mcp,
            hooks,
            skills,
            credentials,
        })
    }

    fn ensure_is_guarded(&self) -> Result<()> {
        ensure!(
            self.listen.ip().to_canonical().is_loopback() || self.auth.is_on() || self.server.allow_anonymous,
            "refusing to listen on {} without authentication: anyone who can reach it could read every thread and \
             spend your model keys. Set RUNWIRE_API_KEY or add [auth] to {name}; or, behind a proxy that \
             authenticates, set `allow_anonymous = true` under [server]",
            self.listen,
            name = self.file.display(),
        );
        Ok(())
    }

    /// The agents, providers, tools, hooks and keys that this node has, each written as the [`Need`] that it meets.
    pub fn offers(&self) -> Vec<String> {
        let agents = self.agents.keys().map(|name| Need::Agent(name));
        let providers =
            self.providers.keys().map(String::as_str).chain([providers::ECHO]).map(Need::Provider);
        let tools = self.tools.keys().chain(self.mcp.keys()).map(|name| Need::Tool(name));
        agents
            .chain(providers)
            .chain(tools)
            .chain(self.hooks.iter().map(|hook| Need::Hook(&hook.name)))
            .chain([Need::Skills])
            .chain(self.auth.keys.iter().map(|key| Need::Key(&key.owner)))
            .map(|need| need.to_string())
            .collect()
    }

    /// Where a hook reaches this deployment: `public_url`, or else this node's own address.
    pub fn url_for_hooks(&self) -> String {
        match &self.server.public_url {
            Some(url) => url.clone(),
            None if self.listen.ip().is_unspecified() => format!("http://localhost:{}", self.listen.port()),
            None => format!("http://{}", self.listen),
        }
    }

    /// Where a paused run sends its user to connect an account. A credential with a sign-in always has a `public_url`.
    pub fn sign_in_link(&self, credential: &str, run: RunId) -> String {
        self.public_url_of(&format!("/v1/credentials/{credential}/authorize?run_id={run}"))
    }

    /// The path as it is, if there is no `public_url`.
    pub fn public_url_of(&self, path: &str) -> String {
        format!("{}{path}", self.server.public_url.as_deref().unwrap_or_default())
    }

    /// The access settings of a tool, an MCP server, or one of an MCP server's tools.
    pub fn tool_access(&self, name: &str) -> Option<&ToolAccess> {
        let of_server =
            || self.mcp.iter().find(|(server, _)| *server == name || is_of_mcp_server(name, server));
        self.tools.get(name).map(|tool| &tool.access).or_else(|| Some(&of_server()?.1.access))
    }

    /// Checks that `model` is `echo`, or `PROVIDER/NAME` with a provider that is set up. The error says how to fix it.
    pub fn check_model(&self, model: &str) -> Result<(), String> {
        providers::check_model(&self.providers, model)
    }
}

/// With Unix line ends, and without a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).with_context(|| {
        format!(
            "{} is not UTF-8 text (it may be UTF-16 or a Windows code page). Save it as UTF-8",
            path.display()
        )
    })?;
    // Otherwise instructions of several lines would depend on the editor that saved them.
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
