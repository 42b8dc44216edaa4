//! How much one answer, or one task, can set off.

use crate::support::*;

const TOOL: &str = "[agents.default]\ntools = ['look']\n[tools.look]";

fn calls(name: &str, count: usize) -> Chat {
    (0..count).fold(Chat::new(), |chat, _| chat.call(name, json!({"input": "Go on"})))
}

fn results_in(request: &Request) -> Vec<&str> {
    let results = request.messages().iter().filter(|message| message["role"] == "tool");
    results.map(|message| text(&message["content"])).collect()
}

#[tokio::test]
async fn past_calls_at_once_a_call_waits_and_outlasts_a_crash_unmade() {
    scenario(&format!("[server]\nlease_secs = 1\n[limits]\ncalls_at_once = 2\n{TOOL}"), async |app| {
        let gate = Gate::new();
        app.provider.push(calls("look", 5));
        (0..2).for_each(|_| app.tools.push(Reply::text("lost").after(&gate)));
        app.tools.respond(|_| Reply::text("seen"));
        let run = app.start(json!({"input": "Hi"})).await.run_id();
        gate.reached_by(2).await;
        app.restart().await;

        let events = app.follow(&run).await.finish().await;
        assert_eq!(pluck(events.of("tool_error"), "code"), json!(["outcome_unknown", "outcome_unknown"]));
        assert_eq!(pluck(events.of("tool_result"), "result"), json!(["seen", "seen", "seen"]));
        assert_eq!(app.tools.requests().len(), 5);
    })
    .await;
}

#[tokio::test]
async fn past_iteration_result_bytes_the_model_is_told_and_the_next_iteration_has_room() {
    let tools = TOOL.replace("'look'", "'look', 'pay'") + "\n[tools.pay]\napproval = true";
    scenario(&format!("[limits]\ncalls_at_once = 1\niteration_result_bytes = 5000\n{tools}"), async |app| {
        let whole = "x".repeat(3000);
        app.provider.push(calls("look", 3).call("pay", json!({})));
        app.provider.push(calls("look", 1));
        app.tools.respond(|_| Reply::text("x".repeat(3000)));
        assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");

        let request = app.provider.request(2).await;
        let [first, second, third, fourth, next] = results_in(&request)[..] else { panic!("{request:?}") };
        assert_eq!([first, next], [&whole; 2]);
        assert!(second.len() < whole.len());
        assert_contains(
            second,
            "x\n[cut: the results of these calls are longer than iteration_result_bytes, 5000",
        );
        for refused in [third, fourth] {
            assert_contains(refused, "Error: this call was not run");
        }
        assert_eq!(app.tools.requests().len(), 3);
    })
    .await;
}

#[tokio::test]
async fn a_tree_on_two_nodes_stops_at_runs_per_tree_and_completes() {
    let config = "[limits]\nruns_per_tree = 10\nactive_runs = 2\n[agents.default]\nsubagents = ['default']\ntitle_model = 'mock/namer'";
    scenario(config, async |app| {
        app.add_node().await;
        app.provider.respond(|request| {
            let may_delegate = request.json["tools"].is_array() && request.last_message()["role"] == "user";
            if may_delegate { calls("default", 3) } else { Chat::new().text("Done") }
        });
        let events = app.start(json!({"input": "Hi"})).await.finish().await;
        assert_eq!(events.one("execution_complete")["status"], "completed");

        assert_eq!(app.db.count("runwire.runs WHERE parent_call_id IS DISTINCT FROM '#title'").await, 10);
        let requests = app.provider.requests();
        let told =
            requests.iter().flat_map(results_in).filter(|result| result.contains("runs_per_tree (10)"));
        assert!(told.count() > 0);
    })
    .await;
}

#[tokio::test]
async fn one_cancel_reaches_a_whole_tree_without_any_of_its_runs_acting() {
    let config = "[agents.default]\nsubagents = ['lead']\n[agents.lead]\nsubagents = ['hand']\n[agents.hand]";
    scenario(config, async |app| {
        let gate = Gate::new();
        let held = gate.holding(Chat::new().text("Late"));
        app.provider.respond(move |request| match request.json["tools"][0]["function"]["name"].as_str() {
            Some(subagent) => calls(subagent, 3).into(),
            None => held(request),
        });
        let root = app.start(json!({"input": "Hi"})).await.run_id();
        gate.reached_by(9).await;
        let waiting = async || app.db.count("runwire.queue WHERE state = 'waiting'").await == 4;
        eventually("the parents to wait", waiting).await;

        // A run that waits must read its log before it can pass a cancel on.
        let log = app.db.lock("live_events").await;
        let all_are_asked = async {
            let asked = async || app.db.count("runwire.queue WHERE cancel_requested").await == 13;
            eventually("the cancel to reach every run", asked).await;
            drop(log);
        };
        tokio::join!(app.cancel(&root), all_are_asked);
        let ended = async || app.db.count("runwire.runs WHERE final_status = 'cancelled'").await == 13;
        eventually("every run to end", ended).await;
        assert_eq!(app.provider.requests().len(), 13);
    })
    .await;
}
