//! What a release stored is served unchanged, and can be carried on.

use super::{fixture::*, resources, schema, upgrade};
use crate::support::*;

const ANSWER: &str = "An answer after the upgrade";

#[tokio::test]
async fn every_releases_data_replays_and_carries_on() {
    for release in Release::all() {
        println!("release {}", release.name);
        let threads: Vec<ThreadRecord> = serde_json::from_str(&release.read(THREADS)).unwrap();
        // Interrupted runs resume at once. The gate keeps them from adding messages during the comparison.
        let (provider, gate) = (Mock::new().await, Gate::new());
        provider.respond(gate.holding(Chat::new().text(ANSWER)));

        let (variable, key) = resources::ENCRYPTION_KEY;
        let setup = Setup::new(&release.read(CONFIG))
            .env(variable, key)
            .restore(release.read(DUMP))
            .provider(provider);
        let checks = async |app: &App| {
            for record in &threads {
                reads_back_whole(app, record).await;
                streams_replay(app, &release, record).await;
            }
            if release.has(RESOURCES) {
                let recorded: Value = serde_json::from_str(&release.read(RESOURCES)).unwrap();
                for (path, answer) in recorded.as_object().unwrap() {
                    assert_only_fields_added(answer, &app.get(path).await.expect(200), path);
                }
            }
            filters_find_it(app, &threads).await;
            gate.open();
            if release.has(CALLBACK) {
                app.post(release.read(CALLBACK), json!({"result": "Exported"})).await.expect(200);
            }
            unfinished_runs_complete(app, &threads).await;
            the_chat_goes_on(app, &release).await;
            for record in &threads {
                takes_another_run(app, record).await;
            }
            if release.has(RESOURCES) {
                resources::are_usable(app).await;
            }
            schema::assert_is_current(&app.db).await;
            upgrade::assert_stored_bytes_are_counted(&app.db).await;
        };
        setup.run(checks).await;
    }
}

async fn reads_back_whole(app: &App, record: &ThreadRecord) {
    let thread = id(&record.thread);
    assert_only_fields_added(&json!(record), &json!(ThreadRecord::fetch(app, &thread).await), &thread);
}

async fn filters_find_it(app: &App, threads: &[ThreadRecord]) {
    let finds = async |query: String, wanted: &Value| {
        assert!(app.list(&query).await.iter().any(|found| found["id"] == wanted["id"]), "{query}");
    };
    for record in threads {
        for run in &record.runs {
            let day = &text(&run["created_at"])[..10];
            let mut query = format!("/v1/runs?created_after={day}T00:00:00Z&created_before={day}T23:59:60Z");
            query.extend(run["agent"].as_str().map(|agent| format!("&agent={agent}")));
            query.extend(run["error"]["error_type"].as_str().map(|error| format!("&error_type={error}")));
            finds(query, run).await;
        }
        if record.thread["parent_thread_id"].is_null() {
            let first = record.messages.first().map(|message| &message["content"]);
            let texts = first.into_iter().chain([&record.thread["title"]]).filter_map(Value::as_str);
            for word in texts.filter_map(|text| text.split(|c: char| !c.is_alphabetic()).next()) {
                finds(format!("/v1/threads?q={word}"), &record.thread).await;
            }
        }
    }
}

fn assert_only_fields_added(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, old) in old {
                let new = new.get(name).unwrap_or_else(|| panic!("{place}.{name} is gone"));
                assert_only_fields_added(old, new, &format!("{place}.{name}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_only_fields_added(old, new, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{place} has changed"),
    }
}

async fn streams_replay(app: &App, release: &Release, record: &ThreadRecord) {
    for stream in record.runs.iter().map(StreamOf::run).chain([StreamOf::thread(&record.thread)]) {
        let recorded = release.read(&stream.file());
        assert_eq!(stream.first(app, recorded.matches("\n\n").count()).await, recorded, "{}", stream.file());
    }
    for run in record.runs.iter().filter(|run| has_ended(run)) {
        let mut stream = app.follow(&id(run)).await;
        stream.finish().await;
        assert_eq!(stream.raw(), release.read(&StreamOf::run(run).file()), "an ended run has grown");
    }
}

async fn unfinished_runs_complete(app: &App, threads: &[ThreadRecord]) {
    let runs: Vec<_> = threads.iter().flat_map(|record| &record.runs).filter(|run| !has_ended(run)).collect();
    for status in ["queued", "running", "paused"] {
        assert!(runs.iter().any(|run| run["status"] == status), "the release has no {status} run");
    }
    for run in runs.iter().filter(|run| run["status"] == "paused") {
        let answer = |pending: &Value| match text(&pending["type"]) {
            "approval" => json!({"tool_call_id": pending["tool_call_id"], "approved": true}),
            _ => json!({"tool_call_id": pending["tool_call_id"], "result": "Oslo"}),
        };
        let actions: Value = run["pending_actions"].as_array().unwrap().iter().map(answer).collect();
        app.post(format!("/v1/runs/{}/actions", id(run)), json!({"actions": actions})).await.expect(200);
    }
    for run in runs {
        let events = app.events(&id(run)).await;
        assert_eq!(events.one("execution_complete")["status"], "completed", "{run}");
        assert!(events.of("tool_error").is_empty(), "{events:?}");
        // What an interrupted call had streamed is withdrawn.
        assert_eq!(events.text(), ANSWER, "{run}");
    }
}

async fn the_chat_goes_on(app: &App, release: &Release) {
    let mut request: Value = serde_json::from_str(&release.read(CHAT_REQUEST)).unwrap();
    let mut repeat = app.post(CHAT_ROUTE, request.clone()).stream().await;
    repeat.finish().await;
    assert_eq!(repeat.raw(), release.read(CHAT_STREAM));

    let (thread, run) = (repeat.thread_id(), app.get_run(&repeat.run_id()).await);
    let before = app.messages(&thread).await;
    request["messages"].as_array_mut().unwrap().extend([
        json!({"id": run["id"], "role": "assistant", "parts": [{"type": "text", "text": run["output"]}]}),
        json!({"id": "next", "role": "user", "parts": [{"type": "text", "text": "And now?"}]}),
    ]);
    let mut next = app.post(CHAT_ROUTE, request).stream().await;
    next.finish().await;
    assert_eq!(next.thread_id(), thread, "the history was not recognised, so the chat forked");
    assert_eq!(pluck(&app.messages(&thread).await[before.len()..], "content"), json!(["And now?", ANSWER]));
}

async fn takes_another_run(app: &App, record: &ThreadRecord) {
    let run = app
        .run_on(&id(&record.thread), json!({"input": "Once more", "agent": "default", "on_busy": "reject"}))
        .await;
    assert_eq!((text(&run["status"]), &run["output"]), ("completed", &json!(ANSWER)), "{run}");

    // The model gets the old texts and attachments, except those that were parked.
    let prompt = app.provider.requests().pop().unwrap().json["messages"].to_string();
    for message in &record.messages {
        for part in message["parts"].as_array().unwrap().iter().filter(|part| part["type"] != "reasoning") {
            let Some(content) = part["text"].as_str().or(part["data"].as_str()) else { continue };
            assert_eq!(prompt.contains(content), message["parked"] == false, "{message} in {prompt}");
        }
    }
}
