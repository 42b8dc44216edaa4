//! Reading a run's and a thread's stream: framing, cursors, filters and endings.

use crate::support::*;

fn events_of(run: &Value) -> String {
    format!("/v1/runs/{}/events", id(run))
}

#[tokio::test]
async fn frames_are_an_id_and_a_line_of_data() {
    scenario("", async |app| {
        let request = app.post("/v1/runs", json!({"input": "Hi"})).header("accept-encoding", "gzip, br");
        let mut stream = request.stream().await;
        stream.finish().await;

        assert_eq!(stream.header("cache-control"), Some("no-cache, no-transform"));
        assert_eq!(stream.header("x-accel-buffering"), Some("no"));
        assert_eq!(stream.header("content-encoding"), None);
        assert!(stream.frames[0].raw.starts_with("retry: "));
        let mut named = app.get(format!("/v1/runs/{}/events?named=true", stream.run_id())).stream().await;
        named.finish().await;

        for (seq, (plain, named)) in (1..).zip(stream.frames[1..].iter().zip(&named.frames[1..])) {
            assert_eq!(plain.raw, format!("id: {seq}\ndata: {}\n\n", plain.data.as_ref().unwrap()));
            assert_eq!((named.event.as_deref(), &named.data), (plain.json["kind"].as_str(), &plain.data));
        }
    })
    .await;
}

#[tokio::test]
async fn the_header_wins_over_after() {
    scenario("", async |app| {
        let path = events_of(&app.run(json!({"input": "Hi"})).await);
        let first_seq = async |call: Call| call.stream().await.next().await.unwrap()["seq"].clone();

        assert_eq!(first_seq(app.get(format!("{path}?after=0"))).await, 1);
        assert_eq!(first_seq(app.get(format!("{path}?after=2"))).await, 3);
        assert_eq!(first_seq(app.get(format!("{path}?after=2")).header("last-event-id", "5")).await, 6);
        assert_eq!(first_seq(app.get(format!("{path}?after=5")).header("last-event-id", "1")).await, 2);
    })
    .await;
}

#[tokio::test]
async fn a_cursor_that_is_malformed_or_past_the_end_is_refused() {
    scenario("", async |app| {
        let ended = app.run(json!({"input": "Hi"})).await;
        let thread = text(&ended["thread_id"]);
        app.provider.push(Chat::new().hang());
        let mut running = app.start_on(thread, json!({"input": "Hi"})).await;
        running.until("llm_request").await;

        let run_cursors = ["x", "-1", "1.5", "1:2", "99", "99999999999999999999"];
        let thread_cursors = ["x", "3", "0:0", "1:-1", "1:99", "2:99", "3:1", "4:0"];
        for (path, cursors) in [
            (events_of(&ended), &run_cursors[..]),
            (format!("/v1/runs/{}/events", running.run_id()), &run_cursors),
            (format!("/v1/threads/{thread}/events"), &thread_cursors),
        ] {
            for cursor in cursors {
                for call in [
                    app.get(format!("{path}?after={cursor}")),
                    app.get(&path).header("last-event-id", cursor),
                ] {
                    let refusal = call.try_stream().await.unwrap().err();
                    refusal.unwrap_or_else(|| panic!("{path} took {cursor}")).error(400, "invalid_cursor");
                }
            }
        }
    })
    .await;
}

#[tokio::test]
async fn kinds_filters_and_the_end_is_still_a_204() {
    scenario("", async |app| {
        app.provider.push(Chat::new().text("a").text("b"));
        let path = events_of(&app.run(json!({"input": "Hi"})).await) + "?kinds=llm_request,llm_stream_chunk";

        let mut stream = app.get(&path).stream().await;
        assert_eq!(stream.finish().await.kinds(), ["llm_request", "llm_stream_chunk", "llm_stream_chunk"]);

        // The last id that it saw is not the log's last, and it must not reconnect for ever.
        app.get(&path).header("last-event-id", stream.last_id().unwrap()).await.expect(204);
    })
    .await;
}

