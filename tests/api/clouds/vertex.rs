use aws_lc_rs::{
    encoding::AsDer,
    rsa,
    signature::{KeyPair, RSA_PKCS1_2048_8192_SHA256, UnparsedPublicKey},
};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};

use super::{fields, on_cloud, refused, sent, token};
use crate::support::*;

const GEMINI: &str = "cloud = 'vertex'\nprotocol = 'gemini'\nproject = 'acme'";

async fn use_file(app: &App, file: Value) {
    app.restart_with(|launch| {
        launch.env("GOOGLE_APPLICATION_CREDENTIALS", "adc").file("adc", file.to_string())
    })
    .await;
}

#[tokio::test]
async fn a_service_account_signs_for_a_token_and_calls_gemini() {
    on_cloud(GEMINI, async |app| {
        let key = rsa::KeyPair::generate(rsa::KeySize::Rsa2048).unwrap();
        let der = BASE64_STANDARD.encode(key.as_der().unwrap().as_ref());
        let uri = app.tools.url() + "/token";
        let account = json!({
            "type": "service_account", "client_email": "agent@acme.test", "token_uri": uri,
            "private_key": format!("-----BEGIN PRIVATE KEY-----\n{der}\n-----END PRIVATE KEY-----\n"),
        });
        use_file(app, account).await;
        app.tools.push(token("hush-token", 3600));

        let request = sent(app, "gemini-3.8-flash").await;
        let path = "/v1/projects/acme/locations/global/publishers/google/models/gemini-3.8-flash:streamGenerateContent";
        assert_eq!((&*request.path, request.query.as_deref()), (path, Some("alt=sse")));
        assert_eq!(request.header("authorization"), Some("Bearer hush-token"));

        let form = fields(&app.tools.request(0).await);
        assert_eq!(form["grant_type"], "urn:ietf:params:oauth:grant-type:jwt-bearer");
        let (signed, signature) = text(&form["assertion"]).rsplit_once('.').unwrap();
        let decode = |part| BASE64_URL_SAFE_NO_PAD.decode(part).unwrap();
        let public = UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, key.public_key().as_ref());
        public.verify(signed.as_bytes(), &decode(signature)).unwrap();
        let claims: Value = serde_json::from_slice(&decode(signed.split_once('.').unwrap().1)).unwrap();
        let scope = "https://www.googleapis.com/auth/cloud-platform";
        assert_eq!([&claims["iss"], &claims["aud"], &claims["scope"]], ["agent@acme.test", &*uri, scope]);
    })
    .await;
}

#[tokio::test]
async fn claude_is_named_in_the_path_and_the_metadata_server_gives_the_token() {
    on_cloud(
        "cloud = 'vertex'\nprotocol = 'anthropic'\nproject = 'acme'\nregion = 'us-east5'",
        async |app| {
            app.tools.on("/computeMetadata/v1/instance/service-accounts/default/token", |_| {
                token("hush-vm", 3600)
            });
            let request = sent(app, "claude-haiku-4-5@20251001").await;
            let model = "publishers/anthropic/models/claude-haiku-4-5@20251001";
            assert_eq!(
                request.path,
                format!("/v1/projects/acme/locations/us-east5/{model}:streamRawPredict")
            );
            assert_eq!(request.header("authorization"), Some("Bearer hush-vm"));
            assert_eq!((request.json.get("model"), &request.json["stream"]), (None, &json!(true)));
            assert_eq!(request.json["anthropic_version"], "vertex-2023-10-16");
            assert_eq!(app.tools.request(0).await.header("metadata-flavor"), Some("Google"));
        },
    )
    .await;
}

#[tokio::test]
async fn a_persons_login_is_refreshed_and_names_its_quota_project() {
    on_cloud(GEMINI, async |app| {
        let login = json!({
            "type": "authorized_user", "client_id": "gcloud", "client_secret": "hush-client",
            "refresh_token": "hush-refresh", "quota_project_id": "billed", "token_uri": app.tools.url(),
        });
        let name = "application_default_credentials.json";
        app.restart_with(|launch| launch.env("CLOUDSDK_CONFIG", ".").file(name, login.to_string())).await;
        app.tools
            .push(Reply::json(400, json!({"error": "invalid_grant", "error_description": "hush-refresh"})));
        assert_contains(refused(app).await, "rejected");

        app.tools.push(token("hush-person", 3600));
        let request = sent(app, "model").await;
        assert_eq!(request.header("authorization"), Some("Bearer hush-person"));
        assert_eq!(request.header("x-goog-user-project"), Some("billed"));
        assert_eq!(app.tools.request(1).await.json["refresh_token"], "hush-refresh");
    })
    .await;
}

#[tokio::test]
async fn a_federated_identity_is_exchanged_and_a_broken_file_is_named() {
    on_cloud(GEMINI, async |app| {
        use_file(app, json!({"type": "service_account", "private_key": "hush-key"})).await;
        assert_contains(refused(app).await, "the credentials file");

        let federation = json!({
            "type": "external_account", "token_url": app.tools.url() + "/sts", "credential_source": {"file": "jwt"},
            "audience": "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/p/providers/k8s",
            "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
        });
        std::fs::write(app.dir().join("jwt"), "hush-jwt").unwrap();
        use_file(app, federation).await;
        app.tools.push(token("hush-federated", 3600));
        assert_eq!(sent(app, "model").await.header("authorization"), Some("Bearer hush-federated"));
        assert_contains(String::from_utf8_lossy(&app.tools.request(0).await.body), "hush-jwt");
    })
    .await;
}
