//! `[auth]`: who may call the server.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::Result;
use strum::VariantArray;

use super::{ApiKey, Auth, DEFAULT_AGENT, Jwt, TenantAdmins, env::Env, field::Field, web};
use crate::domain::{AgentDefinition, Owner, Pattern, Permission};

const KEY_VARIABLE: &str = "RUNWIRE_API_KEY";

pub fn read(table: &Field, env: &Env, agents: &BTreeMap<String, AgentDefinition>) -> Result<Auth> {
    let [owners, end_users, pages] = table.table(["keys", "jwt", "pages"])?;
    let [pages_allow] = pages.table(["allow"])?;
    let jwt = end_users.optional(jwt)?;
    let of_end_users = jwt.as_ref().map(|jwt| jwt.allow.clone()).unwrap_or_default();
    let auth = Auth {
        keys: keys(&owners, env, agents)?,
        jwt,
        pages_allow: pages_allow.or(of_end_users, permissions)?,
    };
    // An empty `[auth]` is an error, since whoever wrote it believes that the server requires authentication.
    table.ensure(
        auth.is_on() || !table.is_set(),
        "is empty; add [auth.keys.OWNER] or [auth.jwt], or remove it",
    )?;
    Ok(auth)
}

fn keys(owners: &Field, env: &Env, agents: &BTreeMap<String, AgentDefinition>) -> Result<Vec<ApiKey>> {
    let of_file: Arc<[Pattern]> = agents.keys().cloned().map(Pattern).collect();
    let mut all = Vec::new();
    let mut holders = BTreeMap::new();
    if let Some(key) = env.parse(&[KEY_VARIABLE], web::key)? {
        holders.insert(key.expose().to_owned(), KEY_VARIABLE.to_owned());
        all.push(ApiKey { owner: Owner::default().0, key, admin: true, agents: None });
    }
    for (owner, table) in owners.entries()? {
        table.ensure(
            !owner.is_empty() && !owner.contains(char::is_control) && !Owner(owner.into()).is_end_user(),
            "an owner's name cannot be empty, hold control characters or start with `jwt:`",
        )?;
        let [list, admin, agents] = table.table(["keys", "admin", "agents"])?;
        let admin = admin.or(false, Field::boolean)?;
        agents.ensure(
            !(admin && agents.is_set()),
            "cannot be combined with `admin = true`, which has all agents",
        )?;
        let agents = if admin { None } else { Some(agents.or(of_file.clone(), patterns)?) };
        let keys = list.list(|field| {
            let key = field.expanded(web::key)?;
            match holders.insert(key.expose().to_owned(), format!("[auth.keys.{owner}]")) {
                Some(holder) => Err(field.error(format!("this key is already used by {holder}"))),
                None => Ok(ApiKey { owner: owner.to_owned(), key, admin, agents: agents.clone() }),
            }
        })?;
        list.ensure(!keys.is_empty(), "needs at least one key")?;
        all.extend(keys);
    }
    Ok(all)
}

fn jwt(table: &Field) -> Result<Jwt> {
    let [
        jwks_url,
        issuer,
        audience,
        audience_claim,
        context_claims,
        agents,
        allow,
        tenant_claim,
        tenant_admin,
        mcp_scopes,
    ] = table.table([
        "jwks_url",
        "issuer",
        "audience",
        "audience_claim",
        "context_claims",
        "agents",
        "allow",
        "tenant_claim",
        "tenant_admin",
        "mcp_scopes",
    ])?;
    let filled = |text: &str| if text.is_empty() { Err("cannot be empty".to_owned()) } else { Ok(()) };
    tenant_admin.ensure(tenant_claim.is_set() || !tenant_admin.is_set(), "needs `tenant_claim`")?;
    let admins = |table: &Field| {
        let [claim, values] = table.table(["claim", "values"])?;
        let admins = TenantAdmins {
            claim: claim.checked(filled)?,
            values: values.list(|value| value.checked(filled))?,
        };
        values.ensure(!admins.values.is_empty(), "needs at least one value").map(|()| admins)
    };
    // Within a tenant, its grants already say which of the operator's agents are open.
    let open_agents = if tenant_claim.is_set() { "*" } else { DEFAULT_AGENT };

    Ok(Jwt {
        jwks_url: web::url(&jwks_url)?,
        issuer: issuer.expanded(|issuer| filled(issuer).map(|()| issuer.to_owned()))?,
        audience: audience.checked(filled)?,
        audience_claim: audience_claim.or("aud".into(), |claim| claim.checked(filled))?,
        context_claims: context_claims.list(|claim| claim.checked(filled))?,
        agents: agents.or([Pattern(open_agents.into())].into(), patterns)?,
        allow: permissions(&allow)?,
        tenant_claim: tenant_claim.optional(|claim| claim.checked(filled))?,
        tenant_admin: tenant_admin.optional(admins)?,
        mcp_scopes: mcp_scopes.list(|scope| scope.checked(filled))?,
    })
}

fn patterns(list: &Field) -> Result<Arc<[Pattern]>> {
    Ok(list.list(|pattern| pattern.checked(Pattern::check).map(Pattern))?.into())
}

fn permissions(list: &Field) -> Result<Arc<[Permission]>> {
    let permission = |field: &Field| {
        let name = field.string()?;
        let found = Permission::VARIANTS.iter().copied().find(|known| known.to_string() == name);
        found.ok_or_else(|| {
            let all: Vec<String> = Permission::VARIANTS.iter().map(Permission::to_string).collect();
            field.error(format!("`{name}` is not an override of a run; `allow` takes {}", all.join(", ")))
        })
    };
    Ok(list.list(permission)?.into())
}
