use super::*;

fn respond(client: &Client, mut body: Value) -> Call {
    body["model"] = "default".into();
    client.post("/v1/responses", body)
}

fn output(call: &Value, output: &str) -> Value {
    json!([{"type": "function_call_output", "call_id": call["call_id"], "output": output}])
}

#[tokio::test]
async fn a_stream_resumes_on_another_node_from_every_sequence_number() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().reasoning("Hm").text("Once ").hang());
        app.provider.push(Chat::new().reasoning("Well").text("Once up").text("on a time"));
        let mut first = respond(app, json!({"input": "A story", "stream": true})).stream().await;
        while first.next().await.unwrap()["type"] != "response.output_text.delta" {}
        let other = app.add_node().await;
        app.kill().await;

        let mut events = first.drain().await;
        let path = format!("/v1/responses/{}", id(&events[0]["response"]));
        let after = async |last: usize| {
            other.get(format!("{path}?stream=true&starting_after={last}")).stream().await.finish().await
        };
        events.extend(after(events.len() - 1).await);
        for (index, event) in events.iter().enumerate() {
            assert_eq!(event["sequence_number"], index);
            assert_eq!(after(index).await, events[index + 1..]);
        }
        let response = &events.last().unwrap()["response"];
        assert_eq!(response["status"], "completed");
        assert_eq!(response["output"][1]["content"][0]["text"], "Once upon a time");
    })
    .await;
}

#[tokio::test]
async fn a_withdrawn_answer_fails_its_stream_and_is_whole_when_retrieved() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().text("Seven").unfinished());
        app.provider.push(Chat::new().text("Nine"));
        let mut stream = respond(app, json!({"input": "A number", "stream": true})).stream().await;
        let last = stream.finish().await.pop().unwrap();
        assert_eq!(last["type"], "response.failed");
        app.wait(&stream.run_id()).await;
        let whole = app.get(format!("/v1/responses/{}", id(&last["response"]))).await.expect(200);
        assert_eq!(whole["output"][0]["content"][0]["text"], "Nine");
    })
    .await;
}

#[tokio::test]
async fn a_functions_output_resumes_its_run_and_a_second_one_branches() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("weather", json!({})).call("locate", json!({})));
        app.provider.respond(|_| Chat::new().text("OK"));
        app.tools.push(Reply::text("snow"));
        let tools = json!([{"type": "function", "name": "locate"}]);
        let first = respond(app, json!({"input": "Hi", "tools": tools})).await.expect(200);
        let follow = |input: Value| {
            respond(app, json!({"input": input, "tools": tools, "previous_response_id": first["id"]}))
        };
        assert!(follow("And?".into()).await.error(400, "invalid_request").contains("needs its output"));

        for (index, place) in [(1, "Oslo"), (2, "Rome")] {
            follow(output(&first["output"][0], place)).await.expect(200);
            let seen = app.provider.request(index).await;
            assert_eq!(
                Vec::from_iter(seen.messages()[2..].iter().map(|it| text(&it["content"]))),
                ["snow", place]
            );
            assert_eq!(count(app, "runs").await, index);
        }
        assert_eq!(app.tools.requests().len(), 1);
        assert_eq!(app.get(format!("/v1/responses/{}", id(&first))).await.expect(200), first);
    })
    .await;
}

#[tokio::test]
async fn a_branch_takes_a_new_output_for_a_client_tool_of_the_file() {
    let config = "[agents.default]\ntools = [\"locate\"]\n[tools.locate]\nclient = true";
    scenario(config, async |app| {
        app.provider.push(Chat::new().call("locate", json!({})));
        app.provider.respond(|_| Chat::new().text("OK"));
        let first = respond(app, json!({"input": "Hi"})).await.expect(200);
        for (index, place) in [(1, "Oslo"), (2, "Rome")] {
            let input = output(&first["output"][0], place);
            respond(app, json!({"input": input, "previous_response_id": first["id"]})).await.expect(200);
            assert_eq!(app.provider.request(index).await.messages()[2]["content"], place);
        }
    })
    .await;
}

#[tokio::test]
async fn two_responses_to_one_previous_response_do_not_see_each_other() {
    scenario(CONFIG, async |app| {
        app.provider.respond(|_| Chat::new().text("OK"));
        let first = respond(app, json!({"input": "Hi"})).await.expect(200);
        let follow = async |input: &str| {
            respond(app, json!({"input": input, "previous_response_id": first["id"]})).await.expect(200)
        };
        tokio::join!(follow("a"), follow("b"), follow("c"));
        assert_eq!(
            Vec::from_iter(app.provider.requests().iter().map(|it| it.messages().len())),
            [1, 3, 3, 3]
        );
    })
    .await;
}

#[tokio::test]
async fn a_refused_approval_in_a_conversation_reaches_the_model() {
    scenario(CONFIG, async |app| {
        app.provider.push(Chat::new().call("erase", json!({})));
        app.provider.push(Chat::new().text("Kept"));
        let conversation = id(&app.post("/v1/conversations", json!({})).await.expect(200));
        let say = |input: Value| respond(app, json!({"input": input, "conversation": conversation}));
        let request = id(&say("Erase".into()).await.expect(200)["output"][0]);
        assert!(say("Hello?".into()).await.error(400, "invalid_request").contains("waits for answers"));

        let refusal = json!({"type": "mcp_approval_response", "approval_request_id": request, "approve": false, "reason": "Too soon"});
        say(json!([refusal])).await.expect(200);
        assert!(text(&app.provider.request(1).await.last_message()["content"]).contains("Too soon"));
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_thread_goes_with_its_last_response() {
    scenario(CONFIG, async |app| {
        app.provider.respond(|_| Chat::new().text("OK"));
        let first = respond(app, json!({"input": "a"})).await.expect(200);
        let second =
            respond(app, json!({"input": "b", "previous_response_id": first["id"]})).await.expect(200);
        for (response, threads) in [(second, 1), (first, 0)] {
            app.delete(format!("/v1/responses/{}", id(&response))).await.expect(200);
            assert_eq!(app.list("/v1/threads").await.len(), threads);
        }
    })
    .await;
}

#[tokio::test]
async fn a_client_tool_that_needs_an_approval_is_asked_for_once_it_has_that() {
    let config = "[agents.default]\ntools = ['locate']\n[tools.locate]\nclient = true\napproval = true";
    scenario(config, async |app| {
        app.provider.push(Chat::new().call("locate", json!({})));
        app.provider.push(Chat::new().text("In Oslo"));
        let follow = async |previous: &Value, input: Value| {
            respond(app, json!({"input": input, "previous_response_id": previous["id"]})).await.expect(200)
        };
        let first = respond(app, json!({"input": "Where?"})).await.expect(200);
        let request_id = &first["output"][0]["id"];
        let approval =
            json!({"type": "mcp_approval_response", "approval_request_id": request_id, "approve": true});
        let second = follow(&first, json!([approval])).await;
        assert_eq!(second["output"][0]["type"], "function_call");
        let third = follow(&second, output(&second["output"][0], "Oslo")).await;
        assert_eq!(third["output"][0]["content"][0]["text"], "In Oslo");
    })
    .await;
}
