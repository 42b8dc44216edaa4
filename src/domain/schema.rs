//! JSON Schemas for tool arguments and structured answers. A request can bring its own, so what a
//! check may cost in stack and memory is bounded here.

use std::thread;

use percent_encoding::percent_decode_str;
use serde_json::Value;

/// Enough for a model to correct itself, without echoing a whole document back at it.
const MAX_REPORTED_ERRORS: usize = 8;
const MAX_ERROR_CHARS: usize = 300;
/// About 2,000 references as schemas usually place them.
const MAX_REACH: usize = 10_000;
const STACK_BYTES: usize = 2 << 20;
const STACK_BYTES_PER_STEP: usize = 2 << 10;
/// How many subschemas and keywords may be visited to list errors, and how deep.
const MAX_VISITS: usize = 100_000;
const MAX_VISIT_DEPTH: usize = 256;

const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];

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
        let reach = reach(schema, 1);
        if reach > MAX_REACH {
            return Err(format!("it has too many `$ref`s; their depths may add up to {MAX_REACH}"));
        }
        let validator = jsonschema::validator_for(schema).map_err(|error| error.to_string())?;
        Ok(Self { validator, source: schema.clone(), reach })
    }

    /// The error lists what is wrong, and where.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        if self.reach == 0 {
            return self.check_here(value);
        }
        // The validator recurses through references, and an overflow would end the whole process.
        let stack = STACK_BYTES + self.reach * depth(value) * STACK_BYTES_PER_STEP;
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
        if !(Rehearsal { root: &self.source, visits: 0 }).is_short(&self.source, value, 0) {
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

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|map| map.values()))
}

fn depth(value: &Value) -> usize {
    1 + children(value).map(depth).max().unwrap_or(0)
}

/// The depths of all references, added up. The validator follows each at most once before it moves on
/// to a part of the value, so this bounds its steps on one level of the value.
fn reach(schema: &Value, depth: usize) -> usize {
    let own = REFERENCES.iter().filter(|keyword| schema[**keyword].is_string()).count();
    own * depth + children(schema).map(|child| reach(child, depth + 1)).sum::<usize>()
}

/// Goes everywhere that listing a value's errors might, and only counts.
struct Rehearsal<'a> {
    root: &'a Value,
    visits: usize,
}

impl Rehearsal<'_> {
    /// `false` also for a reference that is no plain JSON pointer.
    fn is_short(&mut self, schema: &Value, value: &Value, depth: usize) -> bool {
        self.visits += 1 + children(schema).count();
        if self.visits > MAX_VISITS || depth > MAX_VISIT_DEPTH {
            return false;
        }
        let root = self.root;
        let mut visit = |schema: &Value, value: &Value| self.is_short(schema, value, depth + 1);
        schema.as_object().into_iter().flatten().all(|(keyword, inner)| match keyword.as_str() {
            "$ref" => target(root, inner).is_some_and(|target| visit(target, value)),
            "$dynamicRef" | "$recursiveRef" => false,
            "allOf" | "anyOf" | "oneOf" | "dependentSchemas" | "dependencies" => {
                children(inner).all(|branch| visit(branch, value))
            }
            "then" | "else" => visit(inner, value),
            "properties" => value
                .as_object()
                .into_iter()
                .flatten()
                .all(|(name, field)| visit(&inner[name.as_str()], field)),
            "patternProperties" => {
                children(inner).all(|each| children(value).all(|field| visit(each, field)))
            }
            "prefixItems" | "items" if inner.is_array() => {
                children(inner).zip(children(value)).all(|(each, item)| visit(each, item))
            }
            "items"
            | "additionalItems"
            | "unevaluatedItems"
            | "additionalProperties"
            | "unevaluatedProperties"
            | "propertyNames" => children(value).all(|part| visit(inner, part)),
            _ => true,
        })
    }
}

fn target<'a>(root: &'a Value, reference: &Value) -> Option<&'a Value> {
    root.pointer(&percent_decode_str(reference.as_str()?.strip_prefix('#')?).decode_utf8().ok()?)
}
