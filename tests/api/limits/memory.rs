//! `memory_bytes`.

use super::*;
use crate::files::upload;

/// Large runs get 12 MiB of this, which is room for two that each hold a [`LARGE`] text.
pub const CONFIG: &str = "[limits]\nmemory_bytes = 16777216";
const LARGE: usize = 1_500_000;
const KEY: &str = "a-key-0123456789abcdef";

pub async fn metric(node: &Client, name: &str) -> usize {
    let metrics = node.get("/metrics").await.text();
    metrics.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
}

pub async fn until_nothing_is_held(node: &Client) {
    eventually("the memory to be free", async || metric(node, "runwire_memory_held_bytes").await == 0).await;
}

async fn until_awaiting_memory(app: &App, claimed: usize, as_rows: usize) {
    let count = async |state| {
        let waiting = format!("state = '{state}' AND status = 'queued' AND memory_needed IS NOT NULL");
        app.db.count(&format!("runwire.queue WHERE {waiting}")).await
    };
    let have_settled = async || (count("claimed").await, count("ready").await) == (claimed, as_rows);
    eventually("the runs to wait", have_settled).await;
}

/// Starts a run on a new thread whose history is large.
async fn start_large(client: &Client, input: &str) -> String {
    let messages =
        json!([{"role": "user", "content": "a".repeat(LARGE)}, {"role": "assistant", "content": "Read"}]);
    let thread = id(&client.post("/v1/threads", json!({"messages": messages})).await.expect(201));
    let body = json!({"input": input, "background": true});
    id(&client.post(format!("/v1/threads/{thread}/runs"), body).await.expect(202))
}

/// Takes the room for large runs with two of them, which end once the gate opens.
pub async fn fill_the_node(app: &App) -> Gate {
    let gate = Gate::new();
    for count in 1..=2 {
        app.provider.push(Chat::new().gate(&gate).text("Done"));
        start_large(app, "First").await;
        gate.reached_by(count).await;
    }
    gate
}

/// The model holds its answer to every input but `Small`.
fn hold_large_runs(app: &App) -> Gate {
    let gate = Gate::new();
    let held = gate.holding(Chat::new().text("Done"));
    app.provider.respond(move |request| match request.last_message()["content"] == "Small" {
        true => Chat::new().text("Done").into(),
        false => held(request),
    });
    gate
}

