//! Each protocol's request, in full.

use serde_json::json;

use super::*;
use crate::{
    config::BuiltinTool,
    domain::{Attachment, Effort, ToolSpec},
    provider::wire::schema,
};

fn inline(media_type: &str, data: &str) -> Attachment {
    Attachment { media_type: Some(media_type.into()), data: Some(data.into()), ..Attachment::default() }
}

#[test]
fn a_history_with_everything_in_it() {
    let weather = ToolSpec {
        name: "weather".into(),
        description: "The weather in a city".into(),
        parameters: json!({"type": "object", "properties": {"city": {"type": "string"}}}),
    };
    let schema = json!({"type": "object", "properties": {"degrees": {"type": "number", "minimum": -90}}});
    let linked = Attachment { url: Some("https://example.com/a.pdf".into()), ..Attachment::default() };
    let made_up = ToolCall {
        id: "call_3".into(),
        name: "sky.look".into(),
        raw_arguments: Some("{\"ci".into()),
        ..ToolCall::default()
    };
    for adapter in ALL {
        let mut history = vec![
            MessageBody::from_text(Role::System, "Use Celsius."),
            MessageBody::new(
                Role::User,
                vec![
                    Part::text("Weather here?"),
                    Part::Image(inline("image/png", "UE5H")),
                    Part::File(inline("application/pdf", "UERG")),
                    Part::File(linked.clone()),
                ],
            ),
        ];
        let base = ModelRequest {
            model: "m",
            instructions: Some("Be brief."),
            tools: vec![&weather],
            builtin_tools: &[BuiltinTool::WebSearch, BuiltinTool::CodeExecution],
            temperature: Some(0.5),
            max_tokens: Some(2000),
            reasoning: Some(Effort::Low),
            response_schema: Some(&schema),
            ..ModelRequest::default()
        };
        let ask = |history: &[MessageBody]| ModelRequest {
            messages: history.iter().cloned().map(Cow::Owned).collect(),
            ..base.clone()
        };
        let answer = (adapter.decode)(&ask(&history), &[adapter.fixture().as_bytes()]).history().remove(1);
        let ids: Vec<_> = answer.tool_calls().map(|call| call.id.clone()).collect();
        history.extend([
            answer,
            MessageBody::tool_result(&ids[0], vec![Part::text("4 °C")], false),
            MessageBody::tool_result(&ids[1], vec![Part::text("timed out")], true),
            MessageBody { incomplete: true, ..MessageBody::from_text(Role::Assistant, "In Oslo it") },
            user("Stop. And tomorrow?"),
            MessageBody::from_text(Role::System, "The user is in a hurry."),
            MessageBody::new(Role::Assistant, vec![Part::ToolCall { call: made_up.clone(), state: None }]),
            MessageBody::tool_result("call_3", vec![Part::text("cancelled")], true),
            user("Well?"),
        ]);
        insta::assert_json_snapshot!(adapter.name, (adapter.encode)(&ask(&history)));
    }
}

#[test]
fn effort_becomes_the_setting_of_the_models_generation() {
    let thinking = "/generationConfig/thinkingConfig";
    for (adapter, model, effort, pointer, expected) in [
        (
            ANTHROPIC,
            "claude-haiku-4-5",
            Effort::Medium,
            "/thinking",
            json!({"type": "enabled", "budget_tokens": 8192}),
        ),
        (ANTHROPIC, "claude-opus-4-20250514", Effort::Low, "/thinking/budget_tokens", json!(2048)),
        (ANTHROPIC, "claude-sonnet-4-6", Effort::Xhigh, "/output_config", json!({"effort": "high"})),
        (ANTHROPIC, "claude-opus-5", Effort::Minimal, "/output_config", json!({"effort": "low"})),
        (ANTHROPIC, "claude-opus-5", Effort::None, "/thinking", json!({"type": "disabled"})),
        (
            GEMINI,
            "gemini-2.5-flash",
            Effort::None,
            thinking,
            json!({"includeThoughts": false, "thinkingBudget": 0}),
        ),
        (
            GEMINI,
            "gemini-3-pro",
            Effort::Max,
            thinking,
            json!({"includeThoughts": true, "thinkingLevel": "high"}),
        ),
        (RESPONSES, "m", Effort::None, "/reasoning", json!({"effort": "none"})),
    ] {
        let body = (adapter.encode)(&ModelRequest { model, reasoning: Some(effort), ..request(&[]) });
        assert_eq!(body.pointer(pointer), Some(&expected), "{model}");
    }
}

#[test]
fn only_a_schema_that_strict_mode_takes_is_sent_as_strict() {
    let closed = |inner: Value| json!({"type": "object", "properties": {"not": inner}, "required": ["not"], "additionalProperties": false});
    assert!(schema::is_strict(&closed(closed(json!({"type": "string"})))));
    for loose in [json!({"type": "object"}), json!({"allOf": []}), json!({"type": "array"}), json!({})] {
        assert!(!schema::is_strict(&closed(loose)));
    }
}

#[test]
fn a_schema_that_a_model_cannot_enforce_is_asked_for_in_words() {
    let map = json!({"type": "object", "additionalProperties": {"type": "number"}});
    let base = || ModelRequest { response_schema: Some(&map), ..request(&[]) };
    let anthropic = (ANTHROPIC.encode)(&base());
    assert_eq!(anthropic["system"][0]["text"], schema::instruction(&map));
    assert_eq!(anthropic["output_config"], Value::Null);
    let gemini = (GEMINI.encode)(&ModelRequest {
        model: "gemini-2.5-pro",
        builtin_tools: &[BuiltinTool::WebSearch],
        ..base()
    });
    assert_eq!(gemini["systemInstruction"]["parts"][0]["text"], schema::instruction(&map));
    assert_eq!(gemini["generationConfig"], json!({}));
}
