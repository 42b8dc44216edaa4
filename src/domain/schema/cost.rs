//! What checking a value may take in stack and memory. A request can bring its own schema, so this is
//! worked out before the validator runs.

use percent_encoding::percent_decode_str;
use serde_json::Value;

/// How many subschemas and keywords may be visited to list errors, and how deep.
const MAX_VISITS: usize = 100_000;
const MAX_VISIT_DEPTH: usize = 256;

const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|map| map.values()))
}

pub fn depth(value: &Value) -> usize {
    1 + children(value).map(depth).max().unwrap_or(0)
}

/// The depths of all references, added up. The validator follows each at most once before it moves on
/// to a part of the value, so this bounds its steps on one level of the value.
pub fn reach(schema: &Value, depth: usize) -> usize {
    let own = REFERENCES.iter().filter(|keyword| schema[**keyword].is_string()).count();
    own * depth + children(schema).map(|child| reach(child, depth + 1)).sum::<usize>()
}

/// Whether listing the errors of `value` is sure to be cheap.
pub fn errors_are_few(schema: &Value, value: &Value) -> bool {
    let is_draft_4 = schema["$schema"].as_str().is_some_and(|dialect| dialect.contains("draft-04"));
    // Below an id of its own, a reference leads somewhere else than its pointer seems to.
    let rebased = children(schema).any(|child| has_id(child, if is_draft_4 { "id" } else { "$id" }));
    !(rebased && reach(schema, 1) > 0) && VisitCounter { root: schema, visits: 0 }.is_short(schema, value, 0)
}

fn has_id(schema: &Value, keyword: &str) -> bool {
    schema[keyword].is_string() || children(schema).any(|child| has_id(child, keyword))
}

/// Goes everywhere that listing a value's errors might, and only counts.
struct VisitCounter<'a> {
    root: &'a Value,
    visits: usize,
}

impl VisitCounter<'_> {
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
