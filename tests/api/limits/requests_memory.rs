//! What a small request can make a node hold: a whole chat, a transfer, or a large response to a change.

use super::{
    memory::{metric, until_nothing_is_held},
    *,
};
use crate::{
    files::upload,
    workspace::{noise, put},
};

/// An owner's transfers get 4 MiB of this, which is room for two.
const CONFIG: &str = "[server]\nrequest_timeout_secs = 600\n[limits]\nmemory_bytes = 16777216";
const HELD: &str = "runwire_memory_held_bytes";
const TRANSFER_BYTES: usize = 3 << 19;

#[tokio::test]
async fn a_chat_that_can_never_fit_is_refused_by_name_and_stays_readable_in_pages() {
    scenario(CONFIG, async |app| {
        let say = |id: &str| {
            let message = json!({"id": id, "role": "user", "parts": [{"type": "text", "text": "Hi"}]});
            app.post("/v1/agents/default/ai-sdk", json!({"id": "chat", "message": message}))
        };
        say("first").await.text();
        let thread = id(&app.list("/v1/threads").await[0]);
        let messages = format!("/v1/threads/{thread}/messages");
        let large = json!({"role": "user", "content": "a".repeat(1_000_000)});
        for _ in 0..3 {
            app.get("/v1/agents/default/ai-sdk/chat/messages").await.expect(200);
            app.post(&messages, large.clone()).await.expect(201);
        }

        for protocol in ["ai-sdk", "ag-ui"] {
            let history = app.get(format!("/v1/agents/default/{protocol}/chat/messages")).await;
            assert_contains(history.error(413, "body_too_large"), "memory_bytes (16777216)");
        }
        assert_contains(say("second").await.error(413, "body_too_large"), "memory_bytes");
        assert_eq!(app.list(&messages).await.len(), 5);
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn stalled_transfers_hold_their_owners_part_and_the_next_waits() {
    scenario(CONFIG, async |app| {
        // It is larger than a socket's buffers.
        let bytes = noise(16 << 20);
        let thread = app.thread().await;
        let file = id(&upload(app, "a.bin", "application/octet-stream", &bytes).await.expect(201));
        put(app, &thread, "a.bin", bytes).await.expect(200);
        let in_workspace = format!("/v1/threads/{thread}/workspace/a.bin");
        let multipart = "Content-Type: multipart/form-data; boundary=b";
        for (start, headers) in [
            (format!("GET /v1/files/{file}/content"), String::new()),
            (format!("GET {in_workspace}"), String::new()),
            (format!("PUT {in_workspace}"), "Content-Length: 9000000\r\n".into()),
            ("POST /v1/files".into(), format!("{multipart}\r\nContent-Length: 9000000\r\n")),
        ] {
            until_nothing_is_held(app).await;
            let request = format!("{start} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n");
            let stalled = together((0..4).map(|_| begin(app, &request))).await;
            eventually(&start, async || metric(app, HELD).await >= 2 * TRANSFER_BYTES).await;
            let waiting = tokio::spawn(put(app, &thread, "b.bin", noise(2 << 20)).try_send());

            put(app, &thread, "small.txt", "Hi").await.expect(200);
            assert_eq!(metric(app, HELD).await, 2 * TRANSFER_BYTES, "{start}");
            assert!(!waiting.is_finished(), "{start}");
            drop(stalled);
            waiting.await.unwrap().unwrap().expect(200);
        }
    })
    .await;
}

#[tokio::test]
async fn unread_responses_to_changes_overdraw_only_so_far() {
    scenario("[server]\nrequest_timeout_secs = 600\n[limits]\nmemory_bytes = 134217728", async |app| {
        // A run is shown with its input.
        let run = id(&app.run(json!({"input": "a".repeat(10_000_000)})).await);
        let request =
            format!("PATCH /v1/runs/{run} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{{}}");
        until_nothing_is_held(app).await;
        let mut stalled = Vec::new();
        for _ in 0..7 {
            let mut socket = begin(app, &request).await;
            let mut status = [0; 12];
            socket.read_exact(&mut status).await.unwrap();
            assert_eq!(&status, b"HTTP/1.1 200");
            stalled.push(socket);
        }

        let change = app.patch(format!("/v1/runs/{run}"), json!({"metadata": {"seen": "yes"}})).await;
        assert_contains(change.error(503, "unavailable"), "has taken effect");
        drop(stalled);
        until_nothing_is_held(app).await;
        assert_eq!(app.get_run(&run).await["metadata"]["seen"], "yes");
    })
    .await;
}

#[tokio::test]
async fn a_tools_long_text_counts_while_it_arrives() {
    scenario("[agents.default]\nworkspace = true\ntools = ['fetch']\n[tools.fetch]", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().call("fetch", json!({})));
        app.tools.push(Reply::text("word ".repeat(1_000_000)).gate(&gate).bytes("end"));
        let mut stream = app.start(json!({"input": "Fetch"})).await;
        eventually("the text to count", async || metric(app, HELD).await >= 15_000_000).await;
        gate.open();
        assert_eq!(stream.finish().await.of("tool_result").len(), 1);
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn a_json_rpc_id_that_every_event_would_repeat_is_short() {
    scenario("", async |app| {
        let long = "a".repeat(257);
        let call = |id: &str, token: &str| {
            json!({"jsonrpc": "2.0", "id": id, "method": "ListTasks", "params": {"_meta": {"progressToken": token}}})
        };
        let a2a = "/v1/agents/default/a2a";
        assert_eq!(app.post(a2a, call(&long[1..], "")).await.expect(200)["id"], long[1..]);
        for (path, body, status, field) in [
            (a2a, call(&long, ""), 200, "id"),
            ("/mcp", call(&long, ""), 400, "id"),
            ("/mcp", call("a", &long), 400, "progressToken"),
        ] {
            let error = app.post(path, body).await.expect(status)["error"].take();
            assert_contains(text(&error["message"]), &format!("{field}: must be a number, or a string of at most 256"));
        }
    })
    .await;
}

#[tokio::test]
async fn many_readers_of_a_large_run_each_get_it_or_a_503() {
    scenario("[limits]\nmemory_bytes = 33554432", async |app| {
        let input = "a".repeat(2_000_000);
        let path = format!("/v1/runs/{}", id(&app.run(json!({"input": input})).await));
        let changes = together((0..30).map(|n| app.patch(&path, json!({"metadata": {"n": n}})))).await;
        let (changed, refused): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|change| change.status == 200);
        assert!(!changed.is_empty());
        for change in changed {
            assert!(change.expect(200)["input"] == input);
        }
        for change in refused {
            assert_contains(change.error(503, "unavailable"), "memory_bytes");
        }
        until_nothing_is_held(app).await;
    })
    .await;
}

#[tokio::test]
async fn the_messages_that_an_ag_ui_stream_keeps_count_against_its_owner() {
    scenario(CONFIG, async |app| {
        let gate = Gate::new();
        app.provider.respond(gate.holding(Chat::new().text("Done")));
        let send = |chat: &str| {
            let messages = json!([{"id": "m", "role": "user", "content": "a".repeat(800_000)}]);
            app.post(
                "/v1/agents/default/ag-ui",
                json!({"threadId": chat, "runId": chat, "messages": messages}),
            )
        };
        let open = [send("first").stream().await, send("second").stream().await];
        assert_contains(send("third").await.error(503, "unavailable"), "memory_bytes");
        assert_eq!(app.db.count("runwire.threads").await, 2);

        gate.open();
        for mut stream in open {
            assert_eq!(stream.finish().await.last().unwrap()["type"], "RUN_FINISHED");
        }
        until_nothing_is_held(app).await;
        assert_contains(send("third").await.text(), "RUN_FINISHED");
    })
    .await;
}
