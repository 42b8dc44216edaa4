//! Settings that make no sense stop start-up.

use super::*;

#[tokio::test]
async fn each_mistake_is_named() {
    let tool = |more: &str| format!("[credentials.c]\n[tools.t]\nurl = 'http://h'\n{more}");
    let server = |more: &str| format!("[credentials.c]\n[mcp.m]\n{more}");
    let client = |more: &str| format!("[credentials.c]\n[tools.t]\nclient = true\n{more}");
    let oauth = |more: &str| format!("[credentials.c]\n{more}");
    let signed_in = |more: &str| format!("[server]\npublic_url = 'http://h'\n[mcp.m]\noauth = true\n{more}");
    let cases = [
        (tool("credential = 'd'"), KEY, "tools.t.credential: there is no [credentials.d]"),
        (tool("credential = 'c'\nheaders.authorization = 'hunter2'"), KEY, "is sent as `Authorization`"),
        (tool("signing_secret = 'hunter2'"), KEY, "signing_secret: must be at least 32 bytes"),
        (tool("approver = 'backend'"), KEY, "tools.t.approver: needs `approval`"),
        (tool("approval = true\napprover = 'admin'"), KEY, "approver: unknown value `admin`"),
        (client("credential = 'c'"), KEY, "credential: cannot be combined with `client = true`"),
        (client("signing_secret = 'hunter2'"), KEY, "signing_secret: cannot be combined with `client"),
        (server("command = ['x']\ncredential = 'c'"), KEY, "credential: cannot be combined with `command`"),
        (server("url = 'http://me:hunter2@h'\ncredential = 'c'"), KEY, "is sent as `Authorization`"),
        (server("url = 'http://h'\napproval = []\napprover = 'backend'"), KEY, "approver: needs `approval`"),
        (oauth("client_secret = 'hunter2'"), KEY, "credentials.c: an OAuth client needs a `token_url`"),
        (oauth("token_url = 'http://h'"), KEY, "client_id: this key is required"),
        (oauth("client_auth = 'post'"), KEY, "client_auth: needs a `client_secret`"),
        (oauth("authorization_url = 'http://h'"), KEY, "authorization_url: needs `public_url`"),
        (oauth("scopes = ['a']"), KEY, "scopes: needs an `authorization_url`"),
        (server("url = 'http://h'\nclient_id = 'c'"), KEY, "client_id: needs `oauth = true`"),
        (signed_in("command = ['x']"), KEY, "oauth: cannot be combined with `command`"),
        (signed_in("url = 'http://h'\nshared = true"), KEY, "oauth: cannot be combined with `credential` or"),
        (signed_in("url = 'http://h'\nclient_secret = 'hunter2'"), KEY, "client_secret: needs the `issuer`"),
        (signed_in("url = 'http://h'\noauth_hosts = ['http://h']"), KEY, "must be a host"),
        (signed_in("url = 'http://h'\n[credentials.m]"), KEY, "as [credentials.m] does"),
        (signed_in("url = 'http://h'"), "", "oauth: needs the variable RUNWIRE_ENCRYPTION_KEY"),
        ("[credentials.'a/b']".into(), KEY, "the name must be"),
        (oauth(""), "", "needs the variable RUNWIRE_ENCRYPTION_KEY"),
        (oauth(""), "hunter2", "RUNWIRE_ENCRYPTION_KEY: must be 32 bytes in base64"),
    ];
    for (config, key, expected) in cases {
        let launch =
            Launch::new().env("RUNWIRE_PRIVATE_POSTGRES", "false").env("RUNWIRE_ENCRYPTION_KEY", key);
        let exit = launch.config(config).output().await;
        assert_contains(&exit.stderr, expected);
        assert!(!exit.status.success() && !exit.stderr.contains("hunter2"), "{}", exit.stderr);
    }
}
