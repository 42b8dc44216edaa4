//! A JSON Schema's meaning without its layout: a flat list of alternatives, with no `$ref`, `allOf`, `oneOf`,
//! list of types or list of values left.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

pub const LOWER_BOUNDS: [&str; 4] = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
pub const UPPER_BOUNDS: [&str; 4] = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];

/// Schemas that a value must all fit. They are flattened only when compared, since they may be recursive.
pub type Schemas<'a> = Vec<&'a Value>;

#[derive(Clone, Default)]
pub struct Shape<'a> {
    /// `None` allows any type.
    pub json_type: Option<&'a str>,
    /// The only value that is allowed, if there is one.
    pub value: Option<&'a Value>,
    pub properties: BTreeMap<&'a str, Schemas<'a>>,
    pub required: BTreeSet<&'a str>,
    /// By keyword: an array's items, a map's values, or the JSON inside a string.
    pub contents: BTreeMap<&'static str, Schemas<'a>>,
    /// The other keywords, such as `format` and `maximum`.
    pub keywords: BTreeMap<&'a str, &'a Value>,
}

/// The ways to fit all of `schemas`.
pub fn shapes<'a>(spec: &'a Value, schemas: &[&'a Value]) -> Vec<Shape<'a>> {
    schemas.iter().fold(vec![Shape::default()], |all, schema| intersect(&all, &flatten(spec, schema)))
}

fn flatten<'a>(spec: &'a Value, schema: &'a Value) -> Vec<Shape<'a>> {
    if *schema == false {
        return Vec::new();
    }
    let mut all = vec![Shape::of_keywords(schema)];
    for (keyword, argument) in entries(schema) {
        let of_type = |name: &'a Value| Shape { json_type: name.as_str(), ..Shape::default() };
        let alternatives = match keyword {
            "$ref" => flatten(spec, referent(spec, argument)),
            "allOf" => shapes(spec, &elements(argument).collect::<Vec<_>>()),
            "oneOf" | "anyOf" => elements(argument).flat_map(|member| flatten(spec, member)).collect(),
            "type" if argument.is_array() => elements(argument).map(of_type).collect(),
            "type" => vec![of_type(argument)],
            "enum" => elements(argument).map(Shape::of_value).collect(),
            "const" => vec![Shape::of_value(argument)],
            _ => continue,
        };
        all = intersect(&all, &alternatives);
    }
    all
}

fn intersect<'a>(left: &[Shape<'a>], right: &[Shape<'a>]) -> Vec<Shape<'a>> {
    left.iter().flat_map(|left| right.iter().filter_map(|right| left.and(right))).collect()
}

impl<'a> Shape<'a> {
    fn of_keywords(schema: &'a Value) -> Self {
        let contents = ["items", "additionalProperties", "contentSchema"].into_iter();
        Self {
            properties: entries(&schema["properties"]).map(|(name, schema)| (name, vec![schema])).collect(),
            required: elements(&schema["required"]).filter_map(Value::as_str).collect(),
            contents: contents.filter_map(|keyword| Some((keyword, vec![schema.get(keyword)?]))).collect(),
            keywords: entries(schema).collect(),
            ..Self::default()
        }
    }

    fn of_value(value: &'a Value) -> Self {
        let json_type = match value {
            Value::Null => Some("null"),
            Value::Bool(_) => Some("boolean"),
            Value::String(_) => Some("string"),
            _ => None,
        };
        Self { json_type, value: Some(value), ..Self::default() }
    }

    /// What fits both, or `None` if nothing can.
    fn and(&self, other: &Self) -> Option<Self> {
        if differ(self.json_type, other.json_type) || differ(self.value, other.value) {
            return None;
        }
        let mut both = self.clone();
        both.json_type = self.json_type.or(other.json_type);
        both.value = self.value.or(other.value);
        both.required.extend(&other.required);
        both.keywords.extend(&other.keywords);
        for (name, schemas) in &other.properties {
            both.properties.entry(name).or_default().extend(schemas);
        }
        for (keyword, schemas) in &other.contents {
            both.contents.entry(keyword).or_default().extend(schemas);
        }
        Some(both)
    }

    /// The properties with one possible value, such as an event's `kind`, which tell a union's members apart.
    pub fn tags(&self, spec: &'a Value) -> Vec<(&'a str, &'a Value)> {
        let tag = |(name, schemas): (&&'a str, &Schemas<'a>)| match &shapes(spec, schemas)[..] {
            [only] => Some((*name, only.value?)),
            _ => None,
        };
        self.properties.iter().filter_map(tag).collect()
    }
}

fn differ<T: PartialEq>(left: Option<T>, right: Option<T>) -> bool {
    left.zip(right).is_some_and(|(left, right)| left != right)
}

pub fn referent<'a>(spec: &'a Value, reference: &Value) -> &'a Value {
    let pointer = reference.as_str().and_then(|reference| reference.strip_prefix('#'));
    pointer.and_then(|pointer| spec.pointer(pointer)).unwrap_or_else(|| panic!("{reference} leads nowhere"))
}

pub fn entries(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

pub fn elements(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}
