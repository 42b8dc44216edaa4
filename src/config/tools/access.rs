//! `approver`, `credential` and `signing_secret`, which tools and MCP servers share.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{credentials::Credentials, settings::ToolAccess};
use crate::{
    config::{Secret, field::Field, web},
    domain::Approver,
};

/// HS256 asks for a key as long as its hash, and some libraries refuse a shorter one.
const MIN_SECRET_BYTES: usize = 32;

pub fn read(
    [approver, credential, signing_secret]: [&Field; 3],
    has_approval: bool,
    credentials: &Credentials,
) -> Result<ToolAccess> {
    approver.ensure(has_approval || !approver.is_set(), "needs `approval`, or no call would wait for one")?;
    let is_declared = |name: &str| {
        let unknown = || format!("there is no [credentials.{name}]; declare it");
        credentials.declared.contains_key(name).then_some(()).ok_or_else(unknown)
    };
    Ok(ToolAccess {
        approver: approver.or(Approver::default(), Field::variant)?,
        credential: credential.optional(|name| name.checked(is_declared))?,
        signing_secret: signing_secret.optional(|field| field.expanded(secret))?,
    })
}

pub fn secret(text: &str) -> Result<Secret, String> {
    if text.len() < MIN_SECRET_BYTES {
        return Err(format!(
            "must be at least {MIN_SECRET_BYTES} bytes; make one with: openssl rand -hex 32"
        ));
    }
    Ok(Secret::new(text))
}

/// Refuses `credential` beside an `Authorization` header or a user in the URL, since all three set that header.
pub fn ensure_one_authorization(
    credential: &Field,
    url: &Secret,
    headers: &BTreeMap<String, Secret>,
) -> Result<()> {
    let has_user =
        web::parse_url(url.expose()).is_ok_and(|url| !url.username().is_empty() || url.password().is_some());
    let has_header = headers.keys().any(|name| name.eq_ignore_ascii_case("authorization"));
    credential.ensure(
        !credential.is_set() || !(has_user || has_header),
        "is sent as `Authorization`, so it cannot be combined with that header or with a user in `url`",
    )
}
