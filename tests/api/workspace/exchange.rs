//! Files that come in and go out: attachments, outputs, and those of tools and sub-agents.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;
use crate::{
    debugging::assert_requests_are_as_sent,
    files::upload,
    mcp::fake::{Fake, Transport, says},
};

#[tokio::test]
async fn attachments_are_in_uploads_and_only_small_text_is_sent() {
    scenario(CONFIG, async |app| {
        let rows = "north,12\n".repeat(250_000);
        let mut input = vec![json!({"type": "text", "text": "Sum these"})];
        for (name, bytes) in [
            ("sales.csv", rows.as_bytes()),
            ("sales.csv", b"east,3"),
            ("more.csv", b"south,7"),
            ("book.xlsx", b"PK\x03\x04\0\0"),
        ] {
            let file = upload(app, name, "application/octet-stream", bytes).await.expect(201);
            input.push(json!({"type": "file", "file_id": file["id"]}));
        }
        let thread = app.thread().await;
        assert_eq!(app.run_on(&thread, json!({"input": input})).await["status"], "completed");
        assert_eq!(
            paths(app, &thread).await,
            json!(["uploads/book.xlsx", "uploads/more.csv", "uploads/sales-2.csv", "uploads/sales.csv"])
        );
        assert!(read(app, &thread, "uploads/sales.csv").await == rows);

        app.delete(url(&thread, "uploads/book.xlsx")).await.expect(204);
        app.run_on(&thread, json!({"input": "Again"})).await;
        assert_eq!(
            paths(app, &thread).await,
            json!(["uploads/more.csv", "uploads/sales-2.csv", "uploads/sales.csv"])
        );
        let requests = app.provider.requests();
        assert_eq!(requests[0].messages(), &requests[1].messages()[..2]);
        let sent = requests[0].last_message().to_string();
        assert!(sent.len() < 1000, "{sent}");
        for words in
            ["uploads/sales.csv", "2250000 bytes", "uploads/sales-2.csv", "south,7", "uploads/book.xlsx"]
        {
            assert_contains(&sent, words);
        }
        assert_requests_are_as_sent(app).await;
    })
    .await;
}

#[tokio::test]
async fn an_output_becomes_a_file_that_outlives_its_thread() {
    scenario(CONFIG, async |app| {
        app.provider.push(
            write("outputs/report.md", "Draft")
                .call("write_file", json!({"path": "notes", "content": "Mine"})),
        );
        app.provider.push(write("outputs/report.md", "Final"));
        let mut stream = app.start(json!({"input": "Go"})).await;
        let events = stream.finish().await;
        let [draft, last] = events.of("file_created")[..] else { panic!("{:?}", events.kinds()) };
        assert_eq!((&last["file"]["filename"], &last["file"]["size"]), (&json!("report.md"), &json!(5)));
        assert_eq!(app.get_run(&stream.run_id()).await["files"], json!([last["file"]]));

        app.delete(format!("/v1/threads/{}", stream.thread_id())).await.expect(204);
        eventually("the collection", async || app.db.count("runwire.workspace_commits").await == 0).await;
        for (event, content) in [(draft, "Draft"), (last, "Final")] {
            assert_eq!(app.get(format!("/v1/files/{}/content", id(&event["file"]))).await.text(), content);
        }
    })
    .await;
}

