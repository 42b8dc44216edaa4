//! The integration tests: real servers, a real Postgres, and providers scripted at the wire.
//! One binary, so that it links once. `support` explains how to write a test.

mod support;

mod actions;
mod adapters;
mod agent_loop;
mod agents;
mod auth;
mod bad_input;
mod budgets;
mod cancel;
mod catalogue;
mod chaos;
mod chats;
mod checker;
mod clouds;
mod credentials;
mod deferred;
mod files;
mod fork;
mod guards;
mod idempotency;
mod limits;
mod mcp;
mod memory;
mod messages;
mod nodes;
mod observability;
mod on_busy;
mod openai;
mod owners;
mod providers;
mod pruner;
mod releases;
mod remote;
mod retention;
mod runs;
mod schedules;
mod spec;
mod startup;
mod stream_faults;
mod streams;
mod subagents;
mod threads;
mod tools;
mod webhooks;
