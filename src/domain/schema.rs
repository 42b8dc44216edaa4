//! JSON Schemas for tool arguments and structured answers.

use serde_json::Value;

/// Enough for a model to correct itself, without echoing a whole document back at it.
const MAX_REPORTED_ERRORS: usize = 8;
const MAX_ERROR_CHARS: usize = 300;

/// A compiled schema. `jsonschema` is built without its resolvers, so a `$ref` to a file or URL
/// fails to compile and is never read.
#[derive(Debug)]
pub struct Schema(jsonschema::Validator);

impl Schema {
    pub fn compile(schema: &Value) -> Result<Self, String> {
        jsonschema::validator_for(schema).map(Self).map_err(|error| error.to_string())
    }

    /// The error lists what is wrong, and where.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let errors: Vec<String> = self
            .0
            .iter_errors(value)
            .take(MAX_REPORTED_ERRORS)
            .map(|error| {
                let text: String = error.to_string().chars().take(MAX_ERROR_CHARS).collect();
                match error.instance_path().as_str() {
                    "" => text,
                    path => format!("at {path}: {text}"),
                }
            })
            .collect();
        if errors.is_empty() { Ok(()) } else { Err(errors.join("; ")) }
    }
}
