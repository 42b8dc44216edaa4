use aws_lc_rs::hmac;
use sha2::{Digest, Sha256};

use super::{on_cloud, refused, sent};
use crate::support::*;

const CLAUDE: &str = "cloud = 'bedrock'\nprotocol = 'anthropic'\nregion = 'eu-west-1'";
const EXPIRATION: &str = "2099-01-01T00:00:00Z";

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Computes the signature from what arrived, as AWS does. The secret of the key `ID` is `hush-ID`.
fn assert_signed(request: &Request, key_id: &str, service: &str) {
    let header = |name| request.header(name).unwrap();
    let authorization = header("authorization");
    let signed = authorization.split_once("SignedHeaders=").unwrap().1.split(',').next().unwrap();
    let required = request.headers.keys().map(|name| name.as_str()).filter(|name| name.starts_with("x-amz-"));
    required.chain(["host"]).for_each(|name| assert_contains(signed, name));

    let headers: String = signed.split(';').map(|name| format!("{name}:{}\n", header(name))).collect();
    let canonical =
        format!("POST\n{}\n\n{headers}\n{signed}\n{}", request.path, hex(&Sha256::digest(&request.body)));
    let scope = format!("{}/eu-west-1/{service}/aws4_request", &header("x-amz-date")[..8]);
    let text =
        format!("AWS4-HMAC-SHA256\n{}\n{scope}\n{}", header("x-amz-date"), hex(&Sha256::digest(canonical)));
    let signature =
        scope.split('/').chain([&*text]).fold(format!("AWS4hush-{key_id}").into_bytes(), |key, part| {
            hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), part.as_ref()).as_ref().to_vec()
        });
    let expected =
        format!("Credential={key_id}/{scope}, SignedHeaders={signed}, Signature={}", hex(&signature));
    assert_eq!(authorization, format!("AWS4-HMAC-SHA256 {expected}"));
    assert_eq!(request.header("x-api-key"), None);
}

fn role(key_id: &str) -> Value {
    json!({
        "Code": "Success", "AccessKeyId": key_id, "SecretAccessKey": format!("hush-{key_id}"),
        "Token": "hush-session", "Expiration": EXPIRATION,
    })
}

fn with_keys(launch: Launch) -> Launch {
    launch.env("AWS_ACCESS_KEY_ID", "AKIAENV").env("AWS_SECRET_ACCESS_KEY", "hush-AKIAENV")
}

#[tokio::test]
async fn a_key_goes_in_the_protocols_header_and_the_cache_marker_on_a_block() {
    on_cloud(CLAUDE, async |app| {
        app.restart_with(|launch| with_keys(launch).env("AWS_BEARER_TOKEN_BEDROCK", "hush-key")).await;
        let request = sent(app, "eu.anthropic.claude-sonnet-5-5").await;
        assert_eq!(request.path, "/anthropic/v1/messages");
        assert_eq!((request.header("x-api-key"), request.header("authorization")), (Some("hush-key"), None));
        assert_eq!(request.json["model"], "eu.anthropic.claude-sonnet-5-5");
        assert_eq!(request.json.get("cache_control"), None);
        assert_eq!(request.last_message()["content"][0]["cache_control"], json!({"type": "ephemeral"}));
    })
    .await;
}

#[tokio::test]
async fn variables_sign_a_request_and_stay_out_of_its_error() {
    on_cloud(
        "cloud = 'bedrock'\nprotocol = 'openai-chat'\nregion = 'eu-west-1'\nvendor = 'bedrock-mantle'",
        async |app| {
            app.restart_with(|launch| with_keys(launch).env("AWS_SESSION_TOKEN", "hush-session")).await;
            let request = sent(app, "openai.gpt-oss-120b").await;
            assert_eq!(request.path, "/openai/v1/chat/completions");
            assert_eq!(request.header("x-amz-security-token"), Some("hush-session"));
            assert_signed(&request, "AKIAENV", "bedrock-mantle");

            app.provider
                .push(Reply::json(403, json!({"message": "Expected x-amz-security-token:hush-session"})));
            assert_contains(refused(app).await, "x-amz-security-token:[secret]");
        },
    )
    .await;
}

