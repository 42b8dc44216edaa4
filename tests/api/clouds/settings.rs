use super::{answer, sent};
use crate::support::*;

#[tokio::test]
async fn an_address_that_ends_in_anthropic_gets_its_version() {
    scenario(
        "[providers.cloud]\nprotocol = 'anthropic'\nbase_url = '@PROVIDER@/api/anthropic/'",
        async |app| {
            app.provider.respond(answer);
            assert_eq!(sent(app, "model").await.path, "/api/anthropic/v1/messages");
        },
    )
    .await;
}

#[tokio::test]
async fn a_mistake_in_a_clouds_table_names_its_key() {
    for (keys, expected) in [
        ("cloud = 'aws'", "cloud: unknown value `aws`"),
        ("cloud = 'bedrock'", "region: this key is required, unless AWS_REGION is set"),
        ("cloud = 'bedrock'\nregion = 'a.b/'", "region: must be a name of letters"),
        ("cloud = 'vertex'", "project: this key is required, unless GOOGLE_CLOUD_PROJECT"),
        ("cloud = 'vertex'\nproject = 'p'\napi_key = 'k'", "api_key: Vertex AI takes application default"),
        ("cloud = 'azure'", "resource: this key is required, unless `base_url`"),
        ("cloud = 'azure'\nproject = 'p'", "project: this key needs `cloud` to be \"vertex\""),
    ] {
        let launch = Launch::new().env("RUNWIRE_PRIVATE_POSTGRES", "false");
        let exit = launch.config(format!("[providers.x]\nprotocol = 'anthropic'\n{keys}")).output().await;
        assert_contains(exit.stderr, &format!("providers.x.{expected}"));
    }
}
