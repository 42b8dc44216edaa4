//! Runs that arrive at once, and so share the statement that stores them.

use futures_util::future::{join, join_all};
use sqlx::AssertSqlSafe;

use crate::support::*;

async fn threads(app: &App, count: usize) -> Vec<String> {
    join_all((0..count).map(|_| app.thread())).await
}

#[tokio::test]
async fn runs_that_arrive_together_keep_their_own_input_and_thread() {
    scenario("", async |app| {
        let old = threads(app, 20).await;
        let run = async |number: usize| {
            let body = json!({"input": format!("Case {number}"), "metadata": {"number": number}});
            match old.get(number / 2).filter(|_| number.is_multiple_of(2)) {
                Some(thread) => app.run_on(thread, body).await,
                None => app.run(body).await,
            }
        };
        for (number, run) in join_all((0..40).map(run)).await.iter().enumerate() {
            assert_eq!((&run["status"], &run["metadata"]), (&json!("completed"), &json!({"number": number})));
            let (thread, input) = (text(&run["thread_id"]), format!("Case {number}"));
            assert_eq!(pluck(&app.messages(thread).await, "content"), json!([input, "OK"]));
            assert_eq!(app.get(format!("/v1/threads/{thread}")).await.expect(200)["preview"], input);
        }
    })
    .await;
}

#[tokio::test]
async fn a_locked_thread_and_a_double_click_hold_up_no_other_run() {
    scenario("", async |app| {
        let threads = threads(app, 11).await;
        let (locked, free) = threads.split_first().unwrap();
        let mut lock = app.db.connect().await;
        let sql = format!("BEGIN; SELECT FROM runwire.threads WHERE id = '{locked}' FOR UPDATE");
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut lock).await.unwrap();

        let go = || json!({"input": "Go"});
        let twice = async |threads: &[String]| {
            join_all(threads.iter().map(|thread| join(app.run_on(thread, go()), app.run_on(thread, go()))))
                .await
        };
        // The run on the locked thread arrives amid the others.
        let (release, released) = tokio::sync::oneshot::channel();
        let later = async {
            twice(&free[5..]).await;
            released.await.unwrap();
            drop(lock);
        };
        let earlier = async {
            twice(&free[..5]).await;
            release.send(()).unwrap();
        };
        let ((), waited, ()) = tokio::join!(earlier, app.run_on(locked, go()), later);

        assert_eq!(waited["status"], "completed");
        for thread in free {
            assert_eq!(pluck(&app.messages(thread).await, "content"), json!(["Go", "OK", "Go", "OK"]));
        }
    })
    .await;
}