#[tokio::test]
async fn a_profile_gives_its_keys_or_runs_its_program() {
    on_cloud(CLAUDE, async |app| {
        assert_contains(refused(app).await, "AWS_ACCESS_KEY_ID");

        let keys = "[work]\naws_access_key_id = AKIAFILE\naws_secret_access_key = hush-AKIAFILE";
        let output = json!({"Version": 1, "AccessKeyId": "AKIARUN", "SecretAccessKey": "hush-AKIARUN"});
        for (profile, key_id) in [("work", "AKIAFILE"), ("vault", "AKIARUN")] {
            app.restart_with(|launch| {
                (launch.env("AWS_PROFILE", profile))
                    .env("AWS_SHARED_CREDENTIALS_FILE", "keys")
                    .env("AWS_CONFIG_FILE", "profiles")
                    .file("keys", keys)
                    .file("profiles", "[profile vault]\ncredential_process = cat output")
                    .file("output", output.to_string())
            })
            .await;
            assert_signed(&sent(app, "model").await, key_id, "bedrock");
        }
    })
    .await;
}

#[tokio::test]
async fn a_web_identity_is_exchanged_and_its_refusal_is_not_passed_over() {
    on_cloud(CLAUDE, async |app| {
        let arn = "arn:aws:iam::123456789012:role/agents";
        app.restart_with(|launch| {
            (launch.without_env("AWS_EC2_METADATA_DISABLED"))
                .env("AWS_ROLE_ARN", arn)
                .env("AWS_WEB_IDENTITY_TOKEN_FILE", "jwt")
                .file("jwt", "hush-jwt\n")
        })
        .await;
        let denial = "<ErrorResponse><Error><Code>AccessDenied</Code><Message>Not hush-jwt</Message></Error></ErrorResponse>";
        app.tools.push(Reply::status(403).bytes(denial));
        assert_contains(refused(app).await, "AccessDenied");

        app.tools.push(Reply::text(format!(
            "<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>\
             <AccessKeyId>ASIAWEB</AccessKeyId><SecretAccessKey>hush-ASIAWEB</SecretAccessKey>\
             <SessionToken>hush-session</SessionToken><Expiration>{EXPIRATION}</Expiration>\
             </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>"
        )));
        assert_signed(&sent(app, "model").await, "ASIAWEB", "bedrock");
        let [_, exchange] = &app.tools.requests()[..] else { panic!("only STS is asked") };
        let form = super::fields(exchange);
        assert_eq!([&form["Action"], &form["RoleArn"], &form["WebIdentityToken"]], ["AssumeRoleWithWebIdentity", arn, "hush-jwt"]);
    })
    .await;
}

#[tokio::test]
async fn an_instance_and_a_container_have_their_roles() {
    on_cloud(CLAUDE, async |app| {
        let roles = "/latest/meta-data/iam/security-credentials/";
        app.tools.on("/latest/api/token", |_| Reply::text("hush-imds"));
        app.tools.on(roles, |_| Reply::text("agents"));
        app.tools.on(&format!("{roles}agents"), |_| Reply::json(200, role("ASIAVM")));
        app.restart_with(|launch| launch.without_env("AWS_EC2_METADATA_DISABLED")).await;
        assert_signed(&sent(app, "model").await, "ASIAVM", "bedrock");
        assert_eq!(app.tools.request(0).await.method, Method::PUT);
        assert_eq!(app.tools.request(2).await.header("x-aws-ec2-metadata-token"), Some("hush-imds"));

        app.tools.on("/task", |_| Reply::json(200, role("ASIATASK")));
        app.restart_with(|launch| {
            (launch.env("AWS_CONTAINER_CREDENTIALS_FULL_URI", app.tools.url() + "/task"))
                .env("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", "pod")
                .file("pod", "hush-pod")
        })
        .await;
        assert_signed(&sent(app, "model").await, "ASIATASK", "bedrock");
        assert_eq!(app.tools.request(3).await.header("authorization"), Some("hush-pod"));
    })
    .await;
}
