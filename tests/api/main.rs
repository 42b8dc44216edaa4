//! The integration tests: real servers, a real Postgres, and providers scripted at the wire.
//! One binary, so that it links once. `support` explains how to write a test.

mod support;

mod checker;
