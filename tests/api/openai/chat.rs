use super::*;

fn complete(client: &Client, messages: &[Value], mut more: Value) -> Call {
    (more["model"], more["messages"]) = ("default".into(), messages.into());
    client.post("/v1/chat/completions", more)
}

fn content(chunks: &[Value]) -> String {
    chunks.iter().filter_map(|chunk| chunk["choices"][0]["delta"]["content"].as_str()).collect()
}

#[tokio::test]
async fn a_resent_history_is_stored_once_on_any_node_and_an_edit_branches() {
    scenario(CONFIG, async |app| {
        let other = app.add_node().await;
        app.provider
            .respond(|request| Chat::new().text(&text(&request.last_message()["content"]).to_uppercase()));
        let mut history = vec![said("system", "Shout.")];
        for (node, question) in [(&**app, "a"), (&other, "b"), (&**app, "c")] {
            history.push(said("user", question));
            history
                .push(complete(node, &history, json!({})).await.expect(200)["choices"][0]["message"].take());
        }
        assert_eq!((count(app, "threads").await, count(app, "messages").await), (1, 6));

        history.truncate(3);
        history.push(said("user", "edited"));
        complete(app, &history, json!({})).await.expect(200);
        let seen = app.provider.request(3).await;
        assert_eq!(
            Vec::from_iter(seen.messages().iter().map(|it| text(&it["content"]))),
            ["Shout.", "a", "A", "edited"]
        );
        assert_eq!(count(app, "threads").await, 2);
    })
    .await;
}

#[tokio::test]
async fn of_several_answers_to_one_question_each_goes_on_in_its_own_thread() {
    scenario(CONFIG, async |app| {
        let mut threads = Vec::new();
        for answer in ["Yes", "No", "Maybe"] {
            app.provider.push(Chat::new().text(answer));
            let response = complete(app, &[said("user", "Well?")], json!({})).await;
            threads.push((answer, response.header("runwire-thread-id").unwrap().to_owned()));
        }
        for (answer, thread) in threads {
            let history = [said("user", "Well?"), said("assistant", answer), said("user", "Why?")];
            let response = complete(app, &history, json!({})).await;
            assert_eq!(response.header("runwire-thread-id"), Some(thread.as_str()), "{answer}");
        }
        assert_eq!((count(app, "threads").await, count(app, "messages").await), (3, 12));
    })
    .await;
}

#[tokio::test]
async fn a_history_that_the_client_rewrote_is_what_the_model_sees() {
    scenario(CONFIG, async |app| {
        app.provider.respond(|_| Chat::new().text("Yes"));
        complete(app, &[said("user", "Well?")], json!({})).await.expect(200);
        let history = [said("user", "Well?"), said("assistant", "No"), said("user", "Why?")];
        complete(app, &history, json!({})).await.expect(200);
        assert_eq!(app.provider.request(1).await.messages(), history);
    })
    .await;
}

#[tokio::test]
async fn a_retried_answer_is_never_doubled() {
    scenario(CONFIG, async |app| {
        for (second, streamed, ends_well) in
            [("Hello there", "Hello there", true), ("Hi", "Hello", false), ("Hel", "Hello", false)]
        {
            for stream in [true, false] {
                app.provider.push(Chat::new().text("Hello").unfinished());
                app.provider.push(Chat::new().text(second));
                let call = complete(app, &[said("user", "Hi")], json!({"stream": stream}));
                if !stream {
                    assert_eq!(call.await.expect(200)["choices"][0]["message"]["content"], second);
                    continue;
                }
                let mut stream = call.stream().await;
                let chunks = stream.finish().await;
                assert_eq!(
                    (content(&chunks).as_str(), stream.raw().contains("[DONE]")),
                    (streamed, ends_well)
                );
                assert_eq!(chunks.last().unwrap()["error"]["code"] == "answer_withdrawn", !ends_well);
                assert_eq!(app.wait(&stream.run_id()).await["output"], second);
            }
        }
    })
    .await;
}

#[tokio::test]
async fn only_a_marked_retry_or_a_key_joins_an_earlier_run() {
    scenario(CONFIG, async |app| {
        app.provider.respond(|_| Chat::new().text("Hello"));
        let sent = [
            ("x-stainless-retry-count", "1", 1),
            ("x-stainless-retry-count", "2", 1),
            ("x-stainless-retry-count", "0", 2),
            ("idempotency-key", "once", 3),
            ("idempotency-key", "once", 3),
        ];
        for (header, value, runs) in sent {
            let answer =
                complete(app, &[said("user", "Hi")], json!({})).header(header, value).await.expect(200);
            assert_eq!(
                (text(&answer["choices"][0]["message"]["content"]), count(app, "runs").await),
                ("Hello", runs)
            );
        }
    })
    .await;
}

#[tokio::test]
async fn a_completion_waits_for_an_approval_from_elsewhere() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("erase", json!({})));
        app.provider.push(Chat::new().text("Erased"));
        app.tools.push(Reply::text("done"));
        let mut stream = complete(app, &[said("user", "Erase")], json!({"stream": true})).stream().await;
        crate::actions::approve(app, &app.wait(&stream.run_id()).await).await.expect(200);
        assert_eq!(content(&stream.finish().await), "Erased");
    })
    .await;
}

#[tokio::test]
async fn errors_have_openais_shape() {
    scenario(&format!("{CONFIG}\n[quota]\ntokens_per_day = 10"), async |app| {
        let hi = [said("user", "Hi")];
        let refused = [
            (json!({"logprobs": true}), "logprobs"),
            (json!({"tool_choice": {"type": "web_search"}}), "tool_choice"),
            (json!({"tools": [{"name": "look"}]}), "tools[0].type"),
            (json!({"temperature": "warm"}), "temperature"),
        ];
        for (body, param) in refused {
            let error = complete(app, &hi, body).await.expect(400)["error"].take();
            assert_eq!((text(&error["type"]), text(&error["param"])), ("invalid_request_error", param));
        }
        assert_eq!(complete(app, &[], json!({})).await.status, 400);

        app.provider.push(Reply::status(400));
        let failed = complete(app, &hi, json!({})).await;
        assert_eq!((failed.status, failed.header("x-should-retry")), (502, Some("false")));

        app.provider.push(Chat::new().text("Hello").usage(90, 10));
        complete(app, &hi, json!({})).await.expect(200);
        assert_eq!(complete(app, &hi, json!({})).await.expect(429)["error"]["type"], "insufficient_quota");
    })
    .await;
}
