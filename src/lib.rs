//! Runwire: an agent server with a durable event stream, on Postgres.

pub mod config;
pub mod domain;
pub mod provider;
pub mod store;
pub mod tool;
