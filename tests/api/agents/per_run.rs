use super::*;

const CONFIG: &str = r#"
    [agents.default]
    instructions_template = "Serve {{ context.company }} on {{ today }}.{% if context.vip %} Be quick.{% endif %}"
    tools = ["look", "pay"]
    subagents = ["helper"]
    [agents.helper]
    instructions_template = "Help {{ context.company }}."
    [tools.look]
    [tools.pay]
    [tools.other]
"#;

#[tokio::test]
async fn a_template_prints_the_context_as_text_and_sub_agents_inherit_it() {
    scenario(CONFIG, async |app| {
        app.provider
            .push(Chat::new().call("helper", json!({"input": "Go", "context": {"company": "Other"}})));
        let context = json!({"company": "<A&B> {{ 7 * 7 }}", "plan": "hidden"});
        let run =
            app.run(json!({"input": "Hi", "context": context, "additional_instructions": "More."})).await;

        let (requests, today) = (app.provider.requests(), &text(&run["created_at"])[..10]);
        assert_eq!(system_prompt(&requests[0]), format!("Serve <A&B> {{{{ 7 * 7 }}}} on {today}.\n\nMore."));
        assert_eq!(system_prompt(&requests[1]), "Help <A&B> {{ 7 * 7 }}.");
        assert!(requests.iter().all(|request| !request.json.to_string().contains("hidden")));
    })
    .await;
}

#[tokio::test]
async fn a_missing_value_a_large_context_and_a_runaway_template_are_refused() {
    scenario(CONFIG, async |app| {
        let refusal = async |body| app.post("/v1/runs", body).await.error(400, "invalid_request");
        assert_contains(refusal(json!({"input": "Hi"})).await, "context.company");
        assert_contains(refusal(json!({"context": {"company": "a".repeat(4096)}})).await, "4 KiB");
        for (template, cause) in [
            ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "steps"),
            ("{% for a in range(2000) %}{{ 'a' * 1000 }}{% endfor %}", "bytes"),
            ("{{ context['the key'] }}", "the key"),
            ("{{ context.plan | tojson }}", "context.plan"),
            ("{{ context | tojson(indent=9000000000) }}", "too many arguments"),
            ("{{ dict(a=context) }}", "dict"),
            (&format!("{{% set a = 'a' %}}{}", "{% set a = a ~ a %}".repeat(60)), "steps"),
            ("{{ range(9999) | join(range(9999) | join) }}", "steps"),
        ] {
            app.put("/v1/agents/odd", json!({"instructions_template": template})).await.expect(200);
            assert_contains(refusal(json!({"agent": "odd"})).await, cause);
        }
        assert!(app.list("/v1/threads").await.is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_template_reads_lists_and_cannot_build_them() {
    scenario(CONFIG, async |app| {
        let put = async |template: &str| app.put("/v1/agents/odd", json!({"instructions_template": template})).await;
        for (template, cause) in [
            ("{% set a = [context, context] %}", "only constants"),
            ("{% set a = (context, context) %}", "only constants"),
            ("{% set a = {'a': context} %}", "only constants"),
            ("{{ context.tags * 99999 }}", "`*`"),
            ("{{ context.tags + context.tags }}", "`+`"),
            ("{% for a in context recursive %}{% endfor %}", "recursive"),
            ("{{ context.tags | batch(99999, context) }}", "no filter `batch`"),
            (&format!("{{{{ today{} }}}}", " ~ today".repeat(20_000)), "more than 1000"),
        ] {
            assert_contains(put(template).await.error(400, "invalid_request"), cause);
        }

        put(&format!("{{{{ {}1 }}}}", "-".repeat(997))).await.expect(200);

        let template = "{% for tag in context.tags if tag in ['a', 'b'] %}{{ loop.index ~ tag | upper }} {% endfor %}\
                        {{ context.tags[1:] | join(', ') }}";
        put(template).await.expect(200);
        app.run(json!({"input": "Hi", "agent": "odd", "context": {"tags": ["a", "b", "c"]}})).await;
        assert_eq!(system_prompt(&app.provider.request(0).await), "1A 2B b, c");
    })
    .await;
}

#[tokio::test]
async fn the_header_gives_a_context_to_any_protocol() {
    scenario(CONFIG, async |app| {
        let message = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "Hi"}]});
        let chat = app.post("/v1/agents/helper/ai-sdk", json!({"id": "chat", "messages": [message]}));
        chat.header("runwire-context", r#"{"company":"Caf%C3%A9"}"#).stream().await.finish().await;
        assert_eq!(system_prompt(&app.provider.request(0).await), "Help Café.");
    })
    .await;
}

#[tokio::test]
async fn tools_narrows_the_agents_and_never_widens_them() {
    scenario(CONFIG, async |app| {
        let with = |tools| json!({"input": "Hi", "instructions": "Plain", "tools": tools});
        app.provider.push(Chat::new().call("pay", json!({})));
        let events = app.start(with(json!(["look"]))).await.finish().await;
        assert_eq!(events.one("tool_error")["code"], "unknown_tool");
        app.run(with(json!(["helper"]))).await;
        app.run(with(json!([]))).await;
        let offered: Value = app.provider.requests().iter().map(tool_names).collect();
        assert_eq!(offered, json!([["look"], ["look"], ["helper"], []]));

        let refusal = app.post("/v1/runs", with(json!(["look", "other"]))).await;
        assert_contains(refusal.error(400, "invalid_request"), "tools[1]");
    })
    .await;
}
