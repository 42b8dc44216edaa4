//! What goes back to a provider, and what must not.

use serde_json::json;

use super::*;
use crate::domain::StopReason;

fn sent(adapter: Adapter, history: &[MessageBody]) -> String {
    (adapter.encode)(&request(history)).to_string()
}

#[test]
fn state_returns_to_its_own_model_and_to_no_other() {
    for from in ALL {
        let history = from.read(from.fixture()).history();
        for to in ALL {
            let other_model = (to.encode)(&ModelRequest { model: "other", ..request(&history) }).to_string();
            for (body, own) in [(sent(to, &history), from.name == to.name), (other_model, false)] {
                assert_eq!(body.contains("SIGNED"), own, "{} to {}", from.name, to.name);
                let leaked = ["Two cities", "srvtoolu", "PAGE", "rs_1", "fc_1", "ws_1", "print(2)"];
                assert!(own || !leaked.iter().any(|state| body.contains(state)), "{body}");
                assert!(body.contains("Looking up") && body.contains("Lima"));
            }
        }
    }
}

#[test]
fn a_request_starts_with_the_bytes_of_the_one_before() {
    for adapter in ALL {
        let mut history = adapter.read(adapter.fixture()).history();
        let before = sent(adapter, &history);
        history.extend([MessageBody::from_text(Role::Assistant, "Sunny."), user("Thanks")]);
        assert!(sent(adapter, &history).starts_with(before.strip_suffix("]}").unwrap()), "{}", adapter.name);
    }
}

#[test]
fn reasoning_content_returns_only_beside_calls() {
    let thought = r#"{"choices":[{"delta":{"reasoning_content":"Hmm","content":"Hi"}}]}"#;
    let call = r#"{"choices":[{"delta":{"tool_calls":[{"function":{"name":"f"},"extra_content":{"google":"SIGNED"}}]}}]}"#;
    assert!(!sent(CHAT, &CHAT.events(&format!("{thought}\n[DONE]")).history()).contains("Hmm"));
    let with_call = CHAT.events(&format!("{thought}\n{call}\n[DONE]")).history();
    let message = &(CHAT.encode)(&request(&with_call))["messages"][1];
    assert_eq!(message["reasoning_content"], "Hmm");
    assert_eq!(message["tool_calls"][0]["extra_content"], json!({"google": "SIGNED"}));
}

#[test]
fn anthropic_thinking_is_left_out_once_what_it_is_bound_to_has_changed() {
    for (model, bound) in [("claude-fable-5-1", true), ("alias", true), ("claude-sonnet-4-5-20250929", false)]
    {
        let fixture = ANTHROPIC.fixture();
        let asked = [question()];
        let mut history =
            (ANTHROPIC.decode)(&ModelRequest { model, ..request(&asked) }, &[fixture.as_bytes()]).history();
        let signed = |history: &[MessageBody], instructions| {
            (ANTHROPIC.encode)(&ModelRequest { model, instructions, ..request(history) })
                .to_string()
                .contains("SIGNED")
        };
        assert!(signed(&history, None));
        assert_eq!(signed(&history, Some("Be brief.")), !bound);
        history[0] = user("[m1 is parked]");
        assert_eq!(signed(&history, None), !bound);
    }
}

#[test]
fn a_paused_turn_is_resent_as_it_is_until_the_user_moves_on() {
    let outcome = ANTHROPIC.events(
        r#"{"type":"content_block_start","index":0,"content_block":{"type":"text","text":"Searching"}}
        {"type":"content_block_start","index":1,"content_block":{"type":"server_tool_use","id":"s","name":"web_search","input":{}}}
        {"type":"message_delta","delta":{"stop_reason":"pause_turn"}}
        {"type":"message_stop"}"#,
    );
    assert_eq!(outcome.reply.as_ref().unwrap().stop_reason, StopReason::Pause);
    let mut history = outcome.history();
    let content = json!([{"type": "text", "text": "Searching"}, {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}}]);
    let body = (ANTHROPIC.encode)(&request(&history));
    assert_eq!(body["messages"].as_array().unwrap()[1..], [json!({"role": "assistant", "content": content})]);
    history.push(user("Never mind"));
    assert!(!sent(ANTHROPIC, &history).contains("server_tool_use"));
}

#[test]
fn reasoning_that_led_to_nothing_is_not_sent() {
    for adapter in [RESPONSES, ANTHROPIC] {
        let mut history = adapter.read(adapter.fixture()).history();
        history.truncate(2);
        history[1].parts.truncate(1);
        history.push(user("Go on"));
        assert!(!sent(adapter, &history).contains("SIGNED"));
    }
}