#[tokio::test]
async fn a_silent_stream_gets_comments() {
    scenario("[server]\nkeepalive_secs = 0.1", async |app| {
        app.provider.push(Chat::new().hang());
        let mut of_run = app.start(json!({"input": "Hi"})).await;
        of_run.until("llm_request").await;
        let mut of_empty_thread =
            app.get(format!("/v1/threads/{}/events", app.thread().await)).stream().await;
        of_empty_thread.next_frame().await;

        for mut stream in [of_run, of_empty_thread] {
            for _ in 0..2 {
                let frame = stream.next_frame().await.unwrap();
                assert!(frame.raw.starts_with(':') && frame.id.is_none(), "{frame:?}");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn a_threads_stream_is_its_runs_in_turn_order_and_stays_open() {
    scenario("", async |app| {
        let (thread, gate) = (app.thread().await, Gate::new());
        let path = format!("/v1/threads/{thread}/events");
        let live = app.get(&path).stream().await;
        app.provider.push(Chat::new().gate(&gate).text("Slow"));
        let first = app.start_on(&thread, json!({"input": "One"})).await.run_id();
        let second = app.start_on(&thread, json!({"input": "Two"})).await.run_id();
        // The second turn ends before the first.
        app.cancel(&second).await;
        gate.open();
        let mut expected = [app.events(&first).await, app.events(&second).await].concat();
        let replay = app.get(&path).stream().await;
        let third = app.run_on(&thread, json!({"input": "Three"})).await;
        expected.extend(app.events(&id(&third)).await);

        let ids: Vec<_> =
            expected.iter().map(|event| format!("{}:{}", event["turn"], event["seq"])).collect();
        for mut stream in [live, replay] {
            while stream.until("execution_complete").await["turn"] != 3 {}
            assert_eq!(stream.events(), expected);
            assert_eq!(stream.ids(), ids);
        }
        for (cursor, next) in ids.iter().zip(&expected[1..]) {
            let mut resumed = app.get(&path).header("last-event-id", cursor).stream().await;
            assert_eq!(resumed.next().await.as_ref(), Some(next), "after {cursor}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_page_that_reloads_misses_nothing_and_repeats_nothing() {
    scenario("", async |app| {
        let (thread, gate) = (app.thread().await, Gate::new());
        let cursor =
            async || app.get(format!("/v1/threads/{thread}")).await.expect(200)["resume_cursor"].clone();
        app.run_on(&thread, json!({"input": "One"})).await;
        assert_eq!(cursor().await, "2:0");
        app.provider.push(Chat::new().text("Half").gate(&gate).text(" and half"));
        app.start_on(&thread, json!({"input": "Two"})).await.until("llm_stream_chunk").await;
        app.start_on(&thread, json!({"input": "Three"})).await;

        assert_eq!(cursor().await, "2:0");
        let mut shown = app.messages(&thread).await;
        shown.retain(|message| message["turn"].as_u64() < Some(2));
        let mut stream = app.get(format!("/v1/threads/{thread}/events?after=2:0")).stream().await;
        gate.open();
        while stream.until("execution_complete").await["turn"] != 3 {}

        shown.extend(stream.events().of("message_created").iter().map(|event| event["message"].clone()));
        assert_eq!(shown, app.messages(&thread).await);
        assert_eq!(stream.events().text(), "Half and halfOK");
        assert_eq!(cursor().await, "4:0");
    })
    .await;
}

#[tokio::test]
async fn no_event_is_sent_before_its_commit() {
    scenario("[server]\nkeepalive_secs = 0.1", async |app| {
        let gate = Gate::new();
        app.provider.push(Chat::new().gate(&gate).text("Durable"));
        let mut stream = app.start(json!({"input": "Hi"})).await;
        stream.until("llm_request").await;

        let blocker = app.db.lock("live_events IN SHARE MODE").await;
        gate.open();
        app.db.until_blocked("runwire.append", 1).await;
        for _ in 0..5 {
            assert_eq!(stream.next_frame().await.unwrap().data, None);
        }

        drop(blocker);
        assert_eq!(stream.finish().await.text(), "Durable");
    })
    .await;
}

#[tokio::test]
async fn a_compact_stream_has_a_tools_result_once() {
    scenario("[agents.default]\ntools = ['look']\n[tools.look]", async |app| {
        app.provider.push(Chat::new().call("look", json!({})).call("missing", json!({})));
        app.tools.respond(|_| Reply::text("the only copy"));
        let mut compact =
            app.post("/v1/runs?compact=true", json!({"input": "Hi"})).stream().await.unaudited();
        let events = compact.finish().await;
        assert_eq!(compact.raw().matches("the only copy").count(), 1);
        assert_eq!(compact.raw().matches("there is no tool").count(), 1);

        let mut expected = app.events(&compact.run_id()).await;
        for message in expected.iter_mut().filter_map(|event| event.get_mut("message")) {
            if message["role"] == "tool" {
                (message["content"], message["parts"]) = (json!(""), json!([]));
            }
        }
        assert_eq!(events, expected);

        // A reader that did not get the result's own event gets the whole message.
        let (path, seq) =
            (format!("/v1/runs/{}/events?compact=true", compact.run_id()), &events.one("tool_result")["seq"]);
        for query in ["kinds=message_created".into(), format!("after={seq}")] {
            let mut stream = app.get(format!("{path}&{query}")).stream().await.unaudited();
            stream.finish().await;
            assert_eq!(stream.raw().matches("the only copy").count(), 2);
        }
    })
    .await;
}

#[tokio::test]
async fn a_threads_stream_follows_other_requests_on_its_connection_in_either_http_version() {
    use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};

    scenario("", async |app| {
        for (version, opening, ending) in
            [("1.1", "D\r\nretry: 1000\n\n\r\n", "\n\n\r\n0\r\n\r\n"), ("1.0", "retry: 1000\n\n", "}\n\n")]
        {
            let thread = format!("/v1/threads/{}", text(&app.run(json!({"input": "Hi"})).await["thread_id"]));
            let mut socket = BufReader::new(tokio::net::TcpStream::connect(app.address()).await.unwrap());
            let second = format!("GET {thread}/events HTTP/{version}\r\nHost: localhost\r\n\r\n");
            let first = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";
            socket.write_all(format!("{first}{second}").as_bytes()).await.unwrap();

            let mut answer = String::new();
            while !answer.contains("execution_complete") {
                assert_ne!(socket.read_line(&mut answer).await.unwrap(), 0, "{answer}");
            }
            app.delete(&thread).await;
            socket.read_to_string(&mut answer).await.unwrap();

            let (earlier, answer) = answer.rsplit_once(&format!("HTTP/{version} 200 OK\r\n")).unwrap();
            let (head, body) = answer.split_once("\r\n\r\n").unwrap();
            assert!(earlier.starts_with("HTTP/1.1 200 OK"), "{earlier}");
            assert_contains(head, "content-type: text/event-stream");
            assert_contains(head, "x-request-id: ");
            assert_eq!(head.contains("transfer-encoding: chunked"), version == "1.1");
            assert!(body.starts_with(opening) && body.ends_with(ending), "{body:?}");
        }
    })
    .await;
}
