//! `instructions_template`. Values are only ever printed, and never read as a template themselves.

use std::{collections::BTreeSet, io};

use minijinja::{Environment, ErrorKind, UndefinedBehavior, value::Serde};
use serde_json::json;

use crate::domain::{Json, Timestamp};

/// Roughly the number of operations in one rendering.
const FUEL: u64 = 100_000;
const MAX_OUTPUT_BYTES: usize = 1 << 20;

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    // `{% if context.vip %}` may ask about a value that is not there; printing it is an error.
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_fuel(Some(FUEL));
    // With a variable that outlives a loop, a few operations could double a string without end.
    environment.remove_global("namespace");
    environment
}

pub fn check(source: &str) -> Result<(), String> {
    environment().template_from_str(source).map(drop).map_err(|error| error.to_string())
}

pub fn render(source: &str, context: Option<&Json>) -> Result<String, String> {
    let values =
        json!({"context": context.unwrap_or(&Json::new()), "today": Timestamp::now().0.date_naive()});
    let environment = environment();
    let template = environment.template_from_str(source).map_err(|error| error.to_string())?;
    let mut output = Bounded(Vec::new());
    let Err(error) = template.render_captured_to(Serde(&values), &mut output) else {
        return String::from_utf8(output.0).map_err(|error| error.to_string());
    };
    let is_missing = |path: &String| {
        environment.globals().all(|(name, _)| name != path)
            && path.split('.').try_fold(&values, |value, key| value.get(key)).is_none()
    };
    let missing: BTreeSet<String> =
        template.undeclared_variables(true).into_iter().filter(is_missing).collect();
    Err(match error.kind() {
        ErrorKind::UndefinedError if !missing.is_empty() => {
            format!("there is no value for {}", Vec::from_iter(missing).join(", "))
        }
        ErrorKind::UndefinedError => {
            let line = source.lines().nth(error.line().unwrap_or(1) - 1).unwrap_or_default();
            let tags = line
                .split('{')
                .filter_map(|tag| tag.split_once('}'))
                .map(|(tag, _)| tag.trim_matches([' ', '%']));
            format!("there is no value for one of: {}", Vec::from_iter(tags).join(", "))
        }
        ErrorKind::OutOfFuel => format!("it takes more than {FUEL} steps"),
        ErrorKind::WriteFailure => format!("it gives more than {MAX_OUTPUT_BYTES} bytes"),
        _ => error.to_string(),
    })
}

struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
