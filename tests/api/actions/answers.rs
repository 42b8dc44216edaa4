//! Pauses that are answered.

use futures_util::future::join_all;

use super::*;
use crate::tools::{assert_error, offered};

#[tokio::test]
async fn free_calls_run_first_and_the_stream_stays_open_through_the_pause() {
    scenario(CONFIG, async |app| {
        app.provider.push(pay(5).call("look", json!({})));
        let mut stream = app.start(json!({"input": "Go"})).await;
        let pending = stream.until("execution_paused").await["pending_actions"].clone();
        assert_eq!(stream.events().one("tool_result")["tool_name"], "look");
        assert!(app.tools.requests_to("/pay").is_empty());
        assert_eq!(pluck(pending.as_array().unwrap(), "type"), json!(["approval"]));
        assert_eq!(
            (&pending[0]["tool_name"], &pending[0]["arguments"]),
            (&json!("pay"), &json!({"euros": 5}))
        );
        let run = app.get_run(&stream.run_id()).await;
        assert_eq!((&run["status"], &run["pending_actions"]), (&json!("paused"), &pending));

        approve(app, &run).await.expect(200);
        let events = stream.finish().await;
        let resumed = events.one("execution_resumed");
        assert_eq!(resumed["reason"], "action");
        assert_eq!(
            resumed["actions"],
            json!([{"tool_call_id": pending[0]["tool_call_id"], "approved": true}])
        );
        assert_eq!(pluck(events.of("tool_result"), "tool_name"), json!(["look", "pay"]));
        assert_eq!(pluck(events.of("iteration_start"), "iteration_number"), json!([0, 1]));
        assert_eq!(app.provider.request(1).await.messages()[2]["tool_call_id"], pending[0]["tool_call_id"]);
    })
    .await;
}

#[tokio::test]
async fn one_of_two_parallel_calls_is_denied_and_the_run_goes_on() {
    scenario(CONFIG, async |app| {
        let run = paused(app, pay(5).call("pay", json!({"euros": 5000}))).await;
        let actions = json!([{"approved": true}, {"approved": false, "reason": "Too much"}]);
        answer(app, &run, actions).await.expect(200);

        let events = app.events(&id(&run)).await;
        assert_error(events.one("tool_error"), "denied", "Too much");
        assert_eq!(events.one("execution_complete")["status"], "completed");
        assert_eq!(
            app.tools.requests().iter().map(|call| &call.json).collect::<Vec<_>>(),
            [&json!({"euros": 5})]
        );
        let told = app.provider.request(1).await;
        assert_eq!(told.messages()[2]["content"], "ok");
        assert_contains(text(&told.messages()[3]["content"]), "Too much");
    })
    .await;
}

#[tokio::test]
async fn edited_arguments_are_validated_and_then_used() {
    scenario(CONFIG, async |app| {
        let run = paused(app, pay(5000)).await;
        let edit =
            |euros: Value| answer(app, &run, json!([{"approved": true, "arguments": {"euros": euros}}]));
        assert_contains(edit(json!("five")).await.error(400, "invalid_request"), "/euros");
        assert_eq!(app.get_run(&id(&run)).await["status"], "paused");

        edit(json!(5)).await.expect(200);
        assert_eq!(app.tools.request(0).await.json, json!({"euros": 5}));
        // The model must not go on believing that 5000 were paid.
        assert_contains(text(&app.provider.request(1).await.last_message()["content"]), r#"{"euros":5}"#);
    })
    .await;
}

#[tokio::test]
async fn an_answer_that_does_not_fit_the_pause_is_refused_and_changes_nothing() {
    scenario(CONFIG, async |app| {
        let run = paused(app, pay(5).call("ask", json!({}))).await;
        let misfits = [
            json!([]),
            json!([{"approved": true}]),
            json!([{"result": 1}, {"result": 1}]),
            json!([{"approved": true}, {"approved": true}]),
            json!([{"approved": true}, {}]),
            json!([{"approved": true}, {"result": 1, "error": "and an error"}]),
            json!([{"approved": false, "arguments": {"euros": 1}}, {"result": 1}]),
        ];
        for actions in misfits {
            answer(app, &run, actions).await.error(400, "invalid_request");
        }
        let [pay, ask] = [0, 1].map(|index| &run["pending_actions"][index]["tool_call_id"]);
        for extra in [pay, &json!("unknown")] {
            let actions = json!([
                {"tool_call_id": pay, "approved": true},
                {"tool_call_id": ask, "result": 1},
                {"tool_call_id": extra, "approved": false},
            ]);
            let refusal =
                app.post(format!("/v1/runs/{}/actions", id(&run)), json!({"actions": actions})).await;
            assert_contains(refusal.error(400, "invalid_request"), text(extra));
        }
        assert_eq!(app.get_run(&id(&run)).await, run);
    })
    .await;
}

#[tokio::test]
async fn a_call_with_invalid_arguments_asks_nobody() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("pay", json!({"euros": "many"})));
        let events = app.start(json!({"input": "Go"})).await.finish().await;
        assert_eq!(events.one("tool_error")["code"], "invalid_arguments");
        assert!(events.of("execution_paused").is_empty());
    })
    .await;
}

