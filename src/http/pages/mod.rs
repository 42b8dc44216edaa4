//! The console and the API reference: static files, built into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// Only this server's own files load, and Trusted Types leaves a script no way to turn a string into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// Pairs each file of `assets/` with the path that it is served at.
macro_rules! assets {
    ($($file:literal),* $(,)?) => {
        &[$((concat!("/assets/", $file), include_str!(concat!("assets/", $file)))),*]
    };
}

const PAGES: &[(&str, &str)] =
    &[("/", include_str!("assets/console/index.html")), ("/docs", include_str!("assets/docs/index.html"))];

const ASSETS: &[(&str, &str)] = assets![
    "console/actions.js",
    "console/alerts.js",
    "console/api.js",
    "console/attachments.js",
    "console/chat.css",
    "console/composer.js",
    "console/conversation.js",
    "console/event-log.js",
    "console/format.js",
    "console/history.js",
    "console/icons.js",
    "console/inspector.css",
    "console/inspector.js",
    "console/key.js",
    "console/layout.css",
    "console/main.js",
    "console/message.js",
    "console/new-thread.js",
    "console/routes.js",
    "console/scroller.js",
    "console/sidebar.js",
    "console/spans.js",
    "console/stream.js",
    "console/thread.js",
    "console/timeline.js",
    "console/titles.js",
    "console/tool-call.js",
    "console/turn.js",
    "docs/docs.css",
    "docs/command.js",
    "docs/example.js",
    "docs/main.js",
    "docs/operation.js",
    "docs/schema.js",
    "docs/spec.js",
    "shared/base.css",
    "shared/dom.js",
    "shared/logo.svg",
];

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    PAGES.iter().chain(ASSETS).fold(Router::new(), |router, &(path, body)| {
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
