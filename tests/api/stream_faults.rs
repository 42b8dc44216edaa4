//! The ways in which streams go wrong in production, and what a client must get instead.

use std::process::Command;

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    tools = ["lookup"]
    [tools.lookup]
"#;

fn words(count: usize) -> Chat {
    (0..count).fold(Chat::new(), |chat, n| chat.text(&format!("{n} ")))
}

#[tokio::test]
async fn a_finished_run_is_rejoined_after_a_restart_with_any_cursor() {
    scenario(CONFIG, async |app| {
        app.provider.push(words(5).call("lookup", json!({})));
        let mut live = app.start(json!({"input": "Hi"})).await;
        let length = live.finish().await.len();
        let frames: Vec<_> = live.raw().split_inclusive("\n\n").map(String::from).collect();
        app.restart().await;

        let rejoin = |cursor: usize| app.get(format!("/v1/runs/{}/events?after={cursor}", live.run_id()));
        for cursor in 0..length {
            let mut rest = rejoin(cursor).stream().await;
            rest.finish().await;
            assert_eq!(rest.raw(), frames[cursor..].concat());
        }
        rejoin(length).await.expect(204);
        rejoin(length + 1).await.error(400, "invalid_cursor");
    })
    .await;
}

#[tokio::test]
async fn a_client_that_disconnects_after_every_frame_gets_one_unbroken_read() {
    scenario(CONFIG, async |app| {
        let gates: Vec<_> = (0..10).map(|_| Gate::new()).collect();
        let answer = gates.iter().fold(Chat::new(), |chat, gate| chat.text("word ").gate(gate));
        app.provider.push(answer.call("lookup", json!({})));
        let mut unbroken = app.start(json!({"input": "Hi"})).await;
        let path = format!("/v1/runs/{}/events", unbroken.run_id());

        // As an EventSource does, it comes back until it is told to stop.
        let (mut pieces, mut cursor, mut gates) = (String::new(), "0".to_owned(), gates.iter());
        let last_answer = loop {
            let mut piece = match app.get(&path).header("last-event-id", &cursor).try_stream().await.unwrap()
            {
                Ok(piece) => piece,
                Err(response) => break response,
            };
            if piece.next().await.unwrap()["kind"] == "llm_stream_chunk" {
                gates.next().map(Gate::open);
            }
            pieces += &piece.raw();
            cursor = piece.last_id().unwrap();
        };

        last_answer.expect(204);
        unbroken.finish().await;
        assert_eq!(pieces, unbroken.raw());
    })
    .await;
}

#[tokio::test]
async fn readers_that_join_at_any_moment_get_the_same_bytes() {
    scenario(CONFIG, async |app| {
        let answer =
            (0..300).fold(Chat::new(), |chat, n| chat.text(&format!("{n} ")).pause(Duration::from_millis(1)));
        app.provider.push(answer);
        let mut first = app.start(json!({"input": "Hi"})).await;

        let mut readers = Vec::new();
        for _ in 0..30 {
            readers.push(app.follow(&first.run_id()).await);
            for _ in 0..10 {
                first.next().await;
            }
        }
        first.finish().await;
        for mut reader in readers {
            reader.finish().await;
            assert_eq!(reader.raw(), first.raw());
        }
    })
    .await;
}

#[tokio::test]
async fn text_that_looks_like_framing_stays_text() {
    const AWKWARD: &str = "nul\0 cr\r crlf\r\n\ndata: {}\n\nid: 99\n: 👩‍🚀 \u{2028}\u{feff}\\u0000\"";
    scenario(CONFIG, async |app| {
        let asks = Chat::new().reasoning(AWKWARD).text(AWKWARD).call("lookup", json!({AWKWARD: AWKWARD}));
        app.provider.push(Reply::from(asks).split_every(3));
        app.tools.push(Reply::text(AWKWARD).split_every(1));
        app.provider.push(Chat::new().text(AWKWARD));

        let mut live = app.start(json!({"input": AWKWARD})).await;
        let events = live.finish().await;

        assert_eq!(events.text(), AWKWARD.repeat(2));
        assert_eq!(events.one("llm_thinking_chunk")["thinking_chunk"], AWKWARD);
        assert_eq!(events.one("tool_result")["result"], AWKWARD);
        assert_eq!(app.tools.request(0).await.json, json!({AWKWARD: AWKWARD}));

        app.restart().await;
        assert_eq!(app.events(&live.run_id()).await, events);
        let run = app.get_run(&live.run_id()).await;
        assert_eq!([&run["input"], &run["output"]], [AWKWARD; 2]);
        app.run_on(&live.thread_id(), json!({"input": AWKWARD})).await;
        assert_eq!(pluck(app.provider.request(2).await.messages(), "content"), json!(vec![AWKWARD; 5]));
    })
    .await;
}

