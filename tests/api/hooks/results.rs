//! The point `tool_result`, for each way in which a result comes.

use super::*;
use crate::{deferred, tools::assert_error, workspace};

const RESULT: &str = r#"["tool_result"]"#;
const BLOCKED: &str = "the hook `guard` has blocked the result of this call, which was made: not here";

#[tokio::test]
async fn a_tools_result_or_error_is_replaced_or_blocked() {
    guarded(&config("tools = ['look']\n[tools.look]", RESULT), async |app| {
        let outcome = async |reply: Reply| {
            app.tools.push(reply);
            crate::tools::outcome_of(app, "look", json!({})).await
        };
        assert_eq!(outcome(Reply::text(format!("Card {CARD}"))).await["result"], "Card [card]");
        assert_error(&outcome(Reply::status(500).bytes(CARD)).await, "failed", ": [card]");
        assert_error(&outcome(Reply::text(FORBIDDEN)).await, "blocked", BLOCKED);
        assert_eq!(pluck(&asked(app), "is_error"), json!([false, true, false]));
        assert_eq!(asked(app)[0]["tool"], "look");
    })
    .await;
}

#[tokio::test]
async fn a_slow_verdict_keeps_no_other_result_waiting() {
    guarded(&config("tools = ['slow', 'quick']\n[tools.slow]\n[tools.quick]", RESULT), async |app| {
        let gate = Gate::new();
        app.tools.on("/quick", {
            let slow_is_held = gate.clone();
            move |_| Reply::text("ok").after(&slow_is_held)
        });
        let held = Gate::new();
        app.tools.on("/guard", {
            let held = held.clone();
            move |request| {
                if request.json["tool"] == "slow" { verdict(request).after(&held) } else { verdict(request) }
            }
        });
        app.provider.push(Chat::new().call("slow", json!({})).call("quick", json!({})));
        let mut stream = app.start(json!({"input": "Go"})).await;
        held.reached().await;
        gate.open();
        assert_eq!(stream.until("tool_result").await["tool_name"], "quick");
        held.open();
        assert_eq!(stream.until("tool_result").await["tool_name"], "slow");
    })
    .await;
}

