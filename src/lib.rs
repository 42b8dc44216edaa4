//! Runwire: an agent server with a durable event stream, on Postgres.
//!
//! The product's interface is its HTTP API. This library exists for the binary and its tests.

mod agent;
mod commands;
pub mod config;
pub mod domain;
mod http;
mod log;
mod provider;
mod server;
pub mod store;
mod telemetry;
mod tool;
mod webhook;
mod worker;

pub use commands::run;
