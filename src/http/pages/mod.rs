//! The console and the API reference: the files of `console/`, built into the binary.

mod markdown;

use axum::Router;
use axum::http::header;
use axum::routing::{get, post};

use super::App;

/// Only this server's own files load, and Trusted Types leaves a script no way to turn a string into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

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

const PAGES: &[(&str, &str)] = &[("/", text_of!("index.html")), ("/docs", text_of!("reference/index.html"))];

const ASSETS: &[(&str, &str)] = assets![
    "chat/attachments.js",
    "chat/branches.js",
    "chat/conversation.js",
    "chat/history.js",
    "chat/message.js",
    "chat/new-thread.js",
    "chat/scroller.js",
    "chat/thread-bar.js",
    "chat/thread.js",
    "chat/tool-call.js",
    "chat/turn.js",
    "composer/composer.js",
    "composer/uploads.js",
    "core/agents.js",
    "core/alerts.js",
    "core/api.js",
    "core/clock.js",
    "core/creation.js",
    "core/drafts.js",
    "core/errors.js",
    "core/format.js",
    "core/poll.js",
    "core/routes.js",
    "core/session.js",
    "core/sign-in.js",
    "core/storage.js",
    "core/stream.js",
    "main.js",
    "reference/command.js",
    "reference/example.js",
    "reference/main.js",
    "reference/operation.js",
    "reference/reference.css",
    "reference/schema.js",
    "reference/spec.js",
    "run/event-log.js",
    "run/inspector.js",
    "run/pause-outcome.js",
    "run/pause.js",
    "run/pending-call.js",
    "run/replay.js",
    "run/request.js",
    "run/spans.js",
    "run/timeline.js",
    "shared/base.css",
    "shared/dom.js",
    "shared/logo.svg",
    "styles/chat.css",
    "styles/composer.css",
    "styles/controls.css",
    "styles/inspector.css",
    "styles/layout.css",
    "styles/markdown.css",
    "styles/pause.css",
    "styles/views.css",
    "ui/chart.js",
    "ui/controls.js",
    "ui/edits.js",
    "ui/form.js",
    "ui/icons.js",
    "ui/markdown-parser.js",
    "ui/markdown.js",
    "ui/misclicks.js",
    "ui/page.js",
    "ui/paged-list.js",
    "ui/sidebar.js",
    "views/agent-editor.js",
    "views/agent-fields.js",
    "views/agent.js",
    "views/agents.js",
    "views/inbox.js",
    "views/memories.js",
    "views/runs.js",
    "views/schedule-form.js",
    "views/schedules.js",
    "views/usage.js",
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
