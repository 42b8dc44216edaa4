//! What frameworks send. `tests/python` has the frameworks themselves.

use crate::support::*;

const CONFIG: &str = r#"
    [agents.default]
    tools = ["pay"]
    subagents = ["helper"]
    action_timeout_secs = 1
    [agents.patient]
    subagents = ["asker"]
    [agents.helper]
    tools = ["confirm"]
    action_timeout_secs = 1
    [agents.asker]
    tools = ["confirm", "erase"]
    [tools.pay]
    [tools.confirm]
    client = true
    [tools.erase]
    approval = true
"#;

fn user(content: &str) -> Value {
    json!({"role": "user", "content": content})
}

fn function(name: &str) -> Value {
    json!({"type": "function", "function": {"name": name}})
}

fn run_of(response: &Response) -> String {
    response.header("runwire-run-id").unwrap().into()
}

#[tokio::test]
async fn a_completion_whose_calls_are_never_answered_ends_and_does_nothing_more() {
    scenario(CONFIG, async |app| {
        let own = [Chat::new().call("final_result", json!({}))];
        let of_subagent =
            [Chat::new().call("helper", json!({"input": "Ask"})), Chat::new().call("confirm", json!({}))];
        for script in [&own[..], &of_subagent] {
            app.provider.take_requests();
            script.iter().for_each(|reply| app.provider.push(reply.clone()));
            let body =
                json!({"model": "default", "messages": [user("Hi")], "tools": [function("final_result")]});
            let response = app.post("/v1/chat/completions", body).await;
            assert_eq!(response.expect(200)["choices"][0]["finish_reason"], "tool_calls");

            let events = app.follow(&run_of(&response)).await.finish().await;
            assert_eq!(events.one("execution_complete")["stop_reason"], "expired");
            assert_eq!(events.one("tool_error")["code"], "expired");
            assert_eq!(app.provider.requests().len(), script.len());
        }
    })
    .await;
}

#[tokio::test]
async fn a_sub_agents_pause_reaches_the_caller_who_can_answer_it() {
    scenario(CONFIG, async |app| {
        let script = |tool| {
            app.provider.push(Chat::new().call("asker", json!({"input": "Ask"})));
            app.provider.push(Chat::new().call(tool, json!({})));
            app.provider.push(Chat::new().text("Asked"));
            app.provider.push(Chat::new().text("Done"));
        };
        script("confirm");
        let run = app.run(json!({"agent": "patient", "input": "Hi"})).await;
        let action = &app.wait(&id(&run)).await["pending_actions"][0];
        assert_eq!((&run["status"], &action["agent"]), (&json!("running"), &json!("asker")));
        let answer = json!({"actions": [{"tool_call_id": action["tool_call_id"], "result": "yes"}]});
        app.post(format!("/v1/runs/{}/actions", text(&action["run_id"])), answer).await.expect(200);
        assert_eq!(app.wait(&id(&run)).await["output"], "Done");

        script("confirm");
        let complete = async |messages: Value| {
            let response = app.post("/v1/chat/completions", json!({"model": "patient", "messages": messages})).await;
            response.expect(200)["choices"][0]["message"].take()
        };
        let asking = complete(json!([user("Hi")])).await;
        let result = json!({"role": "tool", "tool_call_id": asking["tool_calls"][0]["id"], "content": "yes"});
        assert_eq!(complete(json!([user("Hi"), asking, result])).await["content"], "Done");

        script("erase");
        let first = app.post("/v1/responses", json!({"model": "patient", "input": "Hi"})).await.expect(200);
        let approval = json!({"type": "mcp_approval_response", "approval_request_id": first["output"][0]["id"], "approve": true});
        let body = json!({"model": "patient", "previous_response_id": first["id"], "input": [approval]});
        assert_eq!(app.post("/v1/responses", body).await.expect(200)["output"][0]["content"][0]["text"], "Done");
        assert_eq!((app.tools.requests().len(), app.list("/v1/runs?agent=patient").await.len()), (1, 3));
    })
    .await;
}

#[tokio::test]
async fn each_request_forces_its_own_first_call() {
    scenario(CONFIG, async |app| {
        let tools = json!([{"type": "function", "name": "locate"}]);
        let mut body = json!({"model": "default", "input": "Hi", "tools": tools, "tool_choice": "required"});
        ["locate", "pay"].into_iter().for_each(|name| app.provider.push(Chat::new().call(name, json!({}))));
        body["model"] = "patient".into();
        let first = app.post("/v1/responses", body.clone()).await.expect(200);
        body["previous_response_id"] = first["id"].clone();
        body["input"] = json!([{"type": "function_call_output", "call_id": first["output"][0]["call_id"], "output": "Oslo"}]);
        app.post("/v1/responses", body).await.expect(200);
        let choices: Value = app.provider.requests().iter().map(|it| it.json["tool_choice"].clone()).collect();
        assert_eq!(choices, json!(["required", "required", null]));
    })
    .await;
}

