//! The console and the API reference: the files of `console/`, built into the binary.

mod markdown;

use axum::Router;
use axum::http::header;
use axum::routing::{get, post};

use super::App;

/// Only this server's own files load, and Trusted Types leaves a script no way to turn a string into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! text_of {
    ($file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/console/", $file))
    };
}

/// Pairs each file with the path that it is served at.
macro_rules! assets {
    ($($file:literal),* $(,)?) => {
        &[$((concat!("/assets/", $file), text_of!($file))),*]
    };
}

const PAGES: &[(&str, &str)] = &[
    ("/", text_of!("index.html")),
    ("/docs", text_of!("reference/index.html")),
    ("/connect", text_of!("connect/index.html")),
];

/// `build.rs` writes a call of `assets!` with every file.
const ASSETS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub(super) fn routes() -> Router<App> {
    let router = Router::new().route("/console/markdown", post(markdown::render));
    PAGES.iter().chain(ASSETS).fold(router, |router, &(path, body)| {
        let headers = [
            (header::CONTENT_TYPE, content_type(path)),
            (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            // The names carry no version, so a cached module could meet newer ones after an upgrade.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(path, get(move || async move { (headers, body) }))
    })
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit_once('.') {
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
