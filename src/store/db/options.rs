//! Reads a connection URL as libpq does, where sqlx reads it otherwise.

use std::env;

use anyhow::{anyhow, ensure};
use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};
use url::Url;

use crate::config::Secret;

pub fn parse(url: &Secret) -> anyhow::Result<PgConnectOptions> {
    let url = url.expose().trim();
    ensure!(
        url.starts_with("postgres://") || url.starts_with("postgresql://"),
        "it must start with postgres://"
    );
    let url = Url::parse(&with_host(url))?;
    let options = PgConnectOptions::from_url(&url).map_err(|error| anyhow!("{error}"))?;
    let in_url = url
        .query_pairs()
        .find(|(key, _)| ["sslrootcert", "ssl-root-cert", "ssl-ca"].contains(&&**key))
        .map(|(_, value)| value.into_owned());
    let options = match in_url.or_else(|| env::var("PGSSLROOTCERT").ok()).as_deref() {
        Some("system") => with_system_roots(options),
        // Whoever names an authority means it to be checked.
        Some(roots) if !roots.is_empty() && matches!(options.get_ssl_mode(), PgSslMode::Require) => {
            options.ssl_mode(PgSslMode::VerifyCa)
        }
        _ => options,
    };
    // PgBouncer refuses a start-up parameter that it does not know.
    let options = options.extra_float_digits(None).disable_statement_logging();
    // With the default of 100, seldom used statements would push out those that were prepared ahead.
    let options = options.statement_cache_capacity(500);
    Ok(if options.get_application_name().is_some() { options } else { options.application_name("runwire") })
}

/// The host may be left out after a user or before a port, as in `postgres://user@/db?host=/socket`. A URL's parser
/// refuses that, so this fills in the default, which the parameter `host` then replaces.
fn with_host(url: &str) -> String {
    let start = url.find("://").map_or(0, |at| at + "://".len());
    let authority = url[start..].split(['/', '?']).next().unwrap_or_default();
    let host_at = authority.rfind('@').map_or(0, |at| at + 1);
    if authority.is_empty() || !matches!(authority[host_at..].chars().next(), None | Some(':')) {
        return url.into();
    }
    let defaults = PgConnectOptions::new_without_pgpass();
    let (before, after) = url.split_at(start + host_at);
    // The default may be a socket's folder, which sqlx would prefer to the parameter.
    let has_parameter = after.split(['?', '&']).any(|pair| pair.starts_with("host="));
    let host = if has_parameter { "localhost" } else { defaults.get_host() };
    format!("{before}{}{after}", host.replace('/', "%2F"))
}

/// Anyone can get a certificate from a public authority, so the host's name must be checked too.
fn with_system_roots(options: PgConnectOptions) -> PgConnectOptions {
    let options = options.ssl_mode(PgSslMode::VerifyFull);
    match openssl_probe::probe().cert_file {
        Some(file) => options.ssl_root_cert(file),
        // sqlx has Mozilla's roots built in.
        None => options.ssl_root_cert_from_pem(Vec::new()),
    }
}

/// What to do about a certificate that the TLS library has refused in these words.
pub fn remedy(error: &str) -> Option<&'static str> {
    let remedies = [
        (
            "UnsupportedCertVersion",
            "The server's certificate is X.509 version 1. Issue it again as version 3, with a subjectAltName for its \
             host: `openssl req -x509 -addext subjectAltName=DNS:HOST -addext basicConstraints=CA:FALSE`",
        ),
        (
            "CaUsedAsEndEntity",
            "The server's certificate is marked as an authority's, as self-signed ones often are. Issue it again with \
             `-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:HOST`, and name it in `sslrootcert`. \
             Or use `sslmode=require` without `sslrootcert`, which encrypts but does not check the server",
        ),
        (
            "UnknownIssuer",
            "No authority that is trusted has signed the server's certificate. Name that authority's file in \
             `sslrootcert`; for a self-signed certificate, the certificate itself",
        ),
        (
            "BadSignature",
            "The authority in `sslrootcert` has not signed the server's certificate. Name the one that has",
        ),
        (
            "not valid for name",
            "The certificate has no subjectAltName for this host. Connect by a name that it has, issue it again with \
             one, or use `sslmode=verify-ca`",
        ),
    ];
    remedies.into_iter().find(|(sign, _)| error.contains(sign)).map(|(_, remedy)| remedy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_may_name_its_host_only_in_a_parameter() {
        for url in
            ["postgresql://u:p@/db?host=/cloudsql/a:b:c", "postgres://u@:5433/db?host=%2Fcloudsql%2Fa:b:c"]
        {
            let options = parse(&Secret::new(url)).unwrap();
            assert_eq!(options.get_socket().unwrap().to_str(), Some("/cloudsql/a:b:c"), "{url}");
            assert_eq!((options.get_username(), options.get_database()), ("u", Some("db")));
        }
        let options = parse(&Secret::new("postgres://u:p@/db?host=example.com")).unwrap();
        assert_eq!((options.get_host(), options.get_socket()), ("example.com", None));
    }
}