#[tokio::test]
async fn runs_on_one_file_wait_as_rows_while_a_small_one_passes() {
    scenario(CONFIG, async |app| {
        let gate = hold_large_runs(app);
        let content = "a".repeat(LARGE / 4 * 3);
        let file = id(&upload(app, "a.txt", "text/plain", content.as_bytes()).await.expect(201));
        let body = json!({"input": [{"type": "file", "file_id": file}], "background": true});
        let runs = together((0..6).map(|_| app.post("/v1/runs", body.clone()))).await;
        gate.reached_by(2).await;
        eventually("rows", async || app.db.count("runwire.queue WHERE state = 'ready'").await >= 2).await;

        assert_eq!(app.run(json!({"input": "Small"})).await["status"], "completed");
        assert!(metric(app, "runwire_memory_held_bytes").await <= 12 << 20);
        gate.open();
        for run in runs {
            assert_eq!(app.wait(&id(&run.expect(202))).await["status"], "completed");
        }
        let whole = app.provider.requests().into_iter().filter(|request| request.body.len() > content.len());
        assert_eq!(whole.count(), 6);
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn another_owners_large_run_takes_the_next_turn() {
    let checks = async |app: &App| {
        let [busy, other] =
            ["busy", "other"].map(|name| app.with_key(KEY).with_header("runwire-owner", name));
        let gates = [Gate::new(), Gate::new()];
        for gate in &gates {
            app.provider.push(Chat::new().gate(gate).text("Done"));
            start_large(&busy, "First").await;
            gate.reached().await;
        }
        for _ in 0..3 {
            start_large(&busy, "Backlog").await;
        }
        until_awaiting_memory(app, 1, 2).await;
        start_large(&other, "Other").await;
        until_awaiting_memory(app, 1, 3).await;

        // With room for one at a time, they reach the model in the order of their turns.
        gates[0].open();
        app.provider.request(5).await;
        let inputs =
            app.provider.requests().into_iter().map(|request| request.last_message()["content"].clone());
        assert_eq!(inputs.skip(2).collect::<Value>(), json!(["Backlog", "Other", "Backlog", "Backlog"]));
        gates[1].open();
    };
    Setup::new(CONFIG).env("RUNWIRE_API_KEY", KEY).run(checks).await;
}

#[tokio::test]
async fn a_run_that_awaits_memory_can_be_cancelled_or_go_to_another_node() {
    scenario(CONFIG, async |app| {
        let gate = hold_large_runs(app);
        for count in 1..=2 {
            start_large(app, "First").await;
            gate.reached_by(count).await;
        }
        let on_the_node = start_large(app, "Third").await;
        until_awaiting_memory(app, 1, 0).await;
        let in_the_queue = start_large(app, "Fourth").await;
        until_awaiting_memory(app, 1, 1).await;
        for run in [in_the_queue, on_the_node] {
            assert_eq!(app.cancel(&run).await["status"], "cancelled");
        }

        start_large(app, "Fifth").await;
        until_awaiting_memory(app, 1, 0).await;
        let moved = start_large(app, "Small").await;
        until_awaiting_memory(app, 1, 1).await;
        assert_eq!(app.add_node().await.wait(&moved).await["status"], "completed");
        gate.open();
    })
    .await;
}

#[tokio::test]
async fn a_run_that_outgrows_the_room_waits_and_goes_on_without_calling_again() {
    scenario(&format!("{CONFIG}\n[agents.default]\ntools = ['look']\n[tools.look]"), async |app| {
        let gate = fill_the_node(app).await;
        app.provider.push((0..3).fold(Chat::new(), |answer, _| answer.call("look", json!({}))));
        app.tools.respond(|_| Reply::text("a".repeat(LARGE / 2)));
        let mut stream = app.start(json!({"input": "Look"})).await;
        eventually("the wait", async || metric(app, "runwire_memory_waits_total").await == 1).await;
        assert_eq!(app.provider.requests().len(), 3);

        gate.open();
        let events = stream.finish().await;
        assert_eq!(events.one("execution_resumed")["reason"], "handover");
        assert_eq!(events.one("execution_complete")["status"], "completed");
        assert_eq!((events.of("tool_result").len(), app.tools.requests().len()), (3, 3));
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn an_input_that_can_never_fit_is_refused() {
    scenario(CONFIG, async |app| {
        let content = "a".repeat(2 * LARGE);
        let file = id(&upload(app, "a.txt", "text/plain", content.as_bytes()).await.expect(201));
        let third =
            id(&upload(app, "b.txt", "text/plain", &content.as_bytes()[..1_000_000]).await.expect(201));
        let third = json!({"type": "file", "file_id": third});
        for input in
            [json!(content), json!([{"type": "file", "file_id": file}]), json!([third, third, third])]
        {
            let refusal = app.post("/v1/runs", json!({"input": input})).await;
            assert_contains(refusal.error(413, "body_too_large"), "memory_bytes (16777216)");
        }
        for settings in [
            json!({"input": "Hi", "client_tools": [{"name": "ask", "description": content}]}),
            json!({"input": "Hi", "response_schema": {"type": "object", "description": content}}),
            json!({"input": "Hi", "client_tools": [{"name": "ask", "parameters": {"type": "object", "examples": vec![0; 50_000]}}]}),
        ] {
            assert_contains(app.post("/v1/runs", settings).await.error(413, "body_too_large"), "memory_bytes");
        }
        assert_eq!(app.db.count("runwire.threads").await, 0);
    })
    .await;
}

#[tokio::test]
async fn a_thread_that_can_never_fit_fails_its_run_and_stays_whole() {
    scenario(CONFIG, async |app| {
        let message = json!({"role": "user", "content": "a".repeat(LARGE)});
        let thread = id(&app.post("/v1/threads", json!({"messages": [message, message]})).await.expect(201));
        let run = app.run_on(&thread, json!({"input": "Hi"})).await;
        assert_eq!(run["error"]["error_type"], "context_length");
        assert_contains(text(&run["error"]["message"]), "memory_bytes (16777216)");
        assert_eq!(app.provider.requests().len(), 0);
        assert_eq!(pluck(&app.messages(&thread).await, "block_id"), json!(["m1", "m2", "m3"]));
    })
    .await;
}

#[tokio::test]
async fn a_run_with_the_largest_input_goes_on_after_a_pause() {
    scenario(
        &format!("{CONFIG}\n[agents.default]\ntools = ['pay']\n[tools.pay]\napproval = true"),
        async |app| {
            app.provider.push(Chat::new().call("pay", json!({})));
            let paused = app.run(json!({"input": "a".repeat(1_300_000)})).await;
            crate::actions::approve(app, &paused).await;
            assert_eq!(app.events(&id(&paused)).await.one("execution_complete")["status"], "completed");
        },
    )
    .await;
}

#[tokio::test]
async fn the_default_is_half_of_an_rlimit_or_a_quarter_of_a_small_one() {
    scenario("", async |app| {
        for (ulimit, budget) in [("-d 1048576", 512 << 20), ("-d 524288", 128 << 20)] {
            let node = app.add_node_with(|launch| launch.ulimit(ulimit)).await;
            assert_eq!(metric(&node, "runwire_memory_limit_bytes").await, budget);
        }
    })
    .await;
}

#[tokio::test]
async fn a_response_that_is_not_read_counts_against_its_owner_until_its_timeout() {
    let checks = async |app: &App| {
        let admin = app.with_key(KEY);
        let page_of = async |owner: &Client, bytes: usize| {
            let messages = json!([{"role": "user", "content": "a".repeat(bytes)}]);
            let thread = id(&owner.post("/v1/threads", json!({"messages": messages})).await.expect(201));
            format!("/v1/threads/{thread}/messages")
        };
        let other = admin.with_header("runwire-owner", "other");
        let others_page = page_of(&other, 100_000).await;
        let small_page = page_of(&admin, 100_000).await;
        // It is larger than a socket's buffers, since a message shows its text twice.
        let page = page_of(&admin, 8_000_000).await;
        let impatient = app
            .add_node_with(|launch| launch.config(app.config("[server]\nrequest_timeout_secs = 0.5")))
            .await;

        let request =
            format!("GET {page} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {KEY}\r\n\r\n");
        let mut stalled = [begin(app, &request).await, begin(&impatient, &request).await];
        for socket in &mut stalled {
            socket.read_u8().await.unwrap();
        }
        assert_contains(admin.get(&small_page).await.error(503, "unavailable"), "memory_bytes");
        other.get(others_page).await.expect(200);
        let large = json!({"messages": [{"role": "user", "content": "a".repeat(100_000)}]});
        let waiting = tokio::spawn(admin.post("/v1/threads", large.clone()).try_send());
        other.post("/v1/threads", large).await.expect(201);

        until_nothing_is_held(&impatient.with_key(KEY)).await;
        assert!(!waiting.is_finished(), "a large body waits until its owner's responses have been read");
        drop(stalled);
        waiting.await.unwrap().unwrap().expect(201);
        until_nothing_is_held(&admin).await;
        admin.get(small_page).await.expect(200);
    };
    let config = "[server]\nrequest_timeout_secs = 600\n[limits]\nmemory_bytes = 67108864";
    Setup::new(config).env("RUNWIRE_API_KEY", KEY).run(checks).await;
}

#[tokio::test]
async fn streams_that_are_not_read_hold_only_their_owners_part_until_their_timeout() {
    let checks = async |app: &App| {
        let admin = app.with_key(KEY);
        let thread_of = async |owner: &Client, bytes: usize| {
            let thread = owner.thread().await;
            let message = json!({"role": "user", "content": "a".repeat(bytes)});
            owner.post(format!("/v1/threads/{thread}/messages"), message).await.expect(201);
            format!("/v1/threads/{thread}/events")
        };
        let other = admin.with_header("runwire-owner", "other");
        let others_stream = thread_of(&other, 100_000).await;
        // Its event shows the text twice, and so is larger than a socket's buffers and than half of an owner's part.
        let path = thread_of(&admin, 6_000_000).await;
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {KEY}\r\n\r\n");
        let is_held =
            async |node: &Client| metric(&node.with_key(KEY), "runwire_memory_held_bytes").await > 12_000_000;

        let stalled = together((0..8).map(|_| begin(app, &request))).await;
        eventually("a stream to hold its event", async || is_held(app).await).await;
        other.get(others_stream).stream().await.until("message_created").await;
        assert!(metric(&admin, "runwire_memory_held_bytes").await < 16 << 20);
        let mut waiting = admin.get(&path).stream().await;
        drop(stalled);
        waiting.until("message_created").await;

        let impatient =
            app.add_node_with(|launch| launch.config(app.config("[server]\nrequest_timeout_secs = 2"))).await;
        let _stalled = begin(&impatient, &request).await;
        eventually("the stream to hold its event", async || is_held(&impatient).await).await;
        until_nothing_is_held(&impatient.with_key(KEY)).await;
    };
    let config = "[server]\nrequest_timeout_secs = 600\n[limits]\nmemory_bytes = 67108864";
    Setup::new(config).env("RUNWIRE_API_KEY", KEY).run(checks).await;
}
