//! The comparison itself, on a small spec.

use super::compare::breaks;
use crate::support::*;

const SPEC: &str = "
paths:
  /runs:
    post:
      parameters: [{name: wait, in: query, schema: {type: integer, maximum: 60}}]
      requestBody: {content: {application/json: {schema: {$ref: '#/schemas/NewRun'}}}}
      responses:
        '200':
          headers: {Run-Id: {required: true, schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/schemas/Run'}}}
        '202':
          content: {text/event-stream: {schema: {type: string, contentSchema: {$ref: '#/schemas/Event'}}}}
schemas:
  NewRun:
    type: object
    properties: {input: {type: [string, 'null']}, on_busy: {type: string, enum: [queue, reject]}}
  Run:
    allOf:
    - {type: object, required: [id], properties: {id: {type: string, format: uuid}}}
    - properties:
        status: {type: string, enum: [running, ended]}
        children: {type: array, items: {$ref: '#/schemas/Run'}}
  Event:
    oneOf:
    - {type: object, properties: {kind: {enum: [start]}}}
    - {type: object, properties: {kind: {enum: [chunk]}, text: {type: string}}}
";

/// The breaks after each of these replacements in the spec's text.
fn breaks_after(replacements: &[(&str, &str)]) -> Vec<String> {
    let changed = replacements.iter().fold(SPEC.to_owned(), |spec, (from, to)| {
        assert_eq!(spec.matches(from).count(), 1, "{from}");
        spec.replace(from, to)
    });
    let [old, new]: [Value; 2] = [SPEC, &changed].map(|spec| yaml_serde::from_str(spec).unwrap());
    breaks(&old, &new)
}

#[test]
fn each_kind_of_break_is_found() {
    for (from, to, expected) in [
        ("/runs:", "/jobs:", "post /runs: removed"),
        ("post:", "put:", "post /runs: removed"),
        ("name: wait", "name: delay", "query wait: removed"),
        ("in: query", "in: query, required: true", "query wait: newly required"),
        (
            "parameters: [",
            "parameters: [{name: key, in: header, required: true}, ",
            "header key: newly required",
        ),
        ("type: integer", "type: string", "query wait: no longer any integer"),
        ("maximum: 60", "maximum: 30", "query wait: maximum tightened"),
        ("requestBody: {", "requestBody: {required: true, ", "body: newly required"),
        ("input:", "prompt:", "body.input: removed"),
        ("[string, 'null']", "string", "body.input: no longer any null"),
        ("[string, 'null']", "[string, 'null'], enum: [a, null]", "body.input: no longer any string"),
        ("NewRun:\n", "NewRun:\n    required: [input]\n", "body.input: newly required"),
        (
            "NewRun:\n",
            "NewRun:\n    additionalProperties: false\n",
            "<additionalProperties>: no longer any value",
        ),
        ("[queue, reject]", "[queue]", r#"body.on_busy: value "reject" removed"#),
        ("'202'", "'201'", "202: removed"),
        ("text/event-stream", "text/plain", "202: text/event-stream removed"),
        ("Run-Id", "Job-Id", "200 header Run-Id: removed"),
        ("required: true", "required: false", "200 header Run-Id: no longer required"),
        ("status:", "state:", "200.status: removed"),
        ("required: [id], ", "", "200.id: no longer required"),
        ("type: string, format", "type: [string, 'null'], format", "200.id: may now be null"),
        ("format: uuid", "format: uri", "200.id: format changed"),
        ("[running, ended]", "[running, done]", r#"200.status: value "ended" removed"#),
        ("items: {$ref: '#/schemas/Run'}", "items: {type: string}", "children<items>: no longer any object"),
        ("[start]", "[begin]", r#"(kind="start"): removed"#),
        ("text: {type: string}", "text: {type: number}", r#"(kind="chunk").text: no longer any string"#),
    ] {
        let found = breaks_after(&[(from, to)]);
        assert!(
            found.iter().any(|line| line.ends_with(expected)),
            "{to}: expected `{expected}` in {found:?}"
        );
    }
}

#[test]
fn additions_break_nothing() {
    let found = breaks_after(&[
        ("paths:\n", "paths:\n  /jobs: {get: {responses: {}}}\n"),
        ("parameters: [", "parameters: [{name: key, in: header}, "),
        ("maximum: 60", "maximum: 90"),
        ("responses:\n", "responses:\n        '204': {}\n"),
        ("{input:", "{agent: {type: string}, input:"),
        ("[string, 'null']", "[string, array, 'null']"),
        ("[queue, reject]", "[queue, reject, interrupt]"),
        ("[running, ended]", "[running, paused, ended]"),
        ("required: [id], properties: {", "required: [id, turn], properties: {turn: {type: integer}, "),
        ("oneOf:\n", "oneOf:\n    - {type: object, properties: {kind: {enum: [info]}}}\n"),
    ]);
    assert_eq!(found, [""; 0]);
}

#[test]
fn another_layout_breaks_nothing() {
    let run = &SPEC[SPEC.find("    allOf:").unwrap()..SPEC.find("  Event:").unwrap()];
    let flat_run = "    $ref: '#/schemas/Job'
  Job:
    type: object
    required: [id]
    properties:
      children: {type: array, items: {$ref: '#/schemas/Job'}}
      status: {oneOf: [{const: ended}, {const: running}]}
      id: {type: string, format: uuid, description: Its id}
  Text: {type: string}
  Wait: {name: wait, in: query, schema: {type: integer, maximum: 60}}
";
    let found = breaks_after(&[
        ("{name: wait, in: query, schema: {type: integer, maximum: 60}}", "{$ref: '#/schemas/Wait'}"),
        (run, flat_run),
        ("{type: [string, 'null']}", "{oneOf: [{type: 'null'}, {$ref: '#/schemas/Text'}]}"),
        ("{enum: [start]}", "{type: string, const: start}"),
    ]);
    assert_eq!(found, [""; 0]);
}
