//! The HTTP API. A handler extracts, calls the service and responds.

mod accept;
mod api;
mod app;
mod auth;
mod capacity;
mod download;
mod error;
mod extract;
mod headers;
mod middleware;
mod openapi;
mod own_url;
mod pages;
mod protocols;
mod response_memory;
mod router;
mod routes;
mod stream;
mod transfer;

pub use accept::accept;
pub use app::App;
