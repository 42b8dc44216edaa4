//! What lists may take of the database.

use crate::{knowledge, support::*};

#[tokio::test]
async fn lists_and_exports_that_hang_leave_connections_for_a_run() {
    scenario("[server]\ndatabase_connections = 4", async |app| {
        let files = app.db.lock("files").await;
        let paths = ["/v1/files", "/v1/owners/default/export"].repeat(4);
        let lists = together(paths.into_iter().map(|path| app.get(path)));
        let run = async {
            app.db.until_blocked("size IS NOT NULL", 2).await;
            assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");
            let blocked = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'
                           AND query LIKE '%size IS NOT NULL%'";
            assert_eq!(app.db.count(blocked).await, 2);
            drop(files);
        };
        let (lists, ()) = tokio::join!(lists, run);
        assert!(lists.iter().all(|list| list.status == 200));
    })
    .await;
}

#[tokio::test]
async fn searches_share_their_connections_with_lists() {
    scenario("[server]\ndatabase_connections = 4", async |app| {
        let store = knowledge::new_store(app, "docs").await;
        knowledge::add(app, &store, "policy.md", knowledge::POLICY).await;
        let tables = app.db.lock("postings, runwire.memories").await;
        let searches =
            together((0..4).map(|_| app.post(format!("{store}/search"), json!({"query": "anvil"}))));
        let lists = async {
            app.db.until_blocked("postings_of", 2).await;
            together((0..4).map(|_| app.get("/v1/memories"))).await
        };
        let run = async {
            app.db.until_blocked("postings_of", 2).await;
            for _ in 0..3 {
                assert_eq!(app.run(json!({"input": "Hi"})).await["status"], "completed");
            }
            drop(tables);
        };
        let (searches, lists, ()) = tokio::join!(searches, lists, run);
        assert!(searches.iter().chain(&lists).all(|response| response.status == 200));
    })
    .await;
}

#[tokio::test]
async fn a_page_of_large_rows_reads_no_more_than_it_returns() {
    const ROWS: usize = 5;
    const ROW_BYTES: usize = 2_500_000;
    scenario("", async |app| {
        let thread = app.thread().await;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..ROWS {
            let content: String = std::iter::repeat_with(|| random.alphanumeric()).take(ROW_BYTES).collect();
            app.run(json!({"input": content})).await;
            let message = json!({"role": "user", "content": content});
            app.post(format!("/v1/threads/{thread}/messages"), message).await.expect(201);
        }
        // The second node must find no log to pack, and no thread to index.
        app.db.execute("DELETE FROM runwire.unpacked_logs").await;
        app.get("/v1/threads?q=word").await.expect(200);
        let proxy = Proxy::to_postgres(&app.db).await;
        let node = app.add_node_with(|launch| launch.env("DATABASE_URL", app.db.url_via(&proxy))).await;

        for list in ["/v1/runs?agent=default".to_owned(), format!("/v1/threads/{thread}/messages")] {
            let before = proxy.bytes_received();
            let page = node.get(&list).await.expect(200);
            assert_eq!(page["data"].as_array().unwrap().len(), 2);
            // Its connection is of use again only once all of the answer has been read.
            together((0..20).map(|_| node.get("/v1/files"))).await;
            assert!(proxy.bytes_received() - before < 3 * ROW_BYTES, "{list}");
            assert_eq!(node.list(&list).await.len(), ROWS);
        }
    })
    .await;
}
