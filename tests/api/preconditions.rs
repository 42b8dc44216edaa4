//! `ETag` and `If-Match`, on agents and schedules.

use crate::{
    schedules::{RARELY, create, fired, make_due},
    support::*,
};

fn tag(response: Response) -> String {
    response.expect(200);
    response.header("etag").unwrap().into()
}

#[tokio::test]
async fn of_two_changes_to_one_agent_the_second_is_a_conflict() {
    scenario("", async |app| {
        let put = |words: &str| app.put("/v1/agents/shop", json!({"instructions": words}));
        put("A").header("if-match", "*").await.error(412, "precondition_failed");
        let first = tag(put("A").header("if-none-match", "*").await);
        put("B").header("if-none-match", "*").await.error(412, "precondition_failed");
        assert_eq!(tag(app.get("/v1/agents/shop").await), first);

        let both = together(["B", "C"].map(|words| put(words).header("if-match", &first))).await;
        assert_eq!(both.iter().filter(|response| response.status == 412).count(), 1);
        app.delete("/v1/agents/shop").header("if-match", &first).await.error(412, "precondition_failed");
        let second = tag(app.get("/v1/agents/shop").await);
        app.delete("/v1/agents/shop").header("if-match", format!("{first}, W/{second}")).await.expect(204);
        put("D").header("if-match", &second).await.error(412, "precondition_failed");
    })
    .await;
}

#[tokio::test]
async fn a_schedules_tag_outlasts_a_firing_and_not_a_change() {
    scenario("", async |app| {
        let path = create(app, json!({"cron": RARELY, "run": {"input": "Hi"}})).await;
        let first = tag(app.get(&path).await);
        make_due(app).await;
        fired(app, &path, 1).await;

        let change =
            |input: &str| app.patch(&path, json!({"run": {"input": input}})).header("if-match", &first);
        let second = tag(change("Mine").await);
        change("Theirs").await.error(412, "precondition_failed");
        app.delete(&path).header("if-match", &first).await.error(412, "precondition_failed");
        assert_eq!(app.get(&path).await.expect(200)["run"]["input"], "Mine");
        app.delete(&path).header("if-match", second).await.expect(204);
    })
    .await;
}
