//! The facts that ship with the server, and `[models]` on top of them.

use crate::support::*;

/// Providers that stand for these vendors, all served by the one mock.
fn gateways(vendors: &[&str]) -> String {
    let table = |vendor| {
        format!(
            "[providers.{vendor}]\nprotocol = 'openai-chat'\nbase_url = '@PROVIDER@/v1'\nvendor = '{vendor}'\n"
        )
    };
    vendors.iter().map(table).collect()
}

/// In millionths of a dollar, for a call with 100 tokens of output.
async fn cost(app: &App, model: &str, prompt_tokens: u64) -> Option<u64> {
    app.provider.push(Chat::new().text("OK").usage(prompt_tokens, 100));
    let run = app.run(json!({"input": "Hi", "model": model})).await;
    assert_eq!(run["output"], "OK", "{run}");
    run["usage"]["cost_usd"].as_f64().map(|usd| (usd * 1e6).round() as u64)
}

#[tokio::test]
async fn a_vendors_model_has_its_price_under_each_of_its_names() {
    let regional = "[providers.europe]\nprotocol = 'openai-chat'\ncloud = 'bedrock'\nregion = 'eu-north-1'\n\
                    api_key = 'key'\nbase_url = '@PROVIDER@'";
    scenario(&(gateways(&["openai", "bedrock", "vertex", "azure", "openrouter"]) + regional), async |app| {
        let arn = "bedrock/arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-sonnet-4-6";
        for (model, expected) in [
            ("openai/gpt-5.5", Some(8000)),
            ("openai/gpt-5.5-2031-01-31", Some(8000)),
            ("azure/gpt-4.1", Some(2800)),
            ("openrouter/anthropic/claude-sonnet-4.6", Some(4500)),
            ("vertex/claude-sonnet-4-6@20310131", Some(4500)),
            ("bedrock/global.anthropic.claude-sonnet-4-6", Some(4500)),
            ("bedrock/mars.anthropic.claude-sonnet-4-6", Some(4500)),
            ("europe/eu.anthropic.claude-sonnet-4-6", Some(4950)),
            (arn, Some(4950)),
            ("openai/gpt-5.5-unheard-of", None),
            ("mock/gpt-5.5", None),
        ] {
            assert_eq!(cost(app, model, 1000).await, expected, "{model}");
        }
        assert_eq!(cost(app, "openai/gpt-5.5", 272_000).await, Some(272_000 * 5 + 3000));
        assert_eq!(cost(app, "openai/gpt-5.5", 272_001).await, Some(272_001 * 10 + 4500));
        assert!(
            cost(app, "europe/deepseek.v3.2", 1000).await > cost(app, "bedrock/deepseek.v3.2", 1000).await
        );
    })
    .await;
}

#[tokio::test]
async fn a_preset_at_another_address_has_prices_only_with_a_key() {
    Setup::new("")
        .env("OPENROUTER_BASE_URL", "@PROVIDER@/v1")
        .run(async |app| {
            let model = "openrouter/anthropic/claude-sonnet-4.6";
            assert_eq!(cost(app, model, 1000).await, None);
            app.restart_with(|launch| launch.env("OPENROUTER_API_KEY", "key")).await;
            assert_eq!(cost(app, model, 1000).await, Some(4500));
        })
        .await;
}

#[tokio::test]
async fn the_file_overrides_one_fact_and_keeps_the_others() {
    let models = r#"
        [models."openai/gpt-5.5"]
        context_window = 500000
        max_output_tokens = 1000
        input = ["image"]
        reasoning = ["low", "high"]
        [models."openai/gpt-4.1".price]
        input = 1
        output = 1
        tiers = [{ above = 100, input = 2, output = 3 }, { above = 200, input = 4, output = 5 }]
    "#;
    scenario(&(gateways(&["openai"]) + models), async |app| {
        assert_eq!(cost(app, "openai/gpt-5.5", 1000).await, Some(8000));
        for (prompt_tokens, expected) in [(100, 200), (200, 700), (300, 1700)] {
            assert_eq!(cost(app, "openai/gpt-4.1", prompt_tokens).await, Some(expected));
        }
    })
    .await;
}

#[tokio::test]
async fn a_mistake_in_a_fact_names_its_key() {
    let tier = "{ above = 5, input = 1, output = 1 }";
    for (keys, expected) in [
        ("input = ['text']", "input: unknown value `text`"),
        ("max_output_tokens = 0", "max_output_tokens: must be a whole number"),
        (
            &format!("price = {{ input = 1, output = 1, tiers = [{tier}, {tier}] }}"),
            "price.tiers.above: must be higher",
        ),
    ] {
        let launch = Launch::new().env("RUNWIRE_PRIVATE_POSTGRES", "false");
        assert_contains(launch.config(format!("[models.echo]\n{keys}")).output().await.stderr, expected);
    }
}
