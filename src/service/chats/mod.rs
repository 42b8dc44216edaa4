//! Chats: conversations that a front end keeps a copy of, on one device or on several.

mod change;
mod conversation;
mod follow;
mod forced_call;
mod history;
mod manage;
mod overlap;
mod send;
mod update;

pub use conversation::{ChatId, ClientCall, ClientReply, ClientStep, Conversation, Verdict, run_of};
pub use history::{Entry, History, StoredReply};
pub use send::{ChatRequest, EarlierRun};
pub(super) use update::lock_for_run;
