//! `[auth]`: who may call the server.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{ApiKey, Auth, Jwt, env::Env, field::Field, web};
use crate::domain::Owner;

const KEY_VARIABLE: &str = "RUNWIRE_API_KEY";
const OVERRIDES: [&str; 12] = [
    "model",
    "instructions",
    "temperature",
    "max_tokens",
    "max_iterations",
    "reasoning",
    "client_tools",
    "response_schema",
    "tools",
    "additional_instructions",
    "agent_version",
    "schedules",
];

pub fn read(table: &Field, env: &Env) -> Result<Auth> {
    let [owners, end_users] = table.table(["keys", "jwt"])?;
    let auth = Auth { keys: keys(&owners, env)?, jwt: end_users.optional(jwt)? };
    // Whoever wrote the table believes that the server is closed.
    table.ensure(
        auth.is_on() || !table.is_set(),
        "is empty; add [auth.keys.OWNER] or [auth.jwt], or remove it",
    )?;
    Ok(auth)
}

fn keys(owners: &Field, env: &Env) -> Result<Vec<ApiKey>> {
    let mut all = Vec::new();
    let mut holders = BTreeMap::new();
    if let Some(key) = env.parse(&[KEY_VARIABLE], web::key)? {
        holders.insert(key.expose().to_owned(), KEY_VARIABLE.to_owned());
        all.push(ApiKey { owner: Owner::default().0, key, admin: true });
    }
    for (owner, table) in owners.entries()? {
        table.ensure(
            !owner.is_empty() && !owner.contains(char::is_control) && !owner.starts_with("jwt:"),
            "an owner's name cannot be empty, hold control characters or start with `jwt:`",
        )?;
        let [list, admin] = table.table(["keys", "admin"])?;
        let admin = admin.or(false, Field::boolean)?;
        let keys = list.list(|field| {
            let key = field.expanded(web::key)?;
            match holders.insert(key.expose().to_owned(), format!("[auth.keys.{owner}]")) {
                Some(holder) => Err(field.error(format!("this key is already used by {holder}"))),
                None => Ok(ApiKey { owner: owner.to_owned(), key, admin }),
            }
        })?;
        list.ensure(!keys.is_empty(), "needs at least one key")?;
        all.extend(keys);
    }
    Ok(all)
}

fn jwt(table: &Field) -> Result<Jwt> {
    let [jwks_url, issuer, audience, audience_claim, context_claims, agents, allow] = table.table([
        "jwks_url",
        "issuer",
        "audience",
        "audience_claim",
        "context_claims",
        "agents",
        "allow",
    ])?;
    let filled = |text: &str| if text.is_empty() { Err("cannot be empty".to_owned()) } else { Ok(()) };
    let is_override = |name: &str| {
        let unknown =
            || format!("`{name}` is not an override of a run; `allow` takes {}", OVERRIDES.join(", "));
        OVERRIDES.contains(&name).then_some(()).ok_or_else(unknown)
    };
    Ok(Jwt {
        jwks_url: web::url(&jwks_url)?,
        issuer: issuer.expanded(|issuer| filled(issuer).map(|()| issuer.to_owned()))?,
        audience: audience.checked(filled)?,
        audience_claim: audience_claim.or("aud".into(), |claim| claim.checked(filled))?,
        context_claims: context_claims.list(|claim| claim.checked(filled))?,
        agents: agents.optional(|names| names.list(Field::string))?,
        allow: allow.list(|name| name.checked(is_override))?,
    })
}
