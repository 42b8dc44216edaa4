use super::*;

#[tokio::test]
async fn usage_is_summed_by_any_grouping_and_outlives_its_threads() {
    with_owners("", async |app| {
        let (admin, acme) = (app.with_key(ADMIN), acting(app, "acme"));
        app.provider.push(spend("helper"));
        let run = acme.run(json!({"input": "Hi"})).await;
        acting(app, "globex").run(json!({"input": "Hi", "model": "mock/free"})).await;
        acme.delete(format!("/v1/threads/{}", text(&run["thread_id"]))).await.expect(204);

        let today = &text(&run["created_at"])[..10];
        let rows =
            admin.list(format!("/v1/usage?from={today}&to={today}&group_by=owner,agent,model,day")).await;
        let fields = ["owner", "agent", "model", "calls", "prompt_tokens", "total_tokens", "cost_usd"];
        let rows: Vec<Value> =
            rows.iter().map(|row| fields.iter().map(|field| row[field].clone()).collect()).collect();
        assert_eq!(
            json!(rows),
            json!([
                ["acme", "default", "mock/model", 2, 180, 200, 0.2],
                ["acme", "helper", "mock/model", 1, 90, 100, 0.1],
                ["globex", "default", "mock/free", 1, 90, 100, null],
            ])
        );
        assert_eq!(pluck(&admin.list("/v1/usage").await, "total_tokens"), json!([400]));
        assert_eq!(pluck(&acme.list("/v1/usage?group_by=owner").await, "owner"), json!(["acme"]));
        assert!(admin.list("/v1/usage?to=2020-01-01").await.is_empty());
        assert_contains(
            admin.get("/v1/usage?group_by=colour").await.error(400, "invalid_request"),
            "group_by",
        );
        assert_contains(admin.get("/v1/usage?from=yesterday").await.error(400, "invalid_request"), "from");
    })
    .await;
}
