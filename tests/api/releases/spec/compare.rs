//! Finds what a newer OpenAPI document takes away from an older one.

use std::{collections::BTreeMap, mem, ptr};

use serde_json::Value;

use super::shape::{LOWER_BOUNDS, Shape, UPPER_BOUNDS, elements, entries, referent, shapes};

const METHODS: [&str; 7] = ["get", "put", "post", "delete", "options", "head", "patch"];

/// A request must not demand more than before, and a response must not promise less.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Request,
    Response,
}

/// A line for each break, as `PLACE: CAUSE`.
pub fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let mut comparison = Comparison { old, new, breaks: Vec::new(), in_progress: Vec::new() };
    for (path, item) in entries(&old["paths"]) {
        for method in METHODS.into_iter().filter(|method| item.get(method).is_some()) {
            comparison.operation(&format!("{method} {path}"), method, item, &new["paths"][path]);
        }
    }
    comparison.breaks
}

struct Comparison<'a> {
    old: &'a Value,
    new: &'a Value,
    breaks: Vec<String>,
    /// The addresses of the schemas that are being compared, to end the descent into a recursive one.
    in_progress: Vec<Vec<*const Value>>,
}

impl<'a> Comparison<'a> {
    fn report(&mut self, place: &str, cause: &str) {
        self.breaks.push(format!("{place}: {cause}"));
    }

    fn operation(&mut self, place: &str, method: &str, old_item: &'a Value, new_item: &'a Value) {
        let (old, new) = (&old_item[method], &new_item[method]);
        if new.is_null() {
            return self.report(place, "removed");
        }
        let inputs = (inputs(self.old, old_item, old), inputs(self.new, new_item, new));
        self.members(place, Side::Request, &inputs.0, &inputs.1);

        for (status, response) in entries(&old["responses"]) {
            let place = format!("{place} {status}");
            let Some(successor) = new["responses"].get(status) else {
                self.report(&place, "removed");
                continue;
            };
            let (old, new) = (resolve(self.old, response), resolve(self.new, successor));
            self.content(&place, Side::Response, old, new);
            self.members(&place, Side::Response, &headers(self.old, old), &headers(self.new, new));
        }
    }

    /// Compares parameters, request bodies or response headers.
    fn members(&mut self, place: &str, side: Side, old: &Members<'a>, new: &Members<'a>) {
        let is_required =
            |members: &Members, name| members.get(name).is_some_and(|it| it["required"] == true);
        for (name, member) in old {
            let place = format!("{place} {name}");
            let Some(successor) = new.get(name) else {
                self.report(&place, "removed");
                continue;
            };
            if side == Side::Response && is_required(old, name) && !is_required(new, name) {
                self.report(&place, "no longer required");
            }
            self.schemas(&place, side, &[&member["schema"]], &[&successor["schema"]]);
            self.content(&place, side, member, successor);
        }
        for name in new.keys() {
            if side == Side::Request && is_required(new, name) && !is_required(old, name) {
                self.report(&format!("{place} {name}"), "newly required");
            }
        }
    }

    fn content(&mut self, place: &str, side: Side, old: &'a Value, new: &'a Value) {
        for (media_type, media) in entries(&old["content"]) {
            match new["content"].get(media_type) {
                Some(successor) => self.schemas(place, side, &[&media["schema"]], &[&successor["schema"]]),
                None => self.report(place, &format!("{media_type} removed")),
            }
        }
    }

    fn schemas(&mut self, place: &str, side: Side, old: &[&'a Value], new: &[&'a Value]) {
        let addresses = old.iter().chain(new).map(|schema| ptr::from_ref(*schema)).collect();
        if self.in_progress.contains(&addresses) {
            return;
        }
        self.in_progress.push(addresses);
        let (old, new) = (shapes(self.old, old), shapes(self.new, new));
        old.iter().for_each(|shape| self.find_successor(place, side, shape, &new));

        // Clients are told to ignore unknown values and kinds, but cannot read a type that is new.
        let is_known =
            |shape: &Shape| old.iter().any(|old| old.json_type.is_none_or(|it| shape.json_type == Some(it)));
        if side == Side::Response
            && let Some(shape) = new.iter().find(|shape| !is_known(shape))
        {
            self.report(place, &format!("may now be {}", shape.json_type.unwrap_or("anything")));
        }
        self.in_progress.pop();
    }

