use crate::support::*;

const CONFIG: &str = r#"
    [providers.far]
    protocol = "openai-chat"
    base_url = "http://models.invalid/v1"
    [agents.default]
    tools = ["weather"]
    [tools.weather]
    [webhooks.done]
    url = "@TOOLS@/hook"
    secret = "whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIz"
"#;

#[tokio::test]
async fn a_proxy_gets_only_what_is_for_other_machines() {
    let proxy = Mock::provider().await;
    Setup::new(CONFIG)
        .env("HTTP_PROXY", format!("http://user:word@{}", proxy.address()))
        .env("OTEL_EXPORTER_OTLP_ENDPOINT", "@TOOLS@")
        .env("OTEL_BSP_SCHEDULE_DELAY", "50")
        .run(async |app| {
            app.provider.push(Chat::new().call("weather", json!({})));
            assert_eq!(app.run(json!({"input": "Hi"})).await["output"], "OK");
            for path in ["/weather", "/hook", "/v1/traces"] {
                eventually(path, async || !app.tools.requests_to(path).is_empty()).await;
            }
            assert!(proxy.requests().is_empty());

            assert_eq!(app.run(json!({"input": "Hi", "model": "far/model"})).await["output"], "OK");
            let request = proxy.request(0).await;
            assert_eq!(request.header("host"), Some("models.invalid"));
            assert_eq!(request.header("proxy-authorization"), Some("Basic dXNlcjp3b3Jk"));
        })
        .await;
}
