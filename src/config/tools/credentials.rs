//! `[credentials]` and an MCP server's `oauth`, and the keys that encrypt their tokens.

use std::{collections::BTreeMap, fmt};

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use serde::Deserialize;
use url::Host;

use super::{access::ensure_one_authorization, refuse, settings::McpTransport};
use crate::{
    config::{Secret, Server, env::Env, field::Field, web},
    domain::ToolSpec,
};

const KEY_VARIABLE: &str = "RUNWIRE_ENCRYPTION_KEY";
const MAKE_A_KEY: &str = "make one with: openssl rand -base64 32";

#[derive(Debug, Default)]
pub struct Credentials {
    /// Each credential's name, with where its tokens come from, unless they are only ever stored by the API.
    pub declared: BTreeMap<String, Option<OAuth>>,
    /// The first key encrypts, and any key decrypts. There is at least one key if a credential is declared.
    pub keys: Vec<EncryptionKey>,
}

#[derive(Clone, Debug)]
pub enum OAuth {
    /// From a table of `[credentials]`.
    Configured(ConfiguredOAuth),
    /// From an MCP server with `oauth = true`, which names its authorization server itself.
    Discovered(DiscoveredOAuth),
}

#[derive(Clone, Debug)]
pub struct ConfiguredOAuth {
    pub token_url: Secret,
    /// Without it, tokens are refreshed, but users cannot sign in.
    pub authorization_url: Option<Secret>,
    pub client: OAuthClient,
    /// The secret goes in the form, and not in a Basic header.
    pub secret_in_body: bool,
    pub scopes: Vec<String>,
    pub resource: Option<String>,
}

#[derive(Clone, Debug)]
pub struct DiscoveredOAuth {
    pub server_url: Secret,
    pub headers: BTreeMap<String, Secret>,
    pub client: Option<OAuthClient>,
    /// The only authorization server that the MCP server may name.
    pub issuer: Option<String>,
    /// In place of those that the MCP server names.
    pub scopes: Option<Vec<String>>,
    /// These need not be public, and need no HTTPS.
    pub allowed_hosts: Vec<Host>,
}

#[derive(Clone, Debug)]
pub struct OAuthClient {
    pub id: String,
    pub secret: Option<Secret>,
}

impl Credentials {
    /// Whether Runwire itself can take a user through the consent for this credential.
    pub fn has_sign_in(&self, name: &str) -> bool {
        match self.declared.get(name) {
            Some(Some(OAuth::Configured(oauth))) => oauth.authorization_url.is_some(),
            Some(Some(OAuth::Discovered(_))) => true,
            _ => false,
        }
    }
}

pub struct EncryptionKey(pub [u8; 32]);

impl fmt::Debug for EncryptionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[secret]")
    }
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ClientAuth {
    Basic,
    Post,
}

pub fn read(table: &Field, env: &Env, server: &Server) -> Result<Credentials> {
    let declared: BTreeMap<_, _> = table.map(|name, table| credential(name, table, server))?;
    let keys = env.parse(&[KEY_VARIABLE], |list| list.split(',').map(key).collect::<Result<Vec<_>, _>>())?;
    table.ensure(
        declared.is_empty() || keys.is_some(),
        format!("needs the variable {KEY_VARIABLE}, to encrypt them; {MAKE_A_KEY}"),
    )?;
    Ok(Credentials { declared, keys: keys.unwrap_or_default() })
}

/// A provider's `credential`, which needs no table of its own.
pub fn name_for_tenants(field: &Field, env: &Env) -> Result<String> {
    let name = field.string()?;
    field.ensure(ToolSpec::is_portable_name(&name), format!("must be {}", ToolSpec::NAME_RULE))?;
    let needs_key = format!("needs the variable {KEY_VARIABLE}, to encrypt the tenants' keys; {MAKE_A_KEY}");
    field.ensure(env.get(KEY_VARIABLE).is_some(), needs_key)?;
    Ok(name)
}

fn key(text: &str) -> Result<EncryptionKey, String> {
    let bytes = STANDARD_PAD_INDIFFERENT.decode(text.trim()).ok().and_then(|bytes| bytes.try_into().ok());
    bytes
        .map(EncryptionKey)
        .ok_or_else(|| format!("must be 32 bytes in base64, or several such keys with commas; {MAKE_A_KEY}"))
}

