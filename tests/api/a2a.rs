//! Agents by A2A. The official clients drive the usual paths, in `tests/clients` and `tests/python`.

use crate::{support::*, tenants::with_tenants};

const PATH: &str = "/v1/agents/default/a2a";
const AGENTS: &str = r#"
    [agents.default]
    tools = ["pay", "locate", "look"]
    [agents.other]
    [tools.pay]
    approval = true
    [tools.locate]
    client = true
    [tools.look]
"#;

fn request(client: &Client, method: &str, params: Value) -> Call {
    client.post(PATH, json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}))
}

async fn call(client: &Client, method: &str, params: Value) -> Value {
    request(client, method, params).await.expect(200)
}

/// `more` goes into the message.
pub fn says(text: &str, more: Value) -> Value {
    let mut message =
        json!({"messageId": uuid::Uuid::new_v4(), "role": "ROLE_USER", "parts": [{"text": text}]});
    json_patch::merge(&mut message, &more);
    json!({"message": message})
}

async fn send(client: &Client, params: Value) -> Value {
    let mut response = call(client, "SendMessage", params).await;
    assert!(response["error"].is_null(), "{response}");
    response["result"]["task"].take()
}

pub fn state(task: &Value) -> &str {
    text(&task["status"]["state"]).trim_start_matches("TASK_STATE_")
}

