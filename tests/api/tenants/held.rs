//! Threads that are handed to a person.

use super::*;
use crate::webhooks::{all_delivered, hook, verified};

#[tokio::test]
async fn a_held_thread_sends_its_users_messages_to_webhooks_and_calls_no_model() {
    with_tenants(&hook("crm"), async |app, world| {
        let (alice, lead) = (world.user("acme", "alice"), world.admin("acme"));
        let thread = alice.thread().await;
        alice.thread().await;
        let hold =
            |client: &Client, held| client.patch(format!("/v1/threads/{thread}"), json!({"held": held}));
        assert_eq!(hold(&lead, true).await.expect(200)["held"], true);
        hold(&alice, false).await.error(403, "forbidden");
        assert_eq!(pluck(&lead.list("/v1/threads?held=true").await, "id"), json!([thread]));
        world.operator.put("/v1/tenants/acme/quota", json!({"tokens_per_day": 0})).await.expect(200);

        let run = alice.run_on(&thread, json!({"input": "Anyone there?"})).await;
        assert_eq!(json!([run["status"], run["stop_reason"]]), json!(["completed", "held"]));
        all_delivered(app).await;
        let messages = format!("/v1/threads/{thread}/messages");
        lead.post(&messages, json!({"role": "assistant", "content": "I am"})).await.expect(201);
        alice.post(&messages, json!({"role": "user", "content": "Thanks"})).await.expect(201);
        all_delivered(app).await;
        let hooks = app.tools.requests_to("/crm");
        let sent = Vec::from_iter(hooks.iter().map(|request| &verified(request)["data"]["messages"][0]));
        assert_eq!(pluck(sent.clone(), "content"), json!(["Anyone there?", "Thanks"]));
        assert_eq!(pluck(sent, "author"), json!(["jwt:alice", "jwt:alice"]));
        assert!(app.provider.requests().is_empty());

        world.operator.put("/v1/tenants/acme/quota", json!({})).await.expect(200);
        hold(&lead, false).await.expect(200);
        assert_eq!(alice.run_on(&thread, hi()).await["output"], "OK");
        assert_eq!(app.provider.request(0).await.messages()[1]["content"], "I am");
    })
    .await;
}

#[tokio::test]
async fn editing_a_message_of_a_held_chat_does_not_bring_the_model_back() {
    with_tenants("", async |app, world| {
        let alice = world.user("acme", "alice");
        let send = async |words: &str| {
            let message = json!({"id": words, "role": "user", "parts": [{"type": "text", "text": words}]});
            alice
                .post(
                    "/v1/agents/default/ai-sdk",
                    json!({"id": "chat", "messages": [message], "trigger": "regenerate-message"}),
                )
                .stream()
                .await
                .finish()
                .await;
        };
        send("Hi").await;
        let thread = id(&alice.list("/v1/threads").await[0]);
        world.admin("acme").patch(format!("/v1/threads/{thread}"), json!({"held": true})).await.expect(200);
        send("Hi").await;
        let latest = alice.list("/v1/runs").await.remove(0);
        assert_eq!(latest["stop_reason"], "held");
        assert_eq!(app.provider.requests().len(), 1);

        let (lead, old) = (world.admin("acme"), format!("/v1/threads/{thread}"));
        assert_eq!(pluck(&lead.list("/v1/threads?held=true").await, "id"), json!([latest["thread_id"]]));
        let lost =
            lead.post(format!("{old}/messages"), json!({"role": "assistant", "content": "Hello"})).await;
        assert_contains(lost.error(409, "thread_busy"), text(&latest["thread_id"]));
        lead.patch(&old, json!({"held": false})).await.expect(200);
        send("Hi").await;
        assert_eq!(app.provider.requests().len(), 2);
    })
    .await;
}

#[tokio::test]
async fn holding_a_thread_cancels_its_pause() {
    with_tenants(
        "[tools.escalate]\nclient = true\n[agents.default]\ntools = [\"escalate\"]",
        async |app, world| {
            world.grant("acme", json!({"agents": ["default"]})).await;
            app.provider.push(Chat::new().call("escalate", json!({})));
            let run = world.user("acme", "alice").run(hi()).await;
            let (lead, thread) = (world.admin("acme"), format!("/v1/threads/{}", text(&run["thread_id"])));
            lead.patch(&thread, json!({"held": true})).await.expect(200);
            assert_eq!(lead.get_run(&id(&run)).await["status"], "cancelled");
            lead.post(format!("{thread}/messages"), json!({"role": "assistant", "content": "Hello"}))
                .await
                .expect(201);
        },
    )
    .await;
}