    /// One of `new` must cover `old`. If none does, the breaks of the nearest are reported.
    fn find_successor(&mut self, place: &str, side: Side, old: &Shape<'a>, new: &[Shape<'a>]) {
        let (tags, spec) = (old.tags(self.old), self.new);
        let place =
            tags.iter().fold(place.to_owned(), |place, (name, value)| format!("{place}({name}={value})"));
        let takes_value = |shape: &Shape, value| shape.value.is_none() || shape.value == value;
        let is_candidate = |shape: &&Shape<'a>| {
            let takes_tag = |(name, value): &(&str, &'a Value)| {
                let schemas = shape.properties.get(name);
                schemas.is_some_and(|it| shapes(spec, it).iter().any(|tag| takes_value(tag, Some(*value))))
            };
            (shape.json_type.is_none() || shape.json_type == old.json_type)
                && takes_value(shape, old.value)
                && tags.iter().all(takes_tag)
        };
        let earlier = mem::take(&mut self.breaks);
        let trials = new.iter().filter(is_candidate).map(|candidate| {
            self.shape(&place, side, old, candidate);
            mem::take(&mut self.breaks)
        });
        let nearest = trials.min_by_key(Vec::len);
        self.breaks = earlier;
        match (nearest, old.value) {
            (Some(breaks), _) => self.breaks.extend(breaks),
            (None, Some(value)) => self.report(&place, &format!("value {value} removed")),
            (None, None) if !tags.is_empty() => self.report(&place, "removed"),
            (None, None) => {
                self.report(&place, &format!("no longer any {}", old.json_type.unwrap_or("value")))
            }
        }
    }

    fn shape(&mut self, place: &str, side: Side, old: &Shape<'a>, new: &Shape<'a>) {
        // The keywords beside a nullable type are about the other type.
        if old.json_type == Some("null") {
            return;
        }
        for (name, schemas) in &old.properties {
            let place = format!("{place}.{name}");
            match new.properties.get(name) {
                Some(successors) => self.schemas(&place, side, schemas, successors),
                None => self.report(&place, "removed"),
            }
        }
        let (changed, cause) = match side {
            Side::Request => (&new.required - &old.required, "newly required"),
            Side::Response => (&old.required - &new.required, "no longer required"),
        };
        changed.iter().for_each(|name| self.report(&format!("{place}.{name}"), cause));

        for keyword in
            old.contents.keys().chain(new.contents.keys().filter(|it| !old.contents.contains_key(*it)))
        {
            let [old, new] = [old, new].map(|shape| shape.contents.get(keyword).cloned().unwrap_or_default());
            // An object that allowed no other properties may now allow some.
            if !old.iter().any(|schema| **schema == false) {
                self.schemas(&format!("{place}<{keyword}>"), side, &old, &new);
            }
        }
        if old.keywords.get("format").is_some_and(|format| new.keywords.get("format") != Some(format)) {
            self.report(place, "format changed");
        }
        if side == Side::Request {
            tightened(old, new).for_each(|keyword| self.report(place, &format!("{keyword} tightened")));
        }
    }
}

fn tightened(old: &Shape, new: &Shape) -> impl Iterator<Item = &'static str> {
    let bound = |shape: &Shape, keyword: &str| shape.keywords.get(keyword).and_then(|bound| bound.as_f64());
    let raised = LOWER_BOUNDS.into_iter().filter(move |keyword| bound(new, keyword) > bound(old, keyword));
    let lowered = UPPER_BOUNDS.into_iter().filter(move |keyword| {
        bound(new, keyword).unwrap_or(f64::INFINITY) < bound(old, keyword).unwrap_or(f64::INFINITY)
    });
    raised.chain(lowered)
}

/// Parameters, a request body or headers, by a name such as `query limit`.
type Members<'a> = BTreeMap<String, &'a Value>;

fn inputs<'a>(spec: &'a Value, path_item: &'a Value, operation: &'a Value) -> Members<'a> {
    let parameters = elements(&path_item["parameters"]).chain(elements(&operation["parameters"]));
    let named = parameters.map(|parameter| resolve(spec, parameter)).map(|parameter| {
        let [location, name] = ["in", "name"].map(|field| parameter[field].as_str().unwrap());
        (format!("{location} {name}"), parameter)
    });
    named.chain(operation.get("requestBody").map(|body| ("body".into(), resolve(spec, body)))).collect()
}

fn headers<'a>(spec: &'a Value, response: &'a Value) -> Members<'a> {
    entries(&response["headers"]).map(|(name, it)| (format!("header {name}"), resolve(spec, it))).collect()
}

fn resolve<'a>(spec: &'a Value, object: &'a Value) -> &'a Value {
    object.get("$ref").map_or(object, |reference| resolve(spec, referent(spec, reference)))
}
