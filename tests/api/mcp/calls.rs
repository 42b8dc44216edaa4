//! Calls: their results, progress and ends.

use super::fake::*;
use crate::{
    support::*,
    tools::{assert_error, outcome_of},
};

const PIXEL: &str = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=";

#[tokio::test]
async fn progress_comes_in_order_before_its_own_result() {
    for transport in TRANSPORTS {
        let fake = Fake::new(&["work"]).await;
        scenario(&fake.config(transport, ""), async |app| {
            let mut busy = says("done");
            busy["progress"] = 3.into();
            app.provider.push(Chat::new().call("fake__work", says("quiet")).call("fake__work", busy));
            let events = app.start(json!({"input": "Go"})).await.finish().await;

            let call = &events.of("tool_selected")[1]["tool_call_id"];
            let own: Vec<_> = events.iter().filter(|event| event["tool_call_id"] == *call).cloned().collect();
            assert_eq!(own.last().unwrap()["result"], "done");
            assert_eq!(own.of("tool_progress"), events.of("tool_progress"));
            assert_eq!(pluck(own.of("tool_progress"), "progress"), json!([1.0, 2.0, 3.0]));
            assert_eq!(pluck(own.of("tool_progress"), "total"), json!([3.0, 3.0, 3.0]));
            assert_eq!(pluck(own.of("tool_progress"), "message"), json!(["step 1", "step 2", "step 3"]));
        })
        .await;
    }
}

#[tokio::test]
async fn a_flood_of_progress_is_thinned_and_keeps_its_last_report() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Stdio, ""), async |app| {
        let mut busy = says("done");
        busy["progress"] = 5000.into();
        app.provider.push(Chat::new().call("fake__work", busy));
        let events = app.start(json!({"input": "Go"})).await.finish().await;

        let steps = events.of("tool_progress").into_iter().map(|report| report["progress"].as_f64().unwrap());
        let steps: Vec<_> = steps.collect();
        assert!(steps.is_sorted());
        assert_eq!((steps[99], steps[steps.len() - 1]), (100.0, 5000.0));
        let spaced = events.one("tool_result")["duration_ms"].as_u64().unwrap() as usize / 250;
        assert!(steps.len() <= 100 + spaced + 2, "{steps:?}");
    })
    .await;
}

#[tokio::test]
async fn the_callers_trace_reaches_mcp_and_http_tools() {
    let fake = Fake::new(&["work"]).await;
    let config = fake.config(Transport::Stdio, "[tools.look]").replace("[\"fake\"]", "[\"fake\", \"look\"]");
    scenario(&config, async |app| {
        let trace = "00-0123456789abcdef0123456789abcdef-";
        app.provider.push(Chat::new().call("fake__work", says("hi")).call("look", json!({})));
        app.with_header("traceparent", &format!("{trace}0123456789abcdef-01"))
            .run(json!({"input": "Go"}))
            .await;
        assert_contains(text(&fake.message("tools/call", 0).await["params"]["_meta"]["traceparent"]), trace);
        assert_contains(app.tools.request(0).await.header("traceparent").unwrap(), trace);
    })
    .await;
}

#[tokio::test]
async fn errors_are_results_and_show_no_credential() {
    let fake = Fake::new(&["work"]).await;
    let headers = "headers = { Authorization = \"Bearer the-key-in-a-header\" }";
    scenario(&fake.config(Transport::Http, headers), async |app| {
        let mut refusal = says("the-key-in-a-header may not write");
        refusal["result"]["isError"] = true.into();
        assert_error(&outcome_of(app, "fake__work", refusal).await, "failed", "[secret] may not write");
        let protocol = json!({"error": {"code": -32602, "message": "bad parameters"}});
        assert_error(&outcome_of(app, "fake__work", protocol).await, "failed", "bad parameters");
        let without_id =
            json!({"jsonrpc": "2.0", "id": null, "error": {"code": -32603, "message": "it broke"}});
        fake.http.respond(move |_| Reply::json(500, without_id.clone()));
        assert_error(&outcome_of(app, "fake__work", says("hi")).await, "failed", "it broke");
        for request in fake.http.requests() {
            assert_eq!(request.header("authorization"), Some("Bearer the-key-in-a-header"));
        }
    })
    .await;
}

#[tokio::test]
async fn a_cancel_and_a_timeout_are_passed_on() {
    for transport in TRANSPORTS {
        for (setting, code) in [("", "cancelled"), ("timeout_secs = 1", "timeout")] {
            let fake = Fake::new(&["work"]).await;
            scenario(&fake.config(transport, setting), async |app| {
                app.provider.push(Chat::new().call("fake__work", json!({})));
                let mut stream = app.start(json!({"input": "Go"})).await;
                let call = fake.message("tools/call", 0).await;
                if code == "cancelled" {
                    app.cancel(&stream.run_id()).await;
                }
                assert_eq!(stream.until("tool_error").await["code"], code);
                assert_eq!(
                    fake.message("notifications/cancelled", 0).await["params"]["requestId"],
                    call["id"]
                );
            })
            .await;
        }
    }
}

