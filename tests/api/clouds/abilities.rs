//! What Claude cannot do on a cloud is refused before a run is made.

use super::*;

#[tokio::test]
async fn an_image_by_url_and_a_missing_builtin_tool_are_refused() {
    let bedrock = "protocol = 'anthropic'\ncloud = 'bedrock'\nregion = 'us-east-1'\napi_key = 'hush-key'";
    on_cloud(&format!("{bedrock}\n[agents.searching]\nbuiltin_tools = ['web_search']"), async |app| {
        let image = json!([{"type": "image", "url": "https://example.com/a.png"}]);
        for (path, body, cause) in [
            ("/v1/runs", json!({"input": image, "model": "cloud/claude"}), "fetches no `url`"),
            (
                "/v1/runs",
                json!({"input": "Hi", "model": "cloud/claude", "agent": "searching"}),
                "no `web_search`",
            ),
        ] {
            assert_contains(app.post(path, body).await.error(400, "invalid_request"), cause);
        }
        let agent = json!({"model": "cloud/claude", "builtin_tools": ["code_execution"]});
        assert_contains(
            app.put("/v1/agents/coder", agent).await.error(400, "invalid_request"),
            "Amazon Bedrock",
        );
        assert!(app.provider.requests().is_empty());
    })
    .await;
}
