//! `[webhooks]`.

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Secret, Webhook, field::Field, web};

/// What the Standard Webhooks specification asks of a secret.
const MIN_SECRET_BYTES: usize = 24;

pub fn read(table: &Field) -> Result<Webhook> {
    let [url, secret] = table.table(["url", "secret"])?;
    Ok(Webhook { url: web::url(&url)?, secret: secret.expanded(signing_secret)? })
}

fn signing_secret(text: &str) -> Result<Secret, String> {
    match STANDARD.decode(text.strip_prefix("whsec_").unwrap_or(text)) {
        Ok(bytes) if bytes.len() >= MIN_SECRET_BYTES => Ok(Secret::new(text)),
        _ => Err(format!(
            "must be `whsec_` and at least {MIN_SECRET_BYTES} bytes in base64; \
             make one with: echo \"whsec_$(openssl rand -base64 32)\""
        )),
    }
}
