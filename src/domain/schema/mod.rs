//! JSON Schemas for tool arguments and structured answers.

mod cost;

use std::thread;

use serde_json::Value;

use crate::cpu;

/// Enough for a model to correct itself, without echoing a whole document back at it.
const MAX_REPORTED_ERRORS: usize = 8;
const MAX_ERROR_CHARS: usize = 300;
/// About 2,000 references as schemas usually place them.
const MAX_REACH: usize = 10_000;
const STACK_BYTES: usize = 2 << 20;
const STACK_BYTES_PER_STEP: usize = 2 << 10;

/// A compiled schema. `jsonschema` is built without its resolvers, so a `$ref` to a file or URL
/// fails to compile and is never read.
#[derive(Debug)]
pub struct Schema {
    validator: jsonschema::Validator,
    source: Value,
    reach: usize,
}

impl Schema {
    pub fn compile(schema: &Value) -> Result<Self, String> {
        let reach = cost::reach(schema, 1);
        if reach > MAX_REACH {
            return Err(format!("it has too many `$ref`s; their depths may add up to {MAX_REACH}"));
        }
        let validator =
            cpu::blocking(|| jsonschema::validator_for(schema)).map_err(|error| error.to_string())?;
        Ok(Self { validator, source: schema.clone(), reach })
    }

    /// The error lists what is wrong, and where.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        cpu::blocking(
            || if self.reach == 0 { self.check_here(value) } else { self.check_on_own_stack(value) },
        )
    }

    /// The validator recurses through references, and an overflow would end the whole process.
    fn check_on_own_stack(&self, value: &Value) -> Result<(), String> {
        let stack = STACK_BYTES + self.reach * cost::depth(value) * STACK_BYTES_PER_STEP;
        thread::scope(|scope| {
            let check =
                thread::Builder::new().stack_size(stack).spawn_scoped(scope, || self.check_here(value));
            let check = check.map_err(|error| format!("it cannot be checked: {error}"))?;
            check.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn check_here(&self, value: &Value) -> Result<(), String> {
        if self.validator.is_valid(value) {
            return Ok(());
        }
        // The verdict is memoized, but errors are gathered for every path through every `anyOf`.
        if !cost::errors_are_few(&self.source, value) {
            return Err("it breaks the schema in a way that is too involved to list".into());
        }
        let describe = |error: jsonschema::ValidationError| {
            let text: String = error.to_string().chars().take(MAX_ERROR_CHARS).collect();
            match error.instance_path().as_str() {
                "" => text,
                path => format!("at {path}: {text}"),
            }
        };
        let errors: Vec<String> =
            self.validator.iter_errors(value).take(MAX_REPORTED_ERRORS).map(describe).collect();
        Err(errors.join("; "))
    }
}