#[tokio::test]
async fn each_protocol_passes_an_output_on() {
    scenario(CONFIG, async |app| {
        let question = json!({"id": "1", "role": "user", "parts": [{"type": "text", "text": "Go"}]});
        let messages = json!([{"id": "1", "role": "user", "content": "Go"}]);
        for (path, body, form) in [
            ("/v1/agents/default/ai-sdk", json!({"id": "a", "messages": [question]}), r#""type":"file""#),
            (
                "/v1/agents/default/ag-ui",
                json!({"threadId": "b", "runId": "1", "messages": messages}),
                r#""name":"file_created""#,
            ),
            ("/v1/responses", json!({"model": "default", "input": "Go"}), r#""type":"file_path""#),
            ("/v1/responses", json!({"model": "default", "input": "Go", "stream": true}), "annotation.added"),
            ("/v1/chat/completions", json!({"model": "default", "messages": messages}), "url_citation"),
            (
                "/v1/chat/completions",
                json!({"model": "default", "messages": messages, "stream": true}),
                "url_citation",
            ),
        ] {
            app.provider.push(write("outputs/report.md", "Done"));
            let answer = app.post(path, body).await.text();
            let file = &app.list("/v1/runs").await[0]["files"][0];
            assert_contains(&answer, form);
            assert_contains(&answer, &id(file));
        }

        // The client sends the answer back with its file.
        let mut history = app.list("/v1/agents/default/ai-sdk/a/messages").await;
        assert_contains(history[1].to_string(), r#""type":"file""#);
        history.push(json!({"id": "2", "role": "user", "parts": [{"type": "text", "text": "More"}]}));
        app.provider.push(Chat::new().call("list_files", json!({})));
        assert_contains(
            app.post("/v1/agents/default/ai-sdk", json!({"id": "a", "messages": history})).await.text(),
            "report.md (4 bytes)",
        );
    })
    .await;
}

#[tokio::test]
async fn a_sub_agent_works_on_a_copy_and_hands_back_its_outputs() {
    scenario(&format!("{CONFIG}subagents = ['helper']\n[agents.helper]\nworkspace = true"), async |app| {
        let thread = app.thread().await;
        put(app, &thread, "data", "old").await.expect(200);
        app.provider.push(Chat::new().call("helper", json!({"input": "Go"})));
        app.provider.push(
            write("outputs/sum", "19")
                .call("edit_file", json!({"path": "data", "old_text": "old", "new_text": "new"})),
        );
        let run = app.run_on(&thread, json!({"input": "Go"})).await;

        assert_contains(app.provider.request(2).await.last_message().to_string(), "Replaced 1");
        assert_contains(app.provider.request(3).await.last_message().to_string(), "outputs/sum");
        assert_eq!(pluck(run["files"].as_array().unwrap(), "path"), json!(["outputs/sum"]));
        assert_eq!(
            [read(app, &thread, "data").await, read(app, &thread, "outputs/sum").await],
            ["old", "19"]
        );
    })
    .await;
}

#[tokio::test]
async fn a_tool_reads_one_file_by_a_link_and_its_bytes_are_saved() {
    let config = format!(
        r#"{CONFIG}tools = ["convert"]
        [server]
        public_url = "https://runwire.test"
        [tools.convert]
        parameters = {{ type = "object", properties = {{ source = {{ type = "string", format = "file" }} }} }}"#
    );
    Setup::new(&config)
        .env("RUNWIRE_API_KEY", "admin-key-0123456789abcdef")
        .run(async |app| {
            let client = app.with_key("admin-key-0123456789abcdef");
            let thread = client.thread().await;
            put(&client, &thread, "a.md", "Then").await.expect(200);
            let pdf = [b"%PDF-1.7\n", &noise(3_000_000)[..]].concat();
            let reply = Reply::status(200).bytes(pdf.clone()).header("content-type", "application/pdf");
            app.tools.push(reply.header("content-disposition", "attachment; filename=\"../a.pdf\""));
            app.provider.push(
                Chat::new()
                    .call("convert", json!({"source": "a.md"}))
                    .call("convert", json!({"source": "b.md"})),
            );
            let events = client.start_on(&thread, json!({"input": "Go"})).await.finish().await;
            assert_contains(text(&events.one("tool_error")["error"]), "there is no file \"b.md\"");
            let saved = format!("downloads/{}/a.pdf", text(&events.one("tool_result")["tool_call_id"]));
            assert_contains(text(&events.one("tool_result")["result"]), &saved);
            assert!(client.get(url(&thread, &saved)).await.body == pdf);

            let request = app.tools.request(0).await;
            let link = text(&request.json["source"]).strip_prefix("https://runwire.test").unwrap();
            assert!(!json!(events).to_string().contains(link));
            put(&client, &thread, "a.md", "Now").await.expect(200);
            assert_eq!(app.get(link).await.text(), "Then");
            app.db.execute("UPDATE runwire.file_links SET expires_at = now()").await;
            app.get(link).await.error(404, "not_found");
        })
        .await;
}

#[tokio::test]
async fn the_bytes_of_an_mcp_result_are_saved() {
    let fake = Fake::new(&["print"]).await;
    let config = fake.config(Transport::Http, "").replace("[agents.default]", CONFIG);
    scenario(&config, async |app| {
        let thread = app.thread().await;
        let resource = json!({"uri": "file:///out/a.pdf", "mimeType": "application/pdf", "blob": BASE64_STANDARD.encode("%PDF-1.7")});
        let call = Chat::new().call("fake__print", json!({"result": {"content": [{"type": "resource", "resource": resource}]}}));
        let told = outcomes(app, &thread, call).await;
        let saved = paths(app, &thread).await;
        assert_contains(&told[0], text(&saved[0]));
        assert_eq!(read(app, &thread, text(&saved[0])).await, "%PDF-1.7");
    })
    .await;
}

#[tokio::test]
async fn a_text_that_is_cut_is_saved_whole_without_secrets_and_a_replay_has_it_too() {
    let fake = Fake::new(&["print"]).await;
    let more =
        "[tools.export]\nheaders = { X-Api-Key = 'the-key-0123456789' }\n[limits]\ntool_result_bytes = 2000";
    let config =
        fake.config(Transport::Http, more).replace("[\"fake\"]", "['fake', 'export']\nworkspace = true");
    scenario(&config, async |app| {
        let rows = "north,12\n".repeat(20_000);
        app.tools.push(
            Reply::status(200).bytes(format!("{rows}the-key-0123456789")).header("content-type", "text/csv"),
        );
        let calls = || Chat::new().call("export", json!({})).call("fake__print", says(&rows[..5000]));
        app.provider.push(calls());
        let run = app.run(json!({"input": "Go"})).await;
        app.provider.push(calls());
        let replay =
            app.post(format!("/v1/runs/{}/replay", id(&run)), json!({"stream": false})).await.expect(200);

        for thread in [text(&run["thread_id"]), text(&replay["thread_id"])] {
            let saved = paths(app, thread).await;
            let of_type = |ending| {
                saved.as_array().unwrap().iter().map(text).find(|path| path.ends_with(ending)).unwrap()
            };
            assert!(read(app, thread, of_type(".csv")).await == format!("{rows}[secret]"));
            assert_eq!(read(app, thread, of_type(".txt")).await, rows[..5000]);
        }
        assert_eq!(app.tools.requests().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_tools_file_keeps_a_name_that_is_given_only_in_the_extended_form() {
    scenario("[agents.default]\nworkspace = true\ntools = [\"report\"]\n[tools.report]", async |app| {
        let disposition = "attachment; filename*=UTF-8''r%C3%A9sum%C3%A9.txt";
        app.tools.push(Reply::text("Short").header("content-disposition", disposition));
        app.provider.push(Chat::new().call("report", json!({})));
        let thread = app.thread().await;
        let events = app.start_on(&thread, json!({"input": "Go"})).await.finish().await;
        let saved = format!("downloads/{}/résumé.txt", text(&events.one("tool_result")["tool_call_id"]));
        assert_eq!(paths(app, &thread).await, json!([saved]));
    })
    .await;
}