#[tokio::test]
async fn no_artifact_keeps_text_that_was_withdrawn_or_was_no_answer() {
    scenario(AGENTS, async |app| {
        // Each gate holds a model call until the client has its text.
        let gates = [Gate::new(), Gate::new(), Gate::new()];
        app.provider.push(Chat::new().text("Let me look").call("look", json!({})));
        app.provider.push(Chat::new().text("Withdrawn").gate(&gates[0]).unfinished());
        app.provider.push(Chat::new().text("Whole").gate(&gates[1]));
        app.provider.push(Chat::new().text("Doomed").gate(&gates[2]).unfinished());
        app.provider.push(Reply::error(400, "no"));
        for (expected, end) in [
            (&["Let me look", "", "Withdrawn", "", "Whole", "Whole"][..], "COMPLETED"),
            (&["Doomed", ""], "FAILED"),
        ] {
            let mut stream =
                request(app, "SendStreamingMessage", says("Go", json!({}))).stream().await.unaudited();
            let (mut drafts, mut last) = (Vec::new(), Value::Null);
            while let Some(mut event) = stream.next().await {
                last = event["result"].take();
                let update = &last["artifactUpdate"];
                let Some(text) = update["artifact"]["parts"][0]["text"].as_str() else { continue };
                assert_eq!(update["append"], false);
                drafts.push(text.to_owned());
                ["Withdrawn", "Whole", "Doomed"]
                    .iter()
                    .zip(&gates)
                    .filter(|(it, _)| **it == text)
                    .for_each(|(_, gate)| gate.open());
            }
            assert_eq!(drafts, expected);
            assert_eq!(state(&last["statusUpdate"]), end);
            let task = call(app, "GetTask", json!({"id": last["statusUpdate"]["taskId"]})).await.to_string();
            assert!(!task.contains("Withdrawn") && !task.contains("Doomed"), "{task}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_pause_takes_only_a_clear_answer_and_a_repeated_message_does_nothing_twice() {
    scenario(AGENTS, async |app| {
        app.provider.push(Chat::new().call("pay", json!({})));
        app.provider.push(Chat::new().call("pay", json!({})).call("locate", json!({})));
        let first = says("Go", json!({"contextId": "our-own-name"}));
        let task = send(app, first.clone()).await;
        assert_eq!((state(&task), text(&task["contextId"])), ("INPUT_REQUIRED", "our-own-name"));
        assert_eq!(send(app, first).await["id"], task["id"]);

        let to_task = json!({"taskId": task["id"]});
        for (params, code) in [
            (says("Perhaps", to_task.clone()), -32602),
            (says("yes", json!({"taskId": task["id"], "contextId": "another"})), -32602),
            (says("Something else", json!({"contextId": "our-own-name"})), -32000),
        ] {
            assert_eq!(call(app, "SendMessage", params).await["error"]["code"], code);
        }
        let other = app.add_node().await;
        let yes = says("yes", to_task.clone());
        let second = send(&other, yes.clone()).await["status"]["message"].take();
        assert_eq!(send(app, yes).await["status"]["message"], second);
        assert_eq!(second["parts"][1]["data"]["form"]["required"], json!(["approve_1", "result_2"]));

        let values =
            json!({"taskId": task["id"], "parts": [{"data": {"approve_1": false, "result_2": "Oslo"}}]});
        assert_eq!(state(&send(app, says("", values)).await), "COMPLETED");
        assert_eq!(app.provider.request(2).await.last_message()["content"], "Oslo");
        assert_eq!(app.tools.requests_to("/pay").len(), 1);
        assert_eq!(call(app, "SendMessage", says("More", to_task)).await["error"]["code"], -32004);

        send(app, says("More", json!({"contextId": "our-own-name"}))).await;
        assert_eq!(app.list("/v1/threads").await.len(), 1);
    })
    .await;
}

#[tokio::test]
async fn tasks_are_listed_by_page_and_state_and_cancelled_on_any_node() {
    scenario(AGENTS, async |app| {
        app.provider.push(Chat::new().text("Half").finish("length"));
        let failed = send(app, says("Go", json!({}))).await;
        let done = send(app, says("Go", json!({"contextId": failed["contextId"]}))).await;
        app.run(json!({"input": "Go", "agent": "other"})).await;
        app.provider.push(Chat::new().hang());
        let mut params = says("Go", json!({}));
        params["configuration"] = json!({"returnImmediately": true});
        let slow = send(app, params).await;

        let other = app.add_node().await;
        let list = async |params| {
            let page = call(&other, "ListTasks", params).await["result"].take();
            (
                pluck(page["tasks"].as_array().unwrap(), "id"),
                page["totalSize"].clone(),
                page["nextPageToken"].clone(),
            )
        };
        let (first, total, token) = list(json!({"pageSize": 2})).await;
        assert_eq!((first, total), (json!([slow["id"], done["id"]]), json!(3)));
        assert_eq!(list(json!({"pageToken": token})).await, (json!([failed["id"]]), json!(3), json!("")));
        assert_eq!(list(json!({"status": "TASK_STATE_FAILED"})).await.0, json!([failed["id"]]));
        assert_eq!(list(json!({"contextId": done["contextId"]})).await.1, 2);

        for _ in 0..2 {
            assert_eq!(
                state(&call(&other, "CancelTask", json!({"id": slow["id"]})).await["result"]),
                "CANCELED"
            );
        }
    })
    .await;
}

#[tokio::test]
async fn what_the_card_does_not_claim_is_refused_by_its_own_code() {
    scenario("", async |app| {
        let card = app.get(format!("{PATH}/.well-known/agent-card.json")).await.expect(200);
        assert_eq!(card["supportedInterfaces"][0]["url"], app.url(PATH));
        assert_eq!(card["capabilities"]["pushNotifications"], false);
        let mut pushed = says("Go", json!({}));
        pushed["configuration"] = json!({"taskPushNotificationConfig": {"url": "https://example.com"}});
        for (method, params, code) in [
            ("SendMessage", pushed, -32003),
            ("CreateTaskPushNotificationConfig", json!({}), -32003),
            ("GetExtendedAgentCard", Value::Null, -32004),
            ("message/send", json!({}), -32009),
            ("Dance", json!({}), -32601),
            ("GetTask", json!({"id": "none"}), -32001),
            ("GetTask", json!({}), -32602),
            ("SendMessage", says("Go", json!({"parts": []})), -32602),
            ("SendMessage", says("Go", json!({"contextId": uuid::Uuid::now_v7()})), -32602),
            ("ListTasks", json!({"contextId": "\u{0}"}), -32602),
        ] {
            assert_eq!(call(app, method, params).await["error"]["code"], code, "{method}");
        }
        assert_eq!(app.request(Method::POST, PATH).body("{").await.expect(200)["error"]["code"], -32700);
        assert_eq!(app.provider.requests().len(), 0);
    })
    .await;
}

#[tokio::test]
async fn owners_and_tenants_are_kept_apart_and_to_their_quotas() {
    with_tenants(AGENTS, async |app, world| {
        world.grant("acme", json!({"agents": ["default"]})).await;
        let alice = world.user("acme", "alice");
        app.provider.push(Chat::new().call("pay", json!({})).usage(100, 20));
        let task = send(&alice, says("Secret", json!({}))).await;
        for stranger in [world.user("acme", "bob"), world.user("globex", "alice"), world.admin("globex")] {
            for method in ["GetTask", "CancelTask", "SubscribeToTask"] {
                assert_eq!(call(&stranger, method, json!({"id": task["id"]})).await["error"]["code"], -32001);
            }
            for (more, code) in
                [(json!({"taskId": task["id"]}), -32001), (json!({"contextId": task["contextId"]}), -32602)]
            {
                assert_eq!(call(&stranger, "SendMessage", says("yes", more)).await["error"]["code"], code);
            }
            assert_eq!(call(&stranger, "ListTasks", json!({})).await["result"]["totalSize"], 0);
        }
        alice.get("/v1/agents/other/a2a/.well-known/agent-card.json").await.error(404, "not_found");

        world.operator.put("/v1/tenants/acme/quota", json!({"tokens_per_day": 100})).await.expect(200);
        let refusal = request(&alice, "SendMessage", says("Go", json!({}))).await;
        assert_eq!(refusal.expect(200)["error"]["data"][0]["reason"], "QUOTA_EXCEEDED");
        assert!(refusal.header("retry-after").is_some());
    })
    .await;
}

#[tokio::test]
async fn a_yes_counts_only_for_the_question_that_its_sender_was_shown() {
    let config = "[agents.default]\nsubagents = ['clerk']\n[agents.clerk]\ntools = ['pay']\n[tools.pay]\napproval = true";
    scenario(config, async |app| {
        let slow = Gate::new();
        let pay = |to: &str| Chat::new().call("pay", json!({"to": to}));
        let held = Reply::from(pay("first")).after(&slow);
        app.provider.respond(move |request| match request.last_message()["content"].as_str() {
            Some("Go") => {
                Chat::new().call("clerk", json!({"input": "1"})).call("clerk", json!({"input": "2"})).into()
            }
            Some("1") => held.clone(),
            Some("2") => pay("second").into(),
            _ if request.messages().len() < 4 && request.messages()[0]["content"] == "1" => {
                pay("third").into()
            }
            _ => Chat::new().text("OK").into(),
        });
        let question = |task: &Value| {
            task["status"]["message"]["parts"][1]["data"]["pending_actions"][0]["arguments"]["to"].clone()
        };
        let paid = || pluck(app.tools.requests_to("/pay").iter().map(|call| &call.json), "to");
        let task = send(app, says("Go", json!({}))).await;
        let run = text(&task["id"]);
        let pending =
            async || pluck(app.get_run(run).await["pending_actions"].as_array().unwrap(), "arguments");
        assert_eq!(question(&task), "second");
        slow.open();
        eventually("both pauses", async || pending().await[1].is_object()).await;

        let yes = || says("yes", json!({"taskId": run}));
        assert_eq!(question(&send(app, yes()).await), "first");
        eventually("one payment", async || paid() == json!(["second"])).await;

        // Somebody else answers that one, and the run pauses again.
        eventually("one pause", async || pending().await == json!([{"to": "first"}])).await;
        crate::actions::approve(app, &app.get_run(run).await).await.expect(200);
        eventually("the next pause", async || pending().await == json!([{"to": "third"}])).await;
        assert_eq!(question(&send(app, yes()).await), "third");
        assert_eq!(paid(), json!(["second", "first"]));
        assert_eq!(state(&send(app, yes()).await), "COMPLETED");
    })
    .await;
}