fn credential(name: &str, table: &Field, server: &Server) -> Result<Option<OAuth>> {
    table.ensure(ToolSpec::is_portable_name(name), format!("the name must be {}", ToolSpec::NAME_RULE))?;
    let [token_url, authorization_url, client_id, client_secret, client_auth, scopes, resource] = table
        .table([
            "token_url",
            "authorization_url",
            "client_id",
            "client_secret",
            "client_auth",
            "scopes",
            "resource",
        ])?;
    client_auth.ensure(client_secret.is_set() || !client_auth.is_set(), "needs a `client_secret`")?;
    if authorization_url.is_set() {
        ensure_public_url(&authorization_url, server)?;
    } else {
        refuse([&scopes, &resource], "needs an `authorization_url`")?;
    }
    if !token_url.is_set() {
        let has_client = [client_id, client_secret, authorization_url].iter().any(Field::is_set);
        table.ensure(!has_client, "an OAuth client needs a `token_url`")?;
        return Ok(None);
    }
    Ok(Some(OAuth::Configured(ConfiguredOAuth {
        token_url: web::url(&token_url)?,
        authorization_url: authorization_url.optional(web::url)?,
        client: client(&client_id, &client_secret)?,
        secret_in_body: client_auth.or(ClientAuth::Basic, Field::variant)? == ClientAuth::Post,
        scopes: scopes.list(scope)?,
        resource: resource.optional(|field| field.expanded(filled))?,
    })))
}

/// Reads `oauth`, and the keys of an MCP server that go with it.
pub fn of_mcp_server(
    [oauth, client_id, client_secret, issuer, scopes, hosts]: [&Field; 6],
    transport: &McpTransport,
    server: &Server,
    credentials: &Credentials,
) -> Result<Option<OAuth>> {
    if !oauth.or(false, Field::boolean)? {
        refuse([client_id, client_secret, issuer, scopes, hosts], "needs `oauth = true`")?;
        return Ok(None);
    }
    let McpTransport::Http { url, headers } = transport else {
        return Err(oauth.error("cannot be combined with `command`"));
    };
    ensure_one_authorization(oauth, url, headers)?;
    ensure_public_url(oauth, server)?;
    oauth.ensure(
        !credentials.keys.is_empty(),
        format!("needs the variable {KEY_VARIABLE}, to encrypt the users' tokens; {MAKE_A_KEY}"),
    )?;
    client_secret.ensure(
        issuer.is_set() || !client_secret.is_set(),
        "needs the `issuer` that gave it out, or the MCP server could have it sent anywhere",
    )?;
    let host =
        |text: &str| Host::parse(text).map_err(|_| "must be a host, with no scheme, port or path".to_owned());
    let has_client = client_id.is_set() || client_secret.is_set();
    Ok(Some(OAuth::Discovered(DiscoveredOAuth {
        server_url: url.clone(),
        headers: headers.clone(),
        client: has_client.then(|| client(client_id, client_secret)).transpose()?,
        issuer: issuer
            .optional(|field| field.expanded(|text| web::parse_url(text).map(|_| text.to_owned())))?,
        scopes: scopes.optional(|list| list.list(scope))?,
        allowed_hosts: hosts.list(|field| field.expanded(host))?,
    })))
}

fn ensure_public_url(field: &Field, server: &Server) -> Result<()> {
    field.ensure(
        server.public_url.is_some(),
        "needs `public_url` under [server], the URL at which a user's browser reaches Runwire",
    )
}

fn client(id: &Field, secret: &Field) -> Result<OAuthClient> {
    Ok(OAuthClient {
        id: id.expanded(filled)?,
        secret: secret.optional(|field| field.expanded(filled))?.map(Secret::new),
    })
}

fn scope(field: &Field) -> Result<String> {
    field.checked(|text| match text.is_empty() || text.contains(char::is_whitespace) {
        true => Err("must be one scope, without spaces".into()),
        false => Ok(()),
    })
}

fn filled(text: &str) -> Result<String, String> {
    if text.is_empty() { Err("cannot be empty".into()) } else { Ok(text.to_owned()) }
}
