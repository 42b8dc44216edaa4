//! A server's `input_required`.

use super::fake::*;
use crate::{
    actions::{answer, approve},
    support::*,
    tools::{assert_error, outcome_of},
};

pub async fn modern() -> Fake {
    let fake = Fake::new(&["work"]).await;
    fake.state.lock().modern = true;
    fake
}

pub fn form(message: &str) -> Value {
    let fields = json!({"city": {"type": "string"}, "nights": {"type": "integer", "default": 1}});
    let schema = json!({"type": "object", "properties": fields, "required": ["city"]});
    json!({"method": "elicitation/create", "params": {"message": message, "requestedSchema": schema}})
}

/// The arguments of a call that asks these questions, and then says `booked`.
pub fn asks(questions: Value) -> Value {
    let result =
        json!({"resultType": "input_required", "inputRequests": questions, "requestState": "step 1"});
    json!({"result": result, "then": says("booked")})
}

#[tokio::test]
async fn each_question_pauses_the_run_and_the_answers_resume_the_call_after_a_crash() {
    for transport in TRANSPORTS {
        let fake = modern().await;
        scenario(&fake.config(transport, "approval = true"), async |app| {
            let visit = json!({"mode": "url", "message": "Pay", "url": "https://pay.example.com/7"});
            let visit = json!({"method": "elicitation/create", "params": visit});
            app.provider.push(Chat::new().call("fake__work", asks(json!({"a": form("Where?"), "b": visit}))));
            let run = app.run(json!({"input": "Go"})).await;
            approve(app, &run).await.expect(200);

            let first = app.wait(&id(&run)).await;
            let action = &first["pending_actions"][0];
            assert_eq!([&action["type"], &action["message"]], ["elicitation", "Where?"]);
            for (wrong, cause) in [
                (json!({"approved": true}), "city"),
                (json!({"approved": true, "content": {"city": 7}}), "content"),
                (json!({"approved": true, "content": {"city": "Oslo", "town": "x"}}), "no field `town`"),
                (json!({"result": {"city": "Oslo"}}), "this is an elicitation"),
            ] {
                assert_contains(
                    answer(app, &first, json!([wrong])).await.error(400, "invalid_request"),
                    cause,
                );
            }
            let filled =
                json!([{"approved": true, "content": {"city": "Oslo"}, "expires_at": action["expires_at"]}]);
            answer(app, &first, filled.clone()).await.expect(200);

            let second = app.wait(&id(&run)).await;
            assert_eq!(second["pending_actions"][0]["url"], "https://pay.example.com/7");
            answer(app, &second, filled).await.error(409, "not_paused");
            app.kill().await;
            let other = app.add_node().await;
            answer(&other, &second, json!([{"approved": false}])).await.expect(200);

            // The approval is not asked for again.
            assert_eq!(other.wait(&id(&run)).await["status"], "completed");
            assert_eq!(app.provider.request(1).await.last_message()["content"], "booked");
            let calls = fake.received("tools/call");
            let accepted = json!({"action": "accept", "content": {"city": "Oslo", "nights": 1}});
            assert_eq!(
                calls[1]["params"]["inputResponses"],
                json!({"a": accepted, "b": {"action": "decline"}})
            );
            assert_eq!((calls.len(), text(&calls[1]["params"]["requestState"])), (2, "step 1"));
        })
        .await;
    }
}

#[tokio::test]
async fn a_server_that_only_wants_another_call_gets_it_and_an_unknown_request_fails() {
    let fake = modern().await;
    scenario(&fake.config(Transport::Http, ""), async |app| {
        assert_eq!(outcome_of(app, "fake__work", asks(json!({}))).await["result"], "booked");
        let unknown = asks(json!({"a": {"method": "not/invented-yet", "params": {}}}));
        assert_error(&outcome_of(app, "fake__work", unknown).await, "failed", "not/invented-yet");
        assert_eq!(fake.received("server/discover").len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_call_asks_ten_times_at_most_and_an_older_server_is_offered_no_questions() {
    let fake = Fake::new(&["work"]).await;
    scenario(&fake.config(Transport::Http, ""), async |app| {
        assert_eq!(fake.message("initialize", 0).await["params"]["capabilities"], json!({}));
        let endless = json!({"result": asks(json!({"a": form("Where?")}))["result"]});
        app.provider.push(Chat::new().call("fake__work", endless));
        let mut run = app.run(json!({"input": "Go"})).await;
        for _ in 0..10 {
            answer(app, &run, json!([{"approved": false}])).await.expect(200);
            run = app.wait(&id(&run)).await;
        }
        assert_error(app.events(&id(&run)).await.one("tool_error"), "failed", "keeps asking");
    })
    .await;
}
