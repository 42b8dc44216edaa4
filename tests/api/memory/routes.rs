//! `/v1/memories`.

use super::*;

#[tokio::test]
async fn a_person_adds_lists_corrects_and_deletes_notes() {
    scenario(CONFIG, async |app| {
        let note = app.post("/v1/memories", json!({"text": "Likes tea"})).await.expect(201);
        assert_eq!((&note["owner"], &note["run_id"]), (&json!("default"), &Value::Null));
        assert_eq!(app.post("/v1/memories", json!({"text": "Likes tea"})).await.expect(200), note);
        let (path, longest) = (format!("/v1/memories/{}", id(&note)), "語".repeat(1000));
        assert_eq!(app.get(&path).await.expect(200), note);
        add(app, &longest).await;

        let changed = app.patch(&path, json!({"text": "Likes coffee"})).await.expect(200);
        assert!(changed["created_at"] == note["created_at"] && changed["updated_at"] != note["updated_at"]);
        assert_eq!(pluck(&app.list("/v1/memories?limit=1").await, "text"), json!([longest, "Likes coffee"]));
        assert_eq!(app.list("/v1/memories?query=coffee").await, [changed]);
        assert!(app.list("/v1/memories?query=tea").await.is_empty());

        for body in [json!({}), json!({"text": "\n"}), json!({"text": longest + "."}), json!({"text": 1})] {
            assert_contains(
                app.post("/v1/memories", body.clone()).await.error(400, "invalid_request"),
                "text",
            );
            assert_contains(app.patch(&path, body).await.error(400, "invalid_request"), "text");
        }
        app.get("/v1/memories?query=").await.error(400, "invalid_request");
        app.get("/v1/memories?query=tea&cursor=-1").await.error(400, "invalid_cursor");

        app.delete(&path).await.expect(204);
        app.delete(&path).await.error(404, "not_found");
        app.get("/v1/memories/nonsense").await.error(404, "not_found");
    })
    .await;
}

#[tokio::test]
async fn requests_at_once_do_not_pass_the_limit_which_is_each_owners_own() {
    let test = async |app: &App| {
        let acme = acting(app, "acme");
        let answers =
            together((0..8).map(|n| acme.post("/v1/memories", json!({"text": n.to_string()})))).await;
        let refused: Vec<_> = answers.iter().filter(|answer| answer.status != 201).collect();
        assert_eq!(refused.len(), 5);
        assert_contains(refused[0].error(409, "memory_full"), "memories_per_owner (3)");
        add(&acting(app, "globex"), "Room").await;
    };
    Setup::new("[limits]\nmemories_per_owner = 3").env("RUNWIRE_API_KEY", ADMIN).run(test).await;
}
