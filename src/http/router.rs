//! Puts the routes and the middleware together.

use axum::{
    Router,
    middleware::{from_fn, from_fn_with_state},
};

use super::{
    App, api, error,
    middleware::{large, origin, outage, request_log, share},
    pages,
};

pub fn router(app: App) -> Router {
    let routes = Router::from(api::routes())
        .merge(pages::routes())
        .fallback(error::no_route)
        .method_not_allowed_fallback(error::wrong_method)
        .with_state(app.clone());
    // Around the whole router, not each route, so that a preflight is answered before any route is looked for.
    let mut outer = Router::new()
        .fallback_service(routes)
        .layer(from_fn(large::offload))
        .layer(from_fn_with_state(app.clone(), outage::fail_on_outage))
        .layer(from_fn_with_state(app.clone(), share::hold));
    if let Some(cors) = origin::cors(&app.config) {
        outer = outer.layer(cors);
    }
    outer.layer(from_fn_with_state(app, origin::admit)).layer(from_fn(request_log::log))
}
