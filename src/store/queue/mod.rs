//! The unfinished runs, and which node works on which.
//!
//! ```text
//! blocked ──► ready ──► claimed ──► (ended, and out of the queue)
//!              ▲ ▲       │   │
//!              │ └───────┘   ▼
//!              └───────── waiting
//! ```

mod cancel;
pub mod claims;
mod generations;
pub mod leases;
