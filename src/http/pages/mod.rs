//! The console and the API reference: static files, built into the binary.

mod markdown;

use axum::Router;
use axum::http::header;
use axum::routing::{get, post};

use super::App;

/// Only this server's own files load, and Trusted Types leaves a script no way to turn a string into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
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
    "console/chat/attachments.js",
    "console/chat/branches.js",
    "console/chat/conversation.js",
    "console/chat/history.js",
    "console/chat/message.js",
    "console/chat/new-thread.js",
    "console/chat/scroller.js",
    "console/chat/thread-bar.js",
    "console/chat/thread.js",
    "console/chat/tool-call.js",
    "console/chat/turn.js",
    "console/composer/composer.js",
    "console/composer/uploads.js",
    "console/core/agents.js",
    "console/core/alerts.js",
    "console/core/api.js",
    "console/core/clock.js",
    "console/core/creation.js",
    "console/core/drafts.js",
    "console/core/errors.js",
    "console/core/format.js",
    "console/core/poll.js",
    "console/core/routes.js",
    "console/core/session.js",
    "console/core/sign-in.js",
    "console/core/storage.js",
    "console/core/stream.js",
    "console/main.js",
    "console/run/event-log.js",
    "console/run/inspector.js",
    "console/run/pause-outcome.js",
    "console/run/pause.js",
    "console/run/pending-call.js",
    "console/run/replay.js",
    "console/run/request.js",
    "console/run/spans.js",
    "console/run/timeline.js",
    "console/styles/chat.css",
    "console/styles/composer.css",
    "console/styles/controls.css",
    "console/styles/inspector.css",
    "console/styles/layout.css",
    "console/styles/markdown.css",
    "console/styles/pause.css",
    "console/styles/views.css",
    "console/ui/chart.js",
    "console/ui/controls.js",
    "console/ui/edits.js",
    "console/ui/form.js",
    "console/ui/icons.js",
    "console/ui/markdown-parser.js",
    "console/ui/markdown.js",
    "console/ui/misclicks.js",
    "console/ui/page.js",
    "console/ui/paged-list.js",
    "console/ui/sidebar.js",
    "console/views/agent-editor.js",
    "console/views/agent-fields.js",
    "console/views/agent.js",
    "console/views/agents.js",
    "console/views/inbox.js",
    "console/views/memories.js",
    "console/views/runs.js",
    "console/views/schedule-form.js",
    "console/views/schedules.js",
    "console/views/usage.js",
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
