//! The REST API. A resource's routes, bodies and handlers share a file.

mod actions;
mod agents;
mod callback;
mod debugging;
mod files;
mod owners;
mod page;
mod runs;
mod schedules;
mod skills;
mod start_run;
mod status;
mod streams;
mod threads;
mod trials;
mod vector_stores;

use super::openapi::Routes;

pub fn resources() -> Routes {
    threads::routes()
        .merge(threads::messages::routes())
        .merge(start_run::routes())
        .merge(runs::routes())
        .merge(debugging::routes())
        .merge(trials::routes())
        .merge(actions::routes())
        .merge(callback::routes())
        .merge(streams::routes())
        .merge(threads::tickets::routes())
        .merge(threads::chats::routes())
        .merge(threads::workspace::routes())
        .merge(schedules::routes())
        .merge(files::routes())
        .merge(owners::memories::routes())
        .merge(agents::routes())
        .merge(skills::routes())
        .merge(vector_stores::routes())
        .merge(owners::me::routes())
        .merge(owners::credentials::routes())
        .merge(owners::sign_in::routes())
        .merge(owners::routes())
        .merge(owners::keys::routes())
        .merge(owners::tenants::routes())
}

pub fn server() -> Routes {
    status::routes()
}
