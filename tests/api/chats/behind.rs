//! What a request does to a chat when its device holds less than the server, or only one message.

use super::*;

#[tokio::test]
async fn devices_on_two_nodes_take_turns_without_ever_catching_up() {
    scenario("", async |app| {
        let other = app.add_node().await;
        shout(app);
        answered(send(app, user("a"))).await;
        let mut copies = [history(app).await, history(&other).await];
        for (turn, text) in ["b", "c", "d", "e"].into_iter().enumerate() {
            let (node, copy) = ([&app.node, &other][turn % 2], &mut copies[turn % 2]);
            answered(send_copy(node, copy, user(text))).await;
            copy.extend_from_slice(history(node).await.last_chunk::<2>().unwrap());
        }
        answered(send_copy(app, &[], user("f"))).await;

        assert_eq!(
            versions(app).await,
            json!([["a", "A", "b", "B", "c", "C", "d", "D", "e", "E", "f", "F"]])
        );
        assert_eq!(app.provider.request(5).await.messages().len(), 11);
    })
    .await;
}

#[tokio::test]
async fn messages_that_race_on_two_nodes_are_all_answered_on_one_thread() {
    scenario("", async |app| {
        let other = app.add_node().await;
        shout(app);
        answered(send(app, user("a"))).await;
        let copy = history(app).await;
        let calls =
            [send_copy(app, &copy, user("b")), send_copy(&other, &copy, user("c")), send(&other, user("d"))];
        together(calls.map(answered)).await;

        let versions: Vec<Vec<String>> = serde_json::from_value(versions(app).await).unwrap();
        let mut turns: Vec<String> = versions.concat().chunks(2).map(<[_]>::concat).collect();
        turns.sort();
        assert_eq!(turns, ["aA", "bB", "cC", "dD"]);
    })
    .await;
}

#[tokio::test]
async fn a_device_that_is_behind_never_ends_anothers_answer() {
    scenario("[server]\nrequest_timeout_secs = 2", async |app| {
        let gate = Gate::new();
        shout(app);
        answered(send(app, user("a"))).await;
        let copy = history(app).await;
        app.provider.push(Chat::new().text("Slow").gate(&gate).text("ly"));
        let mut slow = send(app, user("b")).stream().await;
        gate.reached().await;

        for refusal in together([send_copy(app, &copy, user("c")), send(app, user("c"))]).await {
            assert_contains(refusal.error(409, "thread_busy"), &slow.run_id());
        }
        gate.open();
        slow.finish().await;
        answered(send_copy(app, &copy, user("c"))).await;
        assert_eq!(versions(app).await, json!([["a", "A", "b", "Slowly", "c", "C"]]));
    })
    .await;
}

#[tokio::test]
async fn a_pause_outlasts_a_copy_that_has_not_seen_it_but_not_a_single_message() {
    scenario(TOOLS, async |app| {
        answered(send(app, user("a"))).await;
        let copy = history(app).await;
        let paused = pause(app, send(app, user("b"))).await;
        send_copy(app, &copy, user("c")).await.error(409, "thread_busy");
        assert_eq!(app.get_run(&paused.run_id()).await["status"], "paused");

        assert_eq!(answered(send(app, user("c"))).await.thread_id(), paused.thread_id());
        assert_eq!(app.get_run(&paused.run_id()).await["status"], "cancelled");
    })
    .await;
}

#[tokio::test]
async fn a_single_message_can_be_repeated_regenerated_and_edited() {
    scenario("", async |app| {
        shout(app);
        let first = answered(send(app, user("a"))).await;
        answered(send(app, user("b"))).await;
        assert_eq!(answered(send(app, user("a"))).await.run_id(), first.run_id());

        app.provider.push(Chat::new().text("Bee"));
        answered(
            app.post(AI_SDK, json!({"id": "chat", "message": user("b"), "trigger": "regenerate-message"})),
        )
        .await;
        let mut edited = user("x");
        edited["id"] = "b".into();
        answered(send(app, edited)).await;

        assert_eq!(
            versions(app).await,
            json!([["a", "A", "x", "X"], ["a", "A", "b", "Bee"], ["a", "A", "b", "B"]])
        );
        let refusal = send(app, json!({"id": "c", "role": "user"})).await;
        assert_contains(refusal.error(400, "invalid_request"), "message: missing field `parts`");
    })
    .await;
}

#[tokio::test]
async fn a_single_message_reads_no_earlier_turn() {
    scenario("[limits]\nactive_runs = 1", async |app| {
        // Random ids, so that the history does not shrink when it is stored.
        let noise = || (0..100).map(|_| uuid::Uuid::now_v7().to_string()).collect::<String>();
        let earlier: Vec<Value> = (0..200).map(|_| user(&noise())).collect();
        answered(send_copy(app, &earlier, user("a"))).await;
        app.stop().await;
        let proxy = Proxy::to_postgres(&app.db).await;
        app.restart_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&proxy))).await;
        // The node is full, so the run, which does read its thread, stays queued.
        app.provider.push(Chat::new().text("Busy").hang());
        app.start(json!({"input": "Wait"})).await.until("llm_stream_chunk").await;

        let before = proxy.bytes_received();
        send(app, user("b")).stream().await;
        let for_message = proxy.bytes_received() - before;
        history(app).await;
        let for_history = proxy.bytes_received() - before - for_message;
        assert!(for_message * 10 < for_history, "{for_message} and {for_history} bytes");
    })
    .await;
}

#[tokio::test]
async fn a_page_that_rebuilds_its_messages_from_the_thread_stays_on_it() {
    scenario("", async |app| {
        shout(app);
        let thread = answered(send(app, user("a"))).await.thread_id();
        answered(send_copy(app, &rebuilt(app, &thread).await, user("b"))).await;
        app.run_on(&thread, json!({"input": "rest"})).await;
        answered(send_copy(app, &rebuilt(app, &thread).await, user("c"))).await;
        answered(send_copy(app, &history(app).await, user("d"))).await;

        assert_eq!(versions(app).await, json!([["a", "A", "b", "B", "rest", "REST", "c", "C", "d", "D"]]));
    })
    .await;
}

#[tokio::test]
async fn a_second_device_approves_a_call_however_it_has_learnt_of_it() {
    for source in ["thread", "history", "message", "resume"] {
        scenario(TOOLS, async |app| {
            answered(send(app, user("a"))).await;
            let saved = history(app).await;
            let paused = pause(app, send(app, user("b"))).await;
            let (run, rest) = (paused.run_id(), rebuilt(app, &paused.thread_id()).await);
            let call = match source {
                "thread" => send_copy(app, &rest[..3], approval(&id(&rest[3]))),
                "history" => send_copy(app, &history(app).await[..3], approval(&run)),
                "message" => send(app, approval(&run)),
                _ => send_copy(app, &saved, approval(&run)),
            };

            assert_eq!(answered(call).await.run_id(), run, "{source}");
            assert_eq!(versions(app).await, json!([["a", "OK", "b", "", "ok", "OK"]]), "{source}");
        })
        .await;
    }
}

#[tokio::test]
async fn an_approval_that_comes_late_gets_the_rest_of_its_answer_and_runs_nothing() {
    scenario(TOOLS, async |app| {
        let run = pause(app, send(app, user("a"))).await.run_id();
        answered(send(app, approval(&run))).await;
        answered(send(app, user("b"))).await;

        assert_eq!(answered(send(app, approval(&run))).await.run_id(), run);
        assert_eq!((app.provider.requests().len(), app.tools.requests().len()), (3, 1));
    })
    .await;
}
