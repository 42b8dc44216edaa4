//! The REST API. A resource's routes, bodies and handlers share a file.

mod actions;
mod agents;
mod callback;
mod chats;
mod credentials;
mod debugging;
mod files;
mod health;
mod me;
mod memories;
mod messages;
mod metrics;
mod owners;
mod page;
mod runs;
mod schedules;
mod start_run;
mod streams;
mod threads;
mod tickets;

use utoipa_axum::router::OpenApiRouter;

use super::App;

pub fn resources() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(threads::routes())
        .merge(messages::routes())
        .merge(start_run::routes())
        .merge(runs::routes())
        .merge(debugging::routes())
        .merge(actions::routes())
        .merge(callback::routes())
        .merge(streams::routes())
        .merge(tickets::routes())
        .merge(chats::routes())
        .merge(schedules::routes())
        .merge(files::routes())
        .merge(memories::routes())
        .merge(agents::routes())
        .merge(me::routes())
        .merge(credentials::routes())
        .merge(owners::routes())
}

pub fn server() -> OpenApiRouter<App> {
    OpenApiRouter::new().merge(health::routes()).merge(metrics::routes())
}