#[tokio::test]
async fn a_coding_clients_tools_work_or_are_warned_of() {
    scenario(CONFIG, async |app| {
        let grammar = json!({"type": "grammar", "syntax": "lark", "definition": "start: PATCH"});
        let tools = json!([
            {"type": "custom", "name": "apply_patch", "format": grammar},
            {"type": "namespace", "name": "mcp__docs__", "tools": [{"type": "function", "name": "find"}]},
            {"type": "web_search", "external_web_access": false},
        ]);
        app.provider.push(
            Chat::new().call("apply_patch", json!({"input": "*** Begin"})).call("mcp__docs__find", json!({})),
        );
        let mut body = json!({"model": "patient", "input": [user("Fix it")], "tools": tools,  "top_k": 3});
        let response = app.post("/v1/responses", body.clone()).await;
        let calls = response.expect(200)["output"].take();
        assert_eq!(
            (&calls[0]["type"], &calls[0]["input"]),
            (&json!("custom_tool_call"), &json!("*** Begin"))
        );
        assert_eq!((&calls[1]["namespace"], &calls[1]["name"]), (&json!("mcp__docs__"), &json!("find")));
        assert_contains(app.provider.request(0).await.json["tools"].to_string(), "start: PATCH");

        let output =
            |kind: &str, call: &Value| json!({"type": kind, "call_id": call["call_id"], "output": "done"});
        let outputs =
            [output("custom_tool_call_output", &calls[0]), output("function_call_output", &calls[1])];
        body["input"] = json!([user("Fix it"), calls[0], calls[1], outputs[0], outputs[1]]);
        assert_eq!(run_of(&app.post("/v1/responses", body).await), run_of(&response));
        let events = app.events(&run_of(&response)).await;
        let warnings = json!(events.of("warning")).to_string();
        assert!(
            events.of("warning").len() == 2 && warnings.contains("web_search") && warnings.contains("top_k"),
            "{warnings}"
        );
    })
    .await;
}

#[tokio::test]
async fn a_setting_that_is_not_passed_on_is_warned_of() {
    scenario("", async |app| {
        for (name, value) in [
            ("prediction", json!({"type": "content", "content": "Hello"})),
            ("prompt_cache_retention", json!("24h")),
            ("prompt_cache_options", json!({"mode": "explicit"})),
        ] {
            let body = json!({"model": "default", "messages": [user("Hi")], name: value});
            let response = app.post("/v1/chat/completions", body).await;
            let events = app.events(&run_of(&response)).await;
            assert_contains(text(&events.one("warning")["message"]), name);
        }
    })
    .await;
}

#[tokio::test]
async fn empty_messages_a_system_message_alone_and_odd_tool_names_are_accepted() {
    scenario(CONFIG, async |app| {
        let answer = json!({"role": "assistant", "content": "Yes?"});
        let histories = [
            json!([user(""), answer, user("Hi")]),
            json!([user("")]),
            json!([{"role": "user", "content": []}]),
            json!([{"role": "system", "content": "Write a poem."}]),
        ];
        for messages in histories {
            let body = json!({"model": "default", "messages": messages, "tools": [function("1password_get"), function("recall")]});
            assert_eq!(app.post("/v1/chat/completions", body).await.expect(200)["choices"][0]["message"]["content"], "OK");
            app.post("/v1/responses", json!({"model": "default", "input": messages})).await.expect(200);
        }
    })
    .await;
}

#[tokio::test]
async fn a_forced_call_whose_arguments_do_not_fit_is_forced_once_more() {
    scenario(CONFIG, async |app| {
        let city = json!({"name": "City", "parameters": {"type": "object", "required": ["name"]}});
        let tools = json!([{"type": "function", "function": city}]);
        let body =
            json!({"model": "patient", "messages": [user("Hi")], "tools": tools, "tool_choice": "required"});
        for (second, expected) in [
            (json!({"name": "Oslo"}), json!(["required", "required"])),
            (json!({}), json!(["required", "required", null])),
        ] {
            app.provider.push(Chat::new().call("City", json!({})));
            app.provider.push(Chat::new().call("City", second));
            app.post("/v1/chat/completions", body.clone()).await.expect(200);
            let choices: Value =
                app.provider.take_requests().iter().map(|it| it.json["tool_choice"].clone()).collect();
            assert_eq!(choices, expected);
        }
    })
    .await;
}

#[tokio::test]
async fn a_choice_finds_a_tool_in_its_namespace_and_narrows_the_agents_tools_too() {
    scenario(CONFIG, async |app| {
        let find = json!({"type": "function", "name": "find"});
        let tools =
            json!([{"type": "namespace", "name": "docs", "description": "The manual", "tools": [find]}]);
        let allowed =
            json!({"type": "allowed_tools", "mode": "auto", "tools": [find, {"type": "web_search"}]});
        for choice in [&find, &allowed] {
            let body = json!({"model": "default", "input": "Hi", "tools": tools, "tool_choice": choice});
            app.post("/v1/responses", body).await.expect(200);
        }
        assert_eq!(app.provider.request(0).await.json["tool_choice"]["function"]["name"], "docs__find");
        let offered = app.provider.request(1).await.json["tools"].clone();
        assert_eq!(offered.as_array().unwrap().len(), 1, "{offered}");
        assert_contains(offered.to_string(), "The manual");
    })
    .await;
}

#[tokio::test]
async fn a_retried_completion_also_ends_if_it_is_never_answered() {
    scenario(CONFIG, async |app| {
        app.provider.push(Reply::error(402, "No credit"));
        app.provider.push(Chat::new().call("final_result", json!({})));
        let body = json!({"model": "default", "messages": [user("Hi")], "tools": [function("final_result")]});
        app.post("/v1/chat/completions", body).await;
        let failed = app.list("/v1/runs").await.remove(0);
        let run = crate::retry::retry(app, &failed).await.expect(200);
        let events = app.follow(&id(&run)).await.finish().await;
        assert_eq!(events.one("execution_complete")["stop_reason"], "expired");
    })
    .await;
}
