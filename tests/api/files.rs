//! `/v1/files`, and files as parts of messages.

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::support::*;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn part(name: &str, label: &str, bytes: &[u8]) -> Vec<u8> {
    let head = format!(
        "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\nContent-Type: {label}\r\n\r\n"
    );
    [head.as_bytes(), bytes, b"\r\n"].concat()
}

fn post_parts(client: &Client, parts: &[u8]) -> Call {
    let request =
        client.request(Method::POST, "/v1/files").header("content-type", "multipart/form-data; boundary=b");
    request.body([parts, b"--b--\r\n"].concat())
}

pub fn upload(client: &Client, name: &str, label: &str, bytes: &[u8]) -> Call {
    post_parts(client, &part(name, label, bytes))
}

fn asking_about(file: &Value) -> Value {
    json!({"input": [{"type": "text", "text": "What is this?"}, {"type": "file", "file_id": file["id"]}]})
}

#[tokio::test]
async fn a_file_comes_back_whole_from_any_node_until_it_is_deleted() {
    scenario("", async |app| {
        let mut random = fastrand::Rng::with_seed(1);
        let bytes: Vec<u8> = PNG.iter().copied().chain((0..1 << 20).map(|_| random.u8(..))).collect();
        let file = upload(app, "été 1.jpg", "image/jpg", &bytes).await.expect(201);
        assert_eq!(
            json!([file["filename"], file["media_type"], file["size"]]),
            json!(["été 1.jpg", "image/png", bytes.len()])
        );

        let (other, path) = (app.add_node().await, format!("/v1/files/{}", id(&file)));
        assert_eq!(other.get(&path).await.expect(200), file);
        assert!(other.get(format!("{path}/content")).await.body == bytes);
        let second = upload(app, "b.txt", "text/plain", b"b").await.expect(201);
        assert_eq!(other.list("/v1/files?limit=1").await, [second, file]);

        other.delete(&path).await.expect(204);
        app.get(format!("{path}/content")).await.error(404, "not_found");
        assert_eq!(app.db.count("runwire.file_pieces").await, 1);
    })
    .await;
}

