use futures_util::future::join_all;

use super::*;

const MIB: usize = 1 << 20;
const LAST_CHUNK: &str = "0\r\n\r\n";

/// A chunked request with this many bytes of body, which lacks only its [`LAST_CHUNK`].
fn unfinished_upload(bytes: usize) -> String {
    format!("{}{bytes:x}\r\n{{}}{}\r\n", post_head("Transfer-Encoding: chunked"), " ".repeat(bytes - 2))
}

#[tokio::test]
async fn body_bytes_is_refused_before_the_rest_is_sent() {
    scenario("[limits]\nbody_bytes = 1000\n[server]\nrequest_timeout_secs = 600", async |app| {
        app.request(Method::POST, "/v1/threads").body(format!("{:1000}", "{}")).await.expect(201);

        let declared = post_head("Content-Length: 1001");
        let chunked = format!("{}3e9\r\n{:1001}", post_head("Transfer-Encoding: chunked"), "{}");
        for unfinished in [declared, chunked] {
            let answer = answer(begin(app, &unfinished).await).await;
            assert_contains(&answer, "HTTP/1.1 413");
            assert_contains(&answer, "body_bytes (1000)");
        }
    })
    .await;
}

#[tokio::test]
async fn json_is_bounded_in_depth_values_and_metadata() {
    scenario("", async |app| {
        let post = |value: String| {
            app.request(Method::POST, "/v1/threads").body(format!(r#"{{"metadata": {{"a":{value}}}}}"#))
        };
        let nested = |depth: usize| "[".repeat(depth - 2) + &"]".repeat(depth - 2);
        assert_eq!(post(nested(128)).await.status, 201);
        assert_contains(post(nested(129)).await.error(400, "invalid_json"), "128 deep");

        let sized = |bytes: usize| format!("\"{}\"", "[".repeat(bytes - r#"{"a":""}"#.len()));
        post(sized(16 * 1024)).await.expect(201);
        assert_contains(post(sized(16 * 1024 + 1)).await.error(400, "invalid_request"), "metadata");

        let values = format!("[{}0]", "0,".repeat(500_000));
        assert_contains(post(values).await.error(413, "body_too_large"), "500000 values");
    })
    .await;
}

#[tokio::test]
async fn more_large_bodies_than_fit_in_memory_take_turns() {
    scenario("", async |app| {
        // They arrive side by side, so the memory is full before any of them is whole.
        let request = unfinished_upload(6 * MIB) + LAST_CHUNK;
        for answer in join_all((0..20).map(|_| async { answer(begin(app, &request).await).await })).await {
            assert_contains(answer, "HTTP/1.1 201");
        }
    })
    .await;
}

#[tokio::test]
async fn two_slow_uploads_hold_up_nobody() {
    scenario("[server]\nrequest_timeout_secs = 600", async |app| {
        for arrived in [100_000, 32 * MIB] {
            let upload = unfinished_upload(arrived);
            let slow = [begin(app, &upload).await, begin(app, &upload).await];

            for bytes in [100_000, 2 * MIB] {
                let body = "{}".to_owned() + &" ".repeat(bytes);
                app.request(Method::POST, "/v1/threads").body(body).await.expect(201);
            }

            for mut socket in slow {
                socket.write_all(LAST_CHUNK.as_bytes()).await.unwrap();
                assert_contains(answer(socket).await, "HTTP/1.1 201");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn any_number_of_slow_uploads_leave_room_for_a_message() {
    scenario("[server]\nrequest_timeout_secs = 600", async |app| {
        let upload = unfinished_upload(25 * MIB);
        // Those that find no room are never read to their end.
        let uploads = async {
            let _open = join_all((0..4).map(|_| begin(app, &upload))).await;
            std::future::pending().await
        };
        let message = async {
            let is_full = async || memory::metric(app, "runwire_memory_held_bytes").await > 2 * 64 * MIB;
            eventually("the uploads to fill their room", is_full).await;
            let body = "{}".to_owned() + &" ".repeat(100_000);
            app.request(Method::POST, "/v1/threads").body(body).await.expect(201);
        };
        tokio::select! {
            () = uploads => {}
            () = message => {}
        }
    })
    .await;
}

#[tokio::test]
async fn half_a_surrogate_pair_becomes_the_replacement_character() {
    scenario("", async |app| {
        for (sent, stored) in [
            (r"cut \ud83d", "cut \u{fffd}"),
            (r"\uDE00\ud83d\n", "\u{fffd}\u{fffd}\n"),
            (r"\ud83d\ud83d\ude00\u00e9", "\u{fffd}😀é"),
            (r"\\ud83d\\\ud83d", "\\ud83d\\\u{fffd}"),
        ] {
            let body = format!(r#"{{"metadata": {{"note": "{sent}"}}}}"#);
            let thread = app.request(Method::POST, "/v1/threads").body(body).await.expect(201);
            assert_eq!(thread["metadata"]["note"], stored);
        }
        for cut_short in [r#"{"title": "\"#, r#"{"title": "\ud8"#, r#"{"title": "\ud83d"#] {
            app.request(Method::POST, "/v1/threads").body(cut_short).await.error(400, "invalid_json");
        }
    })
    .await;
}

#[tokio::test]
async fn a_401_does_not_wait_for_the_body() {
    let setup = Setup::new("[server]\nrequest_timeout_secs = 600");
    setup
        .env("RUNWIRE_API_KEY", "a-key-0123456789abcdef")
        .run(async |app| {
            assert_contains(
                answer(begin(app, &post_head("Content-Length: 1000")).await).await,
                "HTTP/1.1 401",
            );
        })
        .await;
}

#[tokio::test]
async fn runs_with_large_inputs_complete_side_by_side() {
    scenario("", async |app| {
        let image = json!({"type": "image", "media_type": "image/png", "data": "AAAA".repeat(300_000)});
        for run in join_all((0..3).map(|_| app.run(json!({"input": [image]})))).await {
            assert_eq!(run["status"], "completed");
        }
    })
    .await;
}

#[tokio::test]
async fn a_page_of_large_messages_ends_early_and_the_next_goes_on() {
    scenario("", async |app| {
        let large = json!({"role": "user", "content": "a".repeat(2_200_000)});
        let history = json!([large, large, {"role": "user", "content": "Hi"}]);
        let thread = id(&app.post("/v1/threads", json!({"messages": history})).await.expect(201));

        let page = app.get(format!("/v1/threads/{thread}/messages")).await.expect(200);
        assert_eq!((page["data"].as_array().unwrap().len(), text(&page["next_cursor"])), (2, "m2"));
        assert_eq!(pluck(&app.messages(&thread).await, "block_id"), json!(["m1", "m2", "m3"]));
    })
    .await;
}

#[tokio::test]
async fn a_page_of_large_runs_ends_early_too() {
    scenario("", async |app| {
        app.run(json!({"input": "Hi"})).await;
        app.run(json!({"input": "Hi", "instructions": "a".repeat(4_200_000)})).await;

        assert_eq!(app.get("/v1/runs").await.expect(200)["data"].as_array().unwrap().len(), 1);
        assert_eq!(app.list("/v1/runs").await.len(), 2);
    })
    .await;
}