#[tokio::test]
async fn a_clients_result_and_a_denials_reason_are_checked_before_they_are_stored() {
    guarded(
        &config("tools = ['erase']\n[tools.erase]\napproval = true", r#"["input", "tool_result"]"#),
        async |app| {
            let after = async |tool, action: Value| {
                app.provider.push(Chat::new().call(tool, json!({})));
                let run = app.run(json!({"input": "Go", "client_tools": [{"name": "scan"}]})).await;
                answer(app, &run, action).await;
                app.events(&id(&run)).await
            };
            let events = after("scan", json!({"result": {"number": CARD}})).await;
            assert_eq!(events.one("tool_result")["result"], r#"{"number":"[card]"}"#);
            assert_error(after("scan", json!({"error": CARD})).await.one("tool_error"), "failed", "[card]");
            assert_error(
                after("scan", json!({"result": FORBIDDEN})).await.one("tool_error"),
                "blocked",
                BLOCKED,
            );
            let events = after("erase", json!({"approved": false, "reason": CARD})).await;
            assert_error(events.one("tool_error"), "denied", "[card]");
        },
    )
    .await;
}

#[tokio::test]
async fn a_deferred_tools_posts_are_checked_before_they_are_stored() {
    let config = format!("{}{}always = true", deferred::config(""), guard(RESULT));
    guarded(&config, async |app| {
        let (mut stream, callback) = deferred::waiting(app, app, "export").await;
        deferred::post(app, &callback, json!({"progress": 1, "message": CARD})).await;
        assert_eq!(stream.until("tool_progress").await["message"], Value::Null);

        app.tools.on("/guard", |_| Reply::status(500));
        app.post(&callback, json!({"result": CARD})).await.error(503, "hook_failed");
        app.tools.on("/guard", verdict);
        assert_eq!(deferred::post(app, &callback, json!({"result": CARD})).await, "accepted");
        let events = stream.finish().await;
        assert_eq!(
            (&events.one("tool_result")["result"], verdicts(&events)),
            (&json!("[card]"), vec!["tool_result replace".into()])
        );
        assert_eq!(deferred::post(app, &callback, json!({"result": CARD})).await, "repeated");
        assert_eq!(asked(app).len(), 2);

        // Such a tool may also answer at once.
        app.tools.push(Reply::text(FORBIDDEN));
        assert_error(&crate::tools::outcome_of(app, "export", json!({})).await, "blocked", BLOCKED);
    })
    .await;
}

#[tokio::test]
async fn a_sub_agents_answer_is_checked_before_its_own_thread_has_it() {
    guarded(&config("subagents = ['helper']\n[agents.helper]", RESULT), async |app| {
        for (said, kind, told) in
            [(CARD, "tool_result", "[card]"), (FORBIDDEN, "tool_error", "content filter")]
        {
            app.provider.push(Chat::new().call("helper", json!({"input": "Look"})));
            app.provider.push(Chat::new().text(said));
            assert_contains(events_of(app, "Go").await.one(kind).to_string(), told);
        }
        assert_eq!(pluck(&asked(app), "tool"), json!(["helper", "helper", "helper", "helper"]));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs bubblewrap"]
async fn a_commands_output_does_not_stream_and_a_long_text_is_not_saved_unchecked() {
    let agent = "sandbox = true\ntools = ['export']\n[tools.export]\n[limits]\ntool_result_bytes = 2000";
    guarded(&config(agent, RESULT), async |app| {
        let thread = app.thread().await;
        let command = "printf 4111; printf '1%.0s' $(seq 12); echo; sleep 0.5";
        let told =
            workspace::outcomes(app, &thread, Chat::new().call("bash", json!({"command": command}))).await;
        assert_contains(&told[0], "[card]");

        app.tools.push(Reply::text(format!("{}{CARD}", "row\n".repeat(1000))));
        let told = workspace::outcomes(app, &thread, Chat::new().call("export", json!({}))).await;
        assert_contains(&told[0], "not saved");
        assert_eq!(workspace::paths(app, &thread).await, json!([]));

        let named =
            Reply::status(200).header("content-disposition", format!("attachment; filename={CARD}.pdf"));
        app.tools.push(named.header("content-type", "application/pdf").bytes(b"%PDF-1.7\n\0\xff"));
        let told = workspace::outcomes(app, &thread, Chat::new().call("export", json!({}))).await;
        assert_contains(&told[0], "result.pdf");
    })
    .await;
}

#[tokio::test]
async fn a_servers_question_is_checked_as_a_result_and_its_answer_as_input() {
    use crate::{actions::answer, mcp::questions};

    let fake = questions::modern().await;
    let server = format!("[mcp.fake]\nurl = \"{}\"", fake.http.url());
    let config = config(&format!("tools = [\"fake\"]\n{server}"), r#"["input", "tool_result"]"#);
    scenario(&config, async |app| {
        app.tools.on("/guard", verdict);
        let asks = |message: &str| {
            Chat::new().call("fake__work", questions::asks(json!({"a": questions::form(message)})))
        };
        app.provider.push(asks(&format!("Use {CARD}?")));
        let run = app.run(json!({"input": "Go"})).await;
        assert_eq!(run["pending_actions"][0]["message"], "Use [card]?");
        let city = |city: &str| json!([{"approved": true, "content": {"city": city}}]);
        answer(app, &run, city(FORBIDDEN)).await.error(400, "blocked");
        answer(app, &run, city(CARD)).await.expect(200);
        let call = fake.message("tools/call", 1).await;
        assert_eq!(call["params"]["inputResponses"]["a"]["content"]["city"], "[card]");
        app.wait(&id(&run)).await;

        let mut form = questions::form("Where?");
        form["params"]["requestedSchema"]["properties"]["city"]["title"] = FORBIDDEN.into();
        app.provider.push(Chat::new().call("fake__work", questions::asks(json!({"a": form}))));
        let events = app.start(json!({"input": "Go"})).await.finish().await;
        assert_eq!(events.one("tool_error")["code"], "blocked");
    })
    .await;
}
