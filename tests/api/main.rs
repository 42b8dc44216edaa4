//! The integration tests: real servers, a real Postgres, and providers scripted at the wire.
//! One binary, so that it links once. `support` explains how to write a test.

mod support;

mod actions;
mod budgets;
mod checker;
mod fork;
mod mcp;
mod pruner;
mod subagents;
mod tools;
