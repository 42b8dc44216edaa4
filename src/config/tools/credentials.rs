//! `[credentials]`, and the keys that encrypt them.

use std::{collections::BTreeMap, fmt};

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use serde::Deserialize;

use crate::{
    config::{Secret, env::Env, field::Field, web},
    domain::ToolSpec,
};

const KEY_VARIABLE: &str = "RUNWIRE_ENCRYPTION_KEY";
const MAKE_A_KEY: &str = "make one with: openssl rand -base64 32";

#[derive(Debug, Default)]
pub struct Credentials {
    /// Each credential's name, with the OAuth client that refreshes its tokens, if it has one.
    pub declared: BTreeMap<String, Option<OAuth>>,
    /// The first key encrypts, and any key decrypts. There is at least one key if a credential is declared.
    pub keys: Vec<EncryptionKey>,
}

#[derive(Debug)]
pub struct OAuth {
    pub token_url: Secret,
    pub client_id: String,
    pub client_secret: Option<Secret>,
    /// The secret goes in the form, and not in a Basic header.
    pub secret_in_body: bool,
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

pub fn read(table: &Field, env: &Env) -> Result<Credentials> {
    let declared: BTreeMap<_, _> = table.map(credential)?;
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

fn credential(name: &str, table: &Field) -> Result<Option<OAuth>> {
    table.ensure(ToolSpec::is_portable_name(name), format!("the name must be {}", ToolSpec::NAME_RULE))?;
    let [token_url, client_id, client_secret, client_auth] =
        table.table(["token_url", "client_id", "client_secret", "client_auth"])?;
    client_auth.ensure(client_secret.is_set() || !client_auth.is_set(), "needs a `client_secret`")?;
    if !token_url.is_set() {
        table
            .ensure(!client_id.is_set() && !client_secret.is_set(), "an OAuth client needs a `token_url`")?;
        return Ok(None);
    }
    let filled =
        |text: &str| if text.is_empty() { Err("cannot be empty".into()) } else { Ok(text.to_owned()) };
    Ok(Some(OAuth {
        token_url: web::url(&token_url)?,
        client_id: client_id.expanded(filled)?,
        client_secret: client_secret.optional(|field| field.expanded(filled))?.map(Secret::new),
        secret_in_body: client_auth.or(ClientAuth::Basic, Field::variant)? == ClientAuth::Post,
    }))
}
