use super::{fields, on_cloud, refused, sent, token};
use crate::support::*;

const OPENAI: &str = "cloud = 'azure'\nprotocol = 'openai-responses'";

fn application(launch: Launch) -> Launch {
    launch.env("AZURE_TENANT_ID", "tenant").env("AZURE_CLIENT_ID", "client")
}

#[tokio::test]
async fn a_key_goes_in_azures_header() {
    on_cloud(&format!("{OPENAI}\napi_key = 'hush-key'"), async |app| {
        let request = sent(app, "deployment").await;
        assert_eq!((&*request.path, &request.json["model"]), ("/openai/v1/responses", &json!("deployment")));
        assert_eq!((request.header("api-key"), request.header("authorization")), (Some("hush-key"), None));
        assert!(app.tools.requests().is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_client_secret_gets_a_token_and_stays_out_of_a_refusal() {
    on_cloud(OPENAI, async |app| {
        app.restart_with(|launch| application(launch).env("AZURE_CLIENT_SECRET", "hush~a&b")).await;
        app.tools.push(Reply::json(401, json!({"error_description": "AADSTS7000215: not hush~a&b"})));
        assert_contains(refused(app).await, "AADSTS7000215");

        app.tools.push(token("hush-token", 3600));
        assert_eq!(sent(app, "model").await.header("authorization"), Some("Bearer hush-token"));
        let asked = app.tools.request(1).await;
        assert_eq!(asked.path, "/tenant/oauth2/v2.0/token");
        let form = json!({
            "grant_type": "client_credentials", "client_id": "client", "client_secret": "hush~a&b",
            "scope": "https://ai.azure.com/.default",
        });
        assert_eq!(fields(&asked), form);
    })
    .await;
}

#[tokio::test]
async fn a_workload_identity_calls_claude() {
    on_cloud("cloud = 'azure'\nprotocol = 'anthropic'\nscope = 'api://own/.default'", async |app| {
        app.restart_with(|launch| {
            application(launch).env("AZURE_FEDERATED_TOKEN_FILE", "jwt").file("jwt", "hush-jwt\n")
        })
        .await;
        app.tools.push(token("hush-token", 3600));
        let request = sent(app, "claude-sonnet-5-5").await;
        assert_eq!(
            (&*request.path, request.header("authorization")),
            ("/anthropic/v1/messages", Some("Bearer hush-token"))
        );
        let form = json!({
            "grant_type": "client_credentials", "client_id": "client", "scope": "api://own/.default",
            "client_assertion": "hush-jwt",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        });
        assert_eq!(fields(&app.tools.request(0).await), form);
    })
    .await;
}

#[tokio::test]
async fn a_managed_identity_comes_from_the_machine_or_from_app_service() {
    on_cloud(OPENAI, async |app| {
        app.tools
            .respond(|_| Reply::json(200, json!({"access_token": "hush-token", "expires_on": "4102444800"})));
        assert_eq!(sent(app, "model").await.header("authorization"), Some("Bearer hush-token"));
        let asked = app.tools.request(0).await;
        assert_eq!(
            (&*asked.path, asked.header("metadata")),
            ("/metadata/identity/oauth2/token", Some("true"))
        );
        assert_eq!(fields(&asked), json!({"api-version": "2018-02-01", "resource": "https://ai.azure.com"}));

        let url = app.tools.url() + "/msi";
        app.restart_with(|launch| {
            application(launch).env("IDENTITY_ENDPOINT", url).env("IDENTITY_HEADER", "hush-app")
        })
        .await;
        sent(app, "model").await;
        let asked = app.tools.request(1).await;
        assert_eq!((&*asked.path, asked.header("x-identity-header")), ("/msi", Some("hush-app")));
        let query =
            json!({"api-version": "2019-08-01", "resource": "https://ai.azure.com", "client_id": "client"});
        assert_eq!(fields(&asked), query);
    })
    .await;
}
