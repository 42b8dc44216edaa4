//! What a refusal costs, and what is learnt from it.

use super::*;

const BRIEF: &str = "[agents.default]\ninstructions = \"Be brief.\"";

#[tokio::test]
async fn a_refused_attachment_costs_only_itself_and_is_paid_for_once() {
    scenario(BRIEF, async |app| {
        for (status, words) in [(400, "Unsupported image"), (413, "Too big"), (422, "Nope"), (500, "Oops")] {
            refuse(app, status, words, |request| carries(request, &picture("bad.png")));
            let thread = app.thread().await;
            let both = json!([picture("bad.png"), picture("a-good-one.png")]);
            let first = answered(app, &thread, json!({"input": both})).await;
            let next = answered(app, &thread, json!({"input": [picture("later.png")]})).await;
            assert_eq!(next.calls, 1);
            assert!(carries(&next.request, &picture("later.png")));
            for run in [first, next] {
                assert!(carries(&run.request, &picture("a-good-one.png")));
                assert_eq!(run.request.messages()[0]["role"], "system");
                assert_contains(body(&run.request), "(bad.png, image/png) is left out");
                assert_eq!(run.warnings.len(), 1);
                assert_contains(&run.warnings[0], "bad.png");
            }
            assert_eq!(app.messages(&thread).await[0]["parts"], both);
        }
    })
    .await;
}

#[tokio::test]
async fn what_a_model_demands_is_remembered_for_the_owners_other_threads() {
    type Objection = fn(&Request) -> bool;
    let cases: [(u16, &str, Objection); 3] = [
        (500, "System role not supported", |request| {
            request.messages().iter().any(|it| it["role"] == "system")
        }),
        (400, "System message must be at the beginning", |request| {
            request.messages()[1..].iter().any(|it| it["role"] == "system")
        }),
        (404, "No endpoints found that support image input", |request| body(request).contains("image_url")),
    ];
    scenario(BRIEF, async |app| {
        for (status, words, objection) in cases {
            refuse(app, status, words, objection);
            let history = [said("user", json!([picture("a.png")])), said("system", "A rule.")];
            let ask = json!({"input": "Hello?", "model": format!("mock/{status}")});
            assert!(answered(app, &thread_of(app, &history).await, ask.clone()).await.calls > 1);
            let other = answered(app, &thread_of(app, &history).await, ask).await;
            assert_eq!((other.calls, other.warnings.len()), (1, usize::from(status != 400)));
            assert_contains(body(&other.request), "Be brief.");
            assert_contains(body(&other.request), "A rule.");
        }
    })
    .await;
}

#[tokio::test]
async fn an_outage_changes_nothing_and_teaches_nothing() {
    scenario(BRIEF, async |app| {
        let (thread, ask) = (app.thread().await, json!({"input": [picture("a.png")]}));
        (0..4).for_each(|_| app.provider.push(refusal(500, "Oops")));
        let run = answered(app, &thread, ask.clone()).await;
        assert_eq!(run.request.body, app.provider.request(0).await.body);

        refuse(app, 500, "Oops", |_| true);
        assert_eq!(app.run_on(&thread, ask.clone()).await["status"], "failed");
        refuse(app, 500, "Oops", |_| false);
        let run = answered(app, &thread, ask).await;
        assert_eq!((run.warnings.len(), &run.request.messages()[0]["role"]), (0, &json!("system")));
    })
    .await;
}

#[tokio::test]
async fn a_message_that_is_refused_fails_its_own_run_and_no_later_one() {
    scenario(BRIEF, async |app| {
        refuse(app, 400, "Nope", |request| body(request).contains("FORBIDDEN"));
        let history = [said("system", "A rule."), said("user", "Earlier"), said("assistant", "Yes")];
        let thread = thread_of(app, &history).await;
        assert_eq!(app.run_on(&thread, json!({"input": "FORBIDDEN"})).await["status"], "failed");
        let run = answered(app, &thread, json!({"input": "Hello?"})).await;
        let sent = json!(["Be brief.\n\nA rule.", "Earlier", "Yes", "[m4 is left out]\n\nHello?"]);
        assert_eq!(pluck(run.request.messages(), "content"), sent);
        assert_contains(&run.warnings[0], "m4 is left out");
        assert_eq!(answered(app, &thread, json!({"input": "And?"})).await.calls, 1);
    })
    .await;
}

#[tokio::test]
async fn a_refusal_that_nothing_cures_fails_after_a_few_calls_and_parks_nothing() {
    scenario(&format!("{BRIEF}\nreasoning = \"max\""), async |app| {
        refuse(app, 400, "Not today", |_| true);
        let pictures: Value = (0..20).map(|n| picture(&n.to_string())).collect();
        let history = [said("user", pictures), said("assistant", "Nice"), said("system", "A rule.")];
        let thread = thread_of(app, &history).await;
        let run = app.run_on(&thread, json!({"input": "Hello?"})).await;
        assert_eq!(run["error"], json!({"error_type": "provider", "message": "mock/model: Not today"}));
        assert_eq!(app.provider.requests().len(), 10);
        assert!(app.messages(&thread).await.iter().all(|message| message["parked"] == false));
    })
    .await;
}

#[tokio::test]
async fn a_model_without_tools_goes_on_after_a_prune() {
    scenario("[models.\"mock/model\"]\ncontext_window = 200", async |app| {
        refuse(app, 400, "Nope", |request| !request.json["tools"].is_null());
        let history = [said("user", "Hi"), said("assistant", "long ".repeat(200))];
        let run = answered(app, &thread_of(app, &history).await, json!({"input": "Hello?"})).await;
        assert_contains(body(&run.request), "m2 is parked");
        assert_contains(&run.warnings[0], "`recall`");
    })
    .await;
}
