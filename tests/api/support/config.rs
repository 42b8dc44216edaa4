//! Fills in what a test's config leaves out, so that it states only what the test is about.

use toml::Table;

use super::Mock;

pub fn expand(text: &str, provider: &Mock, tools: &Mock) -> String {
    text.replace("@PROVIDER@", &provider.url()).replace("@TOOLS@", &tools.url())
}

pub fn complete(config: &str, provider: &Mock, tools: &Mock) -> String {
    let given: Table = config.parse().expect("the test's config is TOML");
    let table = |section: &str| given.get(section).and_then(|value| value.as_table());
    let names = |section: &str| table(section).into_iter().flat_map(Table::keys).map(String::as_str);
    let has = |section: &str, name: &str, key: &str| {
        table(section).and_then(|section| section.get(name)?.get(key)).is_some()
    };

    let mut config = config.to_owned();
    let mut default = |section: &str, name: &str, key: &str, value: &str| {
        if has(section, name, key) {
            return;
        }
        let header = format!("[{section}.{name}]");
        if !config.contains(&header) {
            config += &format!("\n{header}\n");
        }
        config = config.replacen(&header, &format!("{header}\n{key} = \"{value}\""), 1);
    };

    default("providers", "mock", "protocol", "openai-chat");
    default("providers", "mock", "base_url", "@PROVIDER@/v1");
    for agent in names("agents").filter(|name| *name != "default").chain(["default"]) {
        if !has("agents", agent, "url") {
            default("agents", agent, "model", "mock/model");
        }
    }
    for tool in names("tools") {
        default("tools", tool, "description", &format!("The {tool} tool"));
        if !has("tools", tool, "client") {
            default("tools", tool, "url", &format!("@TOOLS@/{tool}"));
        }
    }
    expand(&config, provider, tools)
}