#[tokio::test]
async fn client_tools_take_any_json_or_an_error_within_the_limit() {
    scenario(&format!("{CONFIG}\n[limits]\ntool_result_bytes = 100"), async |app| {
        let calls = ["ask", "locate", "locate", "ask", "ask"];
        app.provider.push(calls.iter().fold(Chat::new(), |chat, name| chat.call(name, json!({}))));
        let run = app.run(json!({"input": "Go", "client_tools": [{"name": "locate"}]})).await;
        assert_eq!(offered(&app.provider.request(0).await), ["look", "pay", "ask", "locate"]);
        assert_eq!(pluck(run["pending_actions"].as_array().unwrap(), "type"), json!(["client_tool"; 5].to_vec()));

        let long = "x".repeat(101);
        let actions =
            json!([{"result": "a\0b"}, {"result": {"lat": 1}}, {"result": null}, {"error": "No GPS"}, {"result": long}]);
        answer(&*app.add_node().await, &run, actions).await.expect(200);
        assert_error(app.events(&id(&run)).await.one("tool_error"), "failed", "No GPS");
        let told = app.provider.request(1).await;
        assert_eq!(pluck(&told.messages()[2..5], "content"), json!(["a\0b", r#"{"lat":1}"#, "null"]));
        assert_contains(text(&told.last_message()["content"]), "[cut: ");

        let twin = app.post("/v1/runs", json!({"input": "Go", "client_tools": [{"name": "pay"}]})).await;
        assert_contains(twin.error(400, "invalid_request"), "pay");
    })
    .await;
}

#[tokio::test]
async fn of_answers_that_race_over_two_nodes_one_wins() {
    scenario(CONFIG, async |app| {
        let nodes = [app.node.clone(), app.add_node().await];
        let run = paused(app, pay(0)).await;
        let edit =
            |n: usize| answer(&nodes[n % 2], &run, json!([{"approved": true, "arguments": {"euros": n}}]));
        let answers = join_all((0..10).map(|n| edit(n).into_future())).await;

        let winner = answers.iter().position(|response| response.status == 200).expect("a winner");
        assert_eq!(answers.iter().filter(|response| response.status == 409).count(), 9);
        app.events(&id(&run)).await.one("execution_resumed");
        assert_eq!(app.tools.requests().len(), 1);
        assert_eq!(app.tools.request(0).await.json, json!({"euros": winner}));
    })
    .await;
}

#[tokio::test]
async fn a_pause_holds_no_capacity_and_outlives_its_node() {
    scenario(&format!("{CONFIG}\n[limits]\nactive_runs = 1"), async |app| {
        let run = paused(app, pay(5)).await;
        assert_eq!(app.run(json!({"input": "Meanwhile"})).await["status"], "completed");
        app.kill().await;

        let other = app.add_node().await;
        assert_eq!(other.list("/v1/runs?status=paused").await, std::slice::from_ref(&run));
        approve(&other, &run).await.expect(200);
        let events = other.events(&id(&run)).await;
        assert_eq!(events.one("execution_resumed")["reason"], "action");
        assert_eq!(events.one("tool_result")["tool_name"], "pay");
    })
    .await;
}

#[tokio::test]
async fn an_approval_and_its_edit_outlive_a_crash_and_cover_one_call_only() {
    let config = CONFIG.replace("approval = true", "approval = true\nidempotent = true");
    scenario(&format!("{config}\n[server]\nlease_secs = 3"), async |app| {
        let run = paused(app, pay(5000)).await;
        app.tools.push(Reply::text("lost").after(&Gate::new()));
        answer(app, &run, json!([{"approved": true, "arguments": {"euros": 5}}])).await.expect(200);
        let first = app.tools.request(0).await;
        app.provider.push(pay(6));
        app.restart().await;

        let second = app.tools.request(1).await;
        assert_eq!(
            (&second.json, second.header("idempotency-key")),
            (&first.json, first.header("idempotency-key"))
        );
        assert_eq!(app.wait(&id(&run)).await["pending_actions"][0]["arguments"], json!({"euros": 6}));
        // A repeat of the first answer is late, and must not approve the second call.
        assert_eq!(approve(app, &run).await.status, 409);
    })
    .await;
}