#[tokio::test]
async fn every_kind_of_content_reaches_the_model_or_is_named() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Stdio, "[limits]\ntool_result_bytes = 1000"), async |app| {
        let words = |text: &str| json!({"type": "text", "text": text});
        let image =
            |media_type: &str, data: &str| json!({"type": "image", "mimeType": media_type, "data": data});
        let file = json!({"type": "resource", "resource": {"uri": "file:///a", "text": "A"}});
        let link = json!({"type": "resource_link", "uri": "file:///b", "name": "b"});
        let cases = [
            (json!([words("one"), words("two")]), json!(null), "one\ntwo"),
            (json!([]), json!({"n": 1}), r#"{"n":1}"#),
            (json!([words("Found one")]), json!({"n": 1}), "Found one\n{\"n\":1}"),
            (json!([words(r#"{ "n": 1 }"#)]), json!({"n": 1}), r#"{ "n": 1 }"#),
            (json!([words("once")]), json!({"result": "once"}), "once"),
            (json!([words("1"), words("2.5")]), json!({"result": [1.0, 2.5]}), "1\n2.5"),
            (
                json!([words("1"), words("3")]),
                json!({"result": [[1], null, 3]}),
                r#"{"result":[[1],null,3]}"#,
            ),
            (json!([file, link]), json!(null), "[resource file:///a]\nA\n[resource b: file:///b]"),
        ];
        for (content, structured, expected) in cases {
            let script = json!({"result": {"content": content, "structuredContent": structured}});
            assert_eq!(outcome_of(app, "fake__work", script).await["result"], expected);
        }

        let unfit = [
            (words(&"x".repeat(1001)), "[cut: "),
            (image("image/png", &"AAAA".repeat(251)), "does not fit in tool_result_bytes"),
            (image("image/png", "not base64"), "not valid base64"),
            (image("image/svg+xml", PIXEL), "[left out: image/svg+xml"),
        ];
        for (block, note) in unfit {
            let outcome = outcome_of(app, "fake__work", json!({"result": {"content": [block]}})).await;
            assert_contains(text(&outcome["result"]), note);
        }

        outcome_of(app, "fake__work", json!({"result": {"content": [image("image/gif", PIXEL)]}})).await;
        let sent = app.provider.requests().pop().unwrap().last_message().to_string();
        assert_contains(sent, &format!("data:image/gif;base64,{PIXEL}"));
    })
    .await;
}

#[tokio::test]
async fn after_a_crash_only_an_idempotent_call_is_made_again() {
    let fake = Fake::new(&["read", "write"]).await;
    let more = "idempotent = [\"read\"]\n[server]\nlease_secs = 3";
    scenario(&fake.config(Transport::Stdio, more), async |app| {
        app.provider.push(Chat::new().call("fake__read", json!({})).call("fake__write", json!({})));
        let run = app.start(json!({"input": "Go"})).await.run_id();
        fake.message("tools/call", 1).await;
        let other = app.add_node().await;
        app.kill().await;

        let lost = other.follow(&run).await.until("tool_error").await;
        assert_eq!((text(&lost["tool_name"]), text(&lost["code"])), ("fake__write", "outcome_unknown"));
        assert_eq!(fake.message("tools/call", 2).await["params"]["name"], "read");
        other.cancel(&run).await;
        assert_eq!(fake.received("tools/call").len(), 3);
    })
    .await;
}

#[tokio::test]
async fn half_a_surrogate_pair_becomes_the_replacement_character() {
    for (transport, plain_json) in
        [(Transport::Stdio, false), (Transport::Http, false), (Transport::Http, true)]
    {
        let fake = Fake::new(&["work"]).await;
        fake.state.lock().plain_json = plain_json;
        fake.state.lock().tools[0]["description"] = "Cut HALF".into();
        scenario(&fake.config(transport, ""), async |app| {
            assert_eq!(outcome_of(app, "fake__work", says("😀 HALF!")).await["result"], "😀 \u{fffd}!");
            let offered = &app.provider.request(0).await.json["tools"][0]["function"];
            assert_eq!(offered["description"], "Cut \u{fffd}");
            let error = json!({"error": {"code": -32602, "message": "no HALF"}});
            assert_error(&outcome_of(app, "fake__work", error).await, "failed", "no \u{fffd}");
        })
        .await;
    }
}

#[tokio::test]
async fn a_remote_answer_may_come_in_any_pieces_but_not_without_end() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Http, ""), async |app| {
        outcome_of(app, "fake__work", says("hi")).await;
        fake.http.respond(|request| match request.json["params"]["arguments"]["endless"].as_bool() {
            Some(true) => Reply::sse().bytes("data: ").bytes("x".repeat(17 << 20)).gate(&Gate::new()),
            _ => {
                let head = format!(r#"{{"jsonrpc": "2.0", "id": {},"#, request.json["id"]);
                let tail = r#""result": {"content": [{"type": "text", "text": "Tromsø"}]}}"#;
                let stream =
                    format!(": hello\r\rid: 1\ndata:\n\nevent: message\r\ndata:{head}\r\ndata: {tail}\n\n");
                Reply::sse().bytes(stream).split_every(1)
            }
        });
        assert_eq!(outcome_of(app, "fake__work", json!({})).await["result"], "Tromsø");
        assert_error(&outcome_of(app, "fake__work", json!({"endless": true})).await, "failed", "longer than");
    })
    .await;
}
