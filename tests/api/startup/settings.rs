//! Settings that are right reach the place where they matter.

use super::{echo, on};
use crate::support::*;

#[tokio::test]
async fn a_file_saved_on_windows_in_any_script_reads_like_a_clean_one() {
    let (db, provider) = (Database::new().await, Mock::provider().await);
    let file = format!(
        "\u{feff}# 設定\n[providers.local]\nprotocol = 'openai-chat'\nbase_url = '{}/v1/'\n\
         [agents.'助手']\nmodel = 'local/model'\ninstructions = '''\nRéponds.\nبإيجاز'''\n",
        provider.url()
    );
    let node =
        on(&db).file("other.toml", file.replace('\n', "\r\n")).arg("--config=other.toml").start().await;
    provider.push(Chat::new().text("Oui."));
    assert_eq!(node.run(json!({"agent": "助手", "input": "Ça va ?"})).await["output"], "Oui.");
    let request = provider.request(0).await;
    assert_eq!(request.path, "/v1/chat/completions");
    assert_eq!(request.messages()[0]["content"], "Réponds.\nبإيجاز");
}

#[tokio::test]
async fn variables_are_expanded_in_keys_and_headers_and_not_in_prompts() {
    let config = r#"
        [providers.mock]
        api_key = "${KEY}"
        headers = { X-Team = "${TEAM}-$${TEAM}" }
        [agents.default]
        instructions = "Explain ${KEY}."
    "#;
    let setup = Setup::new(config).env("KEY", "hunter2\r").env("TEAM", "blue");
    setup
        .run(async |app| {
            app.provider.push(Chat::new().text("No."));
            app.run(json!({"input": "Hello"})).await;
            let request = app.provider.request(0).await;
            assert_eq!(request.header("authorization"), Some("Bearer hunter2"));
            assert_eq!(request.header("x-team"), Some("blue-${TEAM}"));
            assert_eq!(request.messages()[0]["content"], "Explain ${KEY}.");
        })
        .await;
}

#[tokio::test]
async fn empty_variables_count_as_unset() {
    let db = Database::new().await;
    let names =
        "RUNWIRE_MODEL RUNWIRE_CONFIG RUNWIRE_API_KEY RUNWIRE_LOG_FORMAT DATABASE_DIRECT_URL OLLAMA_HOST";
    let node = names.split(' ').fold(on(&db), |launch, name| launch.env(name, "")).start().await;
    echo(&node).await;
}

#[tokio::test]
async fn the_chosen_model_replaces_the_default_agents_and_fills_in_for_others() {
    let db = Database::new().await;
    let config =
        "[agents.default]\nmodel = 'openai/keyless'\n[agents.plain]\n[agents.own]\nmodel = 'ollama/own'";
    let node =
        on(&db).config(config).env("RUNWIRE_MODEL", "ollama/variable").arg("--model=echo").start().await;
    let agents = node.list("/v1/agents").await;
    assert_eq!(pluck(&agents, "name"), json!(["default", "own", "plain"]));
    assert_eq!(pluck(&agents, "model"), json!(["echo", "ollama/own", "echo"]));
}

#[tokio::test]
async fn presets_read_their_vendors_variables() {
    let (db, vendor) = (Database::new().await, Mock::new().await);
    vendor.respond(|_| Reply::error(400, "only the request matters"));
    let node = on(&db)
        .env("OPENAI_BASE_URL", vendor.url() + "/v1/")
        .env("OPENAI_API_KEY", "a")
        .env("OPENAI_PROJECT_ID", "p")
        .env("ANTHROPIC_BASE_URL", vendor.url())
        .env("ANTHROPIC_API_KEY", "b")
        .env("GOOGLE_GEMINI_BASE_URL", vendor.url())
        .env("GEMINI_API_KEY", "c")
        .env("OPENROUTER_BASE_URL", vendor.url() + "/api/v1")
        .env("OPENROUTER_API_KEY", "d")
        .env("OLLAMA_HOST", vendor.address().to_string())
        .start()
        .await;
    for (model, path, header, value) in [
        ("openai/m", "/v1/responses", "authorization", Some("Bearer a")),
        ("openai/m", "/v1/responses", "openai-project", Some("p")),
        ("anthropic/m", "/v1/messages", "x-api-key", Some("b")),
        ("gemini/m", "/v1beta/models/m:streamGenerateContent", "x-goog-api-key", Some("c")),
        ("openrouter/maker/m", "/api/v1/chat/completions", "authorization", Some("Bearer d")),
        ("ollama/m", "/v1/chat/completions", "authorization", None),
    ] {
        node.run(json!({"model": model, "input": "Hello"})).await;
        let request = vendor.requests().pop().unwrap();
        assert_eq!((request.path.as_str(), request.header(header)), (path, value), "{model}");
    }
}

#[tokio::test]
async fn a_table_replaces_the_preset_and_does_not_get_its_key() {
    let config = "[providers.openai]\nprotocol = 'openai-chat'\nbase_url = '@PROVIDER@/v1'";
    let setup = Setup::new(config).env("OPENAI_API_KEY", "hunter2").arg("--model=openai/m");
    setup
        .run(async |app| {
            app.provider.push(Chat::new().text("Hi."));
            assert_eq!(app.run(json!({"input": "Hello"})).await["output"], "Hi.");
            assert_eq!(app.provider.request(0).await.header("authorization"), None);
        })
        .await;
}

#[tokio::test]
async fn the_manuals_example_is_valid() {
    let manual = include_str!("../../../docs/production/configuration.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let db = Database::new().await;
    let exit = on(&db).config(example).env("WEATHER_KEY", "key").arg("check").output().await;
    assert!(exit.status.success(), "{}", exit.stderr);
}