#[tokio::test]
#[ignore = "needs a hard limit of more than 2,000 open files"]
async fn a_thousand_streams_and_a_hundred_slow_runs_leave_a_pool_of_five_free() {
    raise_descriptor_limit();
    scenario("[server]\ndatabase_connections = 5", async |app| {
        let gate = Gate::new();
        app.provider.respond(gate.holding(Chat::new().text("Done")));
        let mut streams = Vec::new();
        for _ in 0..100 {
            let stream = app.start(json!({"input": "Hi"})).await;
            let run = stream.run_id();
            streams.extend(together((0..9).map(|_| app.follow(&run))).await);
            streams.push(stream);
        }
        gate.reached_by(100).await;
        together(streams.iter_mut().map(|stream| stream.until("llm_request"))).await;

        // Had streams or runs kept connections, these would wait until the gate opens.
        assert_eq!(app.list("/v1/runs?status=running").await.len(), 100);
        assert_eq!(app.run(json!({"input": "Hi", "model": "echo"})).await["output"], "Hi");
        let connections =
            "pg_stat_activity WHERE datname = current_database() AND application_name = 'runwire'";
        assert!(app.db.count(connections).await <= 5 + 3, "beside the pool: the log, the lease and LISTEN");

        gate.open();
        assert!(together(streams.iter_mut().map(Stream::finish)).await.iter().all(|it| it.text() == "Done"));
    })
    .await;
}

#[tokio::test]
async fn a_reader_that_stops_reading_holds_nobody_up_and_loses_nothing() {
    scenario(CONFIG, async |app| {
        // More than the sockets between the server and that reader can buffer.
        let (gate, piece) = (Gate::new(), "0123456789abcdef".repeat(1024));
        app.provider.push((0..256).fold(Chat::new().gate(&gate), |chat, _| chat.text(&piece)));
        let mut reading = app.start(json!({"input": "Hi"})).await;
        let proxy = Proxy::to_node(app).await;
        let mut stalled = app.via(proxy.address()).follow(&reading.run_id()).await;
        stalled.until("llm_request").await;
        proxy.stall();
        gate.open();

        assert_eq!(reading.finish().await.text().len(), 256 * piece.len());

        proxy.restore();
        stalled.finish().await;
        assert!(stalled.raw() == reading.raw());
    })
    .await;
}

/// Everything is nginx's default but the read timeout, whose 60 s would make a slow test.
const NGINX: &str = "
    daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http {
        access_log off;
        client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
        server { listen LISTEN; location / { proxy_pass UPSTREAM; proxy_read_timeout 4s; } }
    }";

#[tokio::test]
#[ignore = "needs nginx"]
async fn behind_nginx_tokens_arrive_at_once_and_a_silent_tool_does_not_end_the_stream() {
    scenario(&format!("[server]\nkeepalive_secs = 0.5\n{CONFIG}"), async |app| {
        let nginx = Daemon::start(|dir, address| {
            let config = NGINX.replace("LISTEN", &address.to_string()).replace("UPSTREAM", &app.url(""));
            std::fs::write(dir.join("nginx.conf"), config).unwrap();
            let mut command = Command::new("nginx");
            command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(dir);
            command
        })
        .await;
        let gate = Gate::new();
        app.provider.push(Chat::new().text("First").gate(&gate).call("lookup", json!({})));
        app.tools.push(Reply::text("").pause(Duration::from_secs(6)).bytes("found"));

        let mut stream = app.via(nginx.address).start(json!({"input": "Hi"})).await;

        stream.until("llm_stream_chunk").await;
        gate.open();
        assert_eq!(stream.finish().await.one("tool_result")["result"], "found");
    })
    .await;
}