#[tokio::test]
async fn the_type_comes_from_the_bytes_then_the_label_and_the_name() {
    scenario("", async |app| {
        for (name, label, bytes, media_type) in [
            ("notes.md", "application/octet-stream", &b"# Notes"[..], "text/markdown"),
            ("rows.csv", "application/vnd.ms-excel", b"BMI,age\n22,30", "text/csv"),
            ("rows", "Text/CSV; charset=Windows-1252", b"caf\xe9", "text/csv; charset=windows-1252"),
            ("wide.txt", "text/plain", b"\xff\xfeh\0i\0", "text/plain"),
            ("main.ts", "application/octet-stream", b"let a = 1", "text/plain"),
            ("report.txt", "text/plain", b"%PDF-1.7\n%\xe2\xe3", "application/pdf"),
            ("blob", "application/octet-stream", b"\0\x01\x02", "application/octet-stream"),
        ] {
            assert_eq!(upload(app, name, label, bytes).await.expect(201)["media_type"], media_type, "{name}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_bad_upload_is_refused_with_its_cause_and_leaves_nothing() {
    scenario("[limits]\nfile_bytes = 600000", async |app| {
        let late = [b"a".repeat(500_000), b"caf\xe9".into()].concat();
        let message = upload(app, "rows.csv", "text/csv", &late).await.error(400, "invalid_request");
        assert_contains(&message, "`rows.csv` is not text in UTF-8; save it as UTF-8, or give its `charset`");
        let inline = json!({"type": "file", "filename": "rows.csv", "media_type": "text/csv", "data": BASE64_STANDARD.encode(b"caf\xe9 au lait")});
        assert_contains(app.post("/v1/runs", json!({"input": [inline]})).await.error(400, "invalid_request"), "`rows.csv`");

        assert_contains(upload(app, "a", "text/plain", &[b'a'; 600_001]).await.error(413, "body_too_large"), "file_bytes (600000)");
        assert_contains(upload(app, "a", "text/plain", b"").await.error(400, "invalid_request"), "empty");
        let two = part("a", "text/plain", b"a").repeat(2);
        assert_contains(post_parts(app, &two).await.error(400, "invalid_request"), "one file");
        assert_contains(app.post("/v1/files", json!({})).await.error(400, "invalid_request"), "curl -F");
        assert_eq!(app.db.count("runwire.files").await, 0);
    })
    .await;
}

#[tokio::test]
async fn a_browser_does_not_run_a_file() {
    scenario("", async |app| {
        for (name, label) in
            [("a.html", "text/html"), ("a.svg", "image/svg+xml"), ("a.js", "text/javascript")]
        {
            let file = upload(app, name, label, b"<script>alert(1)</script>").await.expect(201);
            let content = app.get(format!("/v1/files/{}/content", id(&file))).await;
            assert_eq!(content.header("content-type"), Some("text/plain; charset=utf-8"));
            assert_eq!(content.header("x-content-type-options"), Some("nosniff"));
            assert!(content.header("content-disposition").unwrap().starts_with("attachment;"));
        }
    })
    .await;
}

#[tokio::test]
async fn a_file_is_its_owners_alone() {
    let key = "a-key-0123456789abcdef";
    Setup::new("")
        .env("RUNWIRE_API_KEY", key)
        .run(async |app| {
            let [ours, theirs] =
                ["acme", "globex"].map(|owner| app.with_key(key).with_header("runwire-owner", owner));
            let file = upload(&ours, "a.txt", "text/plain", b"Ours").await.expect(201);
            let parts = asking_about(&file)["input"].take();
            let thread = theirs.thread().await;
            for (path, body) in [
                ("/v1/runs".into(), json!({"input": parts})),
                ("/v1/threads".into(), json!({"messages": [{"role": "user", "content": parts}]})),
                (format!("/v1/threads/{thread}/messages"), json!({"role": "user", "content": parts})),
            ] {
                assert_contains(theirs.post(path, body).await.error(400, "invalid_request"), "file_id");
            }
            assert!(theirs.list("/v1/files").await.is_empty());
        })
        .await;
}

#[tokio::test]
async fn threads_and_forks_hold_the_id_and_the_model_gets_the_content() {
    scenario("", async |app| {
        let text: String = (0..200_000).map(|_| fastrand::alphanumeric()).collect();
        let file = upload(app, "notes.txt", "text/plain", text.as_bytes()).await.expect(201);
        let thread = app.run(asking_about(&file)).await["thread_id"].take();
        let fork = id(&app.post(format!("/v1/threads/{}/fork", thread.as_str().unwrap()), json!({})).await.expect(201));
        app.run_on(&fork, json!({"input": "And now?"})).await;
        assert!(app.provider.request(1).await.json.to_string().contains(&text));
        let stored = json!({"type": "file", "media_type": "text/plain", "filename": "notes.txt", "file_id": file["id"]});
        assert_eq!(app.messages(&fork).await[0]["parts"][1], stored);
        assert_eq!(app.db.count("runwire.messages WHERE length(body) > 1000").await, 0);

        app.delete(format!("/v1/files/{}", id(&file))).await.expect(204);
        let events = app.start_on(&fork, json!({"input": "Still there?"})).await.finish().await;
        assert_contains(events.one("warning")["message"].to_string(), "notes.txt");
        assert_contains(app.provider.request(2).await.messages()[0].to_string(), "notes.txt");
    })
    .await;
}

#[tokio::test]
async fn past_file_retention_days_a_file_is_gone() {
    scenario("[server]\nfile_retention_days = 0.000001", async |app| {
        let file = upload(app, "a.txt", "text/plain", b"a").await.expect(201);
        assert!(file["expires_at"].as_i64() > file["created_at"].as_i64());
        eventually("the file to expire", async || {
            app.get(format!("/v1/files/{}", id(&file))).await.status == 404
        })
        .await;
        app.restart().await;
        eventually("its bytes to go", async || app.db.count("runwire.file_pieces").await == 0).await;
    })
    .await;
}
