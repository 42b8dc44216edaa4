//! Chats: list, rename and delete.

use utoipa_axum::router::OpenApiRouter;

use crate::http::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
}
