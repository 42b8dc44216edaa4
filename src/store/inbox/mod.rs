//! All that is sent to a run after its start.
//!
//! | Kind | Sender | Wakes a waiting run |
//! |---|---|---|
//! | `answers` | A client, to a pause | Yes |
//! | `progress`, `outcome` | A deferred tool | Yes |
//! | `subagent` | A sub-agent's pause or end, through `runwire.tell_ancestors` | Yes |
//! | `steering` | A client | No: the run reads it between iterations |
//!
//! A sender adds a row, gives it a `news_generation` if it should wake the run, and tells the nodes that there is work.
//! `runwire.wake_runs` does the rest, as part of the next claim.

mod answers;
pub mod callbacks;
mod steering;
