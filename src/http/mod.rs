//! The HTTP API. A resource's routes, bodies and handlers share a file.

mod accept;
mod access;
mod actions;
mod adapters;
mod agents;
mod auth;
mod body;
mod capacity;
mod error;
mod fields;
mod frames;
mod guard;
mod health;
mod import;
mod jwks;
mod jwt;
mod messages;
mod metrics;
mod outage;
mod pages;
mod query;
mod rate;
mod request_log;
mod runs;
mod spec;
mod sse;
mod start_run;
mod streams;
mod submit;
mod threads;
mod tickets;

use std::{ops::Deref, sync::Arc};

pub use accept::accept;
use axum::{Router, middleware};
use tokio_util::task::TaskTracker;
use utoipa_axum::router::OpenApiRouter;

use self::{auth::Authenticator, capacity::Capacity, rate::RunRate};
use crate::{config::Config, log::Log, store::Store, worker::Worker};

/// What handlers share.
#[derive(Clone)]
pub struct App(Arc<Services>);

pub struct Services {
    pub config: Arc<Config>,
    pub store: Store,
    pub log: Log,
    pub worker: Worker,
    /// Counts the requests and streams under way, for the shutdown to wait for.
    pub answering: TaskTracker,
    authenticator: Authenticator,
    capacity: Capacity,
    run_rate: RunRate,
}

impl App {
    pub fn new(config: Arc<Config>, store: Store, log: Log, worker: Worker) -> anyhow::Result<Self> {
        Ok(Self(Arc::new(Services {
            authenticator: Authenticator::new(&config.auth)?,
            capacity: Capacity::new(&config.limits)?,
            run_rate: RunRate::new(config.limits.runs_per_minute),
            answering: TaskTracker::new(),
            config,
            store,
            log,
            worker,
        })))
    }
}

impl Deref for App {
    type Target = Services;

    fn deref(&self) -> &Services {
        &self.0
    }
}

/// The routes that `openapi.yaml` describes.
fn api() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(threads::routes())
        .merge(messages::routes())
        .merge(start_run::routes())
        .merge(runs::routes())
        .merge(actions::routes())
        .merge(streams::routes())
        .merge(tickets::routes())
        .merge(agents::routes())
        .merge(adapters::routes())
        .merge(health::routes())
        .merge(metrics::routes())
        .merge(spec::routes())
}

fn router(app: App) -> Router {
    let routes = Router::from(api())
        .merge(pages::routes())
        .fallback(error::no_route)
        .method_not_allowed_fallback(error::wrong_method)
        .with_state(app.clone());
    // Around the whole router, not each route, so that a preflight is answered before any route is looked for.
    let mut outer = Router::new()
        .fallback_service(routes)
        .layer(middleware::from_fn_with_state(app.clone(), outage::give_up_on_silence));
    if let Some(cors) = guard::cors(&app.config) {
        outer = outer.layer(cors);
    }
    outer
        .layer(middleware::from_fn_with_state(app, guard::admit))
        .layer(middleware::from_fn(request_log::log))
}
