//! Logs, metrics and traces.

mod logs;
mod metrics;
mod traces;

const WITH_TOOL: &str = r#"
    [agents.default]
    tools = ["weather"]
    [tools.weather]
"#;
