//! Which tools the model is told of, and by what names.

use std::collections::HashSet;

use super::fake::*;
use crate::{
    support::*,
    tools::{offered, outcome_of},
};

/// Makes a run, and returns the names of its tools and its warnings.
pub async fn tools_of_a_run(app: &App, node: &Node) -> (Vec<String>, Vec<String>) {
    let events = node.start(json!({"input": "Go"})).await.finish().await;
    assert_eq!(events.one("execution_complete")["status"], "completed");
    let names = offered(&app.provider.requests().pop().unwrap()).into_iter().map(String::from).collect();
    (names, events.of("warning").iter().map(|warning| text(&warning["message"]).into()).collect())
}

#[tokio::test]
async fn every_page_is_listed_and_filtered() {
    for transport in TRANSPORTS {
        let fake = Fake::new(&["e", "d", "c", "b", "a"]).await;
        let filter = "include = [\"a\", \"b\", \"e\"]\nexclude = [\"b\"]";
        scenario(&fake.config(transport, filter), async |app| {
            let (names, warnings) = tools_of_a_run(app, app).await;
            assert_eq!(names, ["fake__a", "fake__e"]);
            assert_eq!(warnings, [""; 0]);
            let first = &app.provider.request(0).await.json["tools"][0]["function"];
            assert_eq!(first["description"], "Does a");
            assert_eq!(first["parameters"], json!({"type": "object", "properties": {}}));
            assert_eq!(outcome_of(app, "fake__b", says("hidden")).await["code"], "unknown_tool");
        })
        .await;
    }
}

#[tokio::test]
async fn names_are_portable_distinct_and_the_same_on_every_node() {
    let long = "x".repeat(70);
    let originals = ["get_time", "get.time", "get/time", "天气", "時間", &long, &format!("{long}y")];
    let fake = Fake::new(&originals).await;
    scenario(&fake.config(Transport::Http, ""), async |app| {
        let (names, _) = tools_of_a_run(app, app).await;
        for name in &names {
            assert!(name.len() <= 64 && name.starts_with("fake__"), "{name}");
            assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'), "{name}");
            assert_eq!(outcome_of(app, name, says("hi")).await["result"], "hi");
        }
        let calls = fake.received("tools/call");
        let called: HashSet<_> = calls.iter().map(|call| text(&call["params"]["name"])).collect();
        assert_eq!(called, HashSet::from(originals));

        fake.state.lock().tools.remove(0);
        fake.state.lock().tools.reverse();
        let remaining: Vec<_> = names.into_iter().filter(|name| name != "fake__get_time").collect();
        assert_eq!(tools_of_a_run(app, &app.add_node().await).await.0, remaining);
    })
    .await;
}

#[tokio::test]
async fn a_bad_schema_a_twin_or_a_misspelt_name_is_a_warning_and_the_rest_works() {
    let fake = Fake::new(&["good", "good", "write"]).await;
    let schema = json!({"type": "object", "properties": {"a": {"type": "text"}}});
    fake.state.lock().tools.push(json!({"name": "bad", "inputSchema": schema}));
    scenario(&fake.config(Transport::Http, "approval = [\"wrte\"]"), async |app| {
        let (names, warnings) = tools_of_a_run(app, app).await;
        assert_eq!(names, ["fake__good", "fake__write"]);
        assert_eq!(warnings.len(), 3, "{warnings:?}");
        assert_contains(&warnings[0], "no tool `wrte`, which `approval` names");
        assert_contains(&warnings[1], "the tool `bad`");
        assert_contains(&warnings[2], "two tools are named `fake__good`");
    })
    .await;
}

#[tokio::test]
async fn a_changed_list_is_read_again() {
    for transport in TRANSPORTS {
        let fake = Fake::new(&["old"]).await;
        scenario(&fake.config(transport, ""), async |app| {
            fake.state.lock().next_tools = Some(vec![tool("new")]);
            outcome_of(app, "fake__old", says("bye")).await;
            eventually("the new tool", async || tools_of_a_run(app, app).await.0 == ["fake__new"]).await;
        })
        .await;
    }
}

#[tokio::test]
async fn a_server_without_initialize_is_discovered() {
    for transport in TRANSPORTS {
        let fake = Fake::new(&["echo"]).await;
        fake.state.lock().modern = true;
        scenario(&fake.config(transport, ""), async |app| {
            assert_eq!(outcome_of(app, "fake__echo", says("hi")).await["result"], "hi");
        })
        .await;
    }
}

#[tokio::test]
async fn the_model_gets_each_tool_the_servers_instructions_and_a_list_once() {
    for last_cursor in ["", "2"] {
        let fake = Fake::new(&["a", "b", "c"]).await;
        fake.state.lock().last_cursor = Some(last_cursor);
        fake.state.lock().instructions = Some("Call a before b.");
        scenario(&fake.config(Transport::Http, ""), async |app| {
            assert_eq!(
                tools_of_a_run(app, app).await,
                (["fake__a", "fake__b", "fake__c"].map(String::from).into(), vec![])
            );
            assert_contains(
                text(&app.provider.request(0).await.messages()[0]["content"]),
                "Call a before b.",
            );

            let content = json!([{"type": "text", "text": "Oslo"}, {"type": "text", "text": "{\"n\": 1}"}]);
            let result = json!({"content": content, "structuredContent": {"result": ["Oslo", {"n": 1}]}});
            app.provider.push(Chat::new().call("fake__a", json!({"result": result})));
            app.run(json!({"input": "Go"})).await;
            assert_eq!(app.provider.request(2).await.last_message()["content"], "Oslo\n{\"n\": 1}");

            app.run(json!({"input": "Go", "tools": []})).await;
            assert_eq!(app.provider.request(3).await.messages().len(), 1, "no tools, no instructions");
        })
        .await;
    }
}
