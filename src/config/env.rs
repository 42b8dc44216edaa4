//! Environment variables, and `${NAME}` in the file.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};

/// The environment variables. Values are trimmed, since env files leave line ends on them. An empty
/// one counts as unset.
#[derive(Default)]
pub struct Env(BTreeMap<String, String>);

impl Env {
    pub fn of_process() -> Self {
        let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        Self(std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// Parses the first of `names` that is set. An error is prefixed with that name.
    pub fn parse<T>(
        &self,
        names: &[&str],
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let found = names.iter().find_map(|name| Some((name, self.get(name)?)));
        found.map(|(name, value)| parse(value).map_err(|cause| anyhow!("{name}: {cause}"))).transpose()
    }

    /// Replaces each `${NAME}`. `$${` stands for a literal `${`.
    pub fn expand(&self, mut text: &str) -> Result<String, String> {
        let mut expanded = String::new();
        while let Some((before, after)) = text.split_once("${") {
            expanded.push_str(before);
            if before.ends_with('$') {
                expanded.push('{');
                text = after;
                continue;
            }
            let (name, rest) = after.split_once('}').filter(|(name, _)| is_variable_name(name)).ok_or(
                "`${` must be followed by a variable's name and `}`; write `$${` for a literal `${`",
            )?;
            expanded.push_str(self.get(name).ok_or_else(|| format!("the variable {name} is not set"))?);
            text = rest;
        }
        Ok(expanded + text)
    }
}

/// A variable of the process. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty())
}

fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