#[tokio::test]
async fn a_held_conversation_stays_on_one_thread_in_openais_protocols() {
    with_tenants("", async |app, world| {
        for protocol in ["responses", "chat/completions"] {
            let (user, lead) = (world.user("acme", protocol), world.admin("acme"));
            let (mut previous, mut history) = (Value::Null, vec![]);
            let mut say = async |words: &str| {
                history.push(json!({"role": "user", "content": words}));
                let body = match protocol {
                    "responses" => {
                        json!({"model": "default", "input": words, "previous_response_id": previous})
                    }
                    _ => json!({"model": "default", "messages": history}),
                };
                let answer = user.post(format!("/v1/{protocol}"), body).await.expect(200);
                history.push(answer["choices"][0]["message"].clone());
                previous = answer["id"].clone();
            };
            say("One").await;
            let thread = format!("/v1/threads/{}", id(&user.list("/v1/threads").await[0]));
            lead.patch(&thread, json!({"held": true})).await.expect(200);
            for (answer, words) in [("First", "Two"), ("Second", "Three")] {
                lead.post(format!("{thread}/messages"), json!({"role": "assistant", "content": answer}))
                    .await
                    .expect(201);
                say(words).await;
            }
            lead.post(format!("{thread}/messages"), json!({"role": "assistant", "content": "Third"}))
                .await
                .expect(201);
            lead.patch(&thread, json!({"held": false})).await.expect(200);
            say("Four").await;

            assert_eq!(user.list("/v1/threads").await.len(), 1, "{protocol}");
            let stored = pluck(&user.list(format!("{thread}/messages")).await, "content");
            assert_eq!(
                stored,
                json!(["One", "OK", "First", "Two", "Second", "Three", "Third", "Four", "OK"])
            );
            assert_eq!(app.provider.take_requests().len(), 2);
        }
    })
    .await;
}

#[tokio::test]
async fn a_run_that_pauses_after_its_thread_was_taken_is_cancelled() {
    with_tenants(
        "[tools.escalate]\nclient = true\n[agents.default]\ntools = ['escalate']",
        async |app, world| {
            world.grant("acme", json!({"agents": ["default"]})).await;
            let gate = Gate::new();
            app.provider.push(Chat::new().gate(&gate).call("escalate", json!({})));
            let mut stream = world.user("acme", "alice").start(json!({"input": "Hi"})).await;
            stream.until("llm_request").await;
            let thread = format!("/v1/threads/{}", stream.thread_id());
            world.admin("acme").patch(thread, json!({"held": true})).await.expect(200);
            gate.open();
            assert_eq!(stream.until("execution_complete").await["status"], "cancelled");
        },
    )
    .await;
}

#[tokio::test]
async fn a_fork_is_held_and_a_replay_is_not() {
    with_tenants("", async |_, world| {
        let (alice, lead) = (world.user("acme", "alice"), world.admin("acme"));
        let run = alice.run(hi()).await;
        let thread = format!("/v1/threads/{}", text(&run["thread_id"]));
        lead.patch(&thread, json!({"held": true})).await.expect(200);
        let replay = lead.post(format!("/v1/runs/{}/replay", id(&run)), json!({"stream": false})).await;
        assert_eq!(replay.expect(200)["output"], "OK");
        assert_eq!(lead.list("/v1/threads?held=true").await.len(), 1);
        assert_eq!(alice.post(format!("{thread}/fork"), json!({})).await.expect(201)["held"], true);
    })
    .await;
}

#[tokio::test]
async fn a_thread_that_is_taken_while_a_hook_checks_the_input_gets_no_answer() {
    with_tenants("[hooks.slow]\nurl = '@TOOLS@/slow'\non = ['input']\nalways = true", async |app, world| {
        let (alice, gate) = (world.user("acme", "alice"), Gate::new());
        app.tools.on("/slow", gate.holding(Reply::json(200, json!({"action": "allow"}))));
        let thread = alice.thread().await;
        let take_over = async {
            eventually("the hook's call", async || !app.tools.requests_to("/slow").is_empty()).await;
            world
                .admin("acme")
                .patch(format!("/v1/threads/{thread}"), json!({"held": true}))
                .await
                .expect(200);
            gate.open();
        };
        let (run, ()) = tokio::join!(alice.run_on(&thread, hi()), take_over);
        assert_eq!((&run["stop_reason"], app.provider.requests().len()), (&json!("held"), 0));
    })
    .await;
}
