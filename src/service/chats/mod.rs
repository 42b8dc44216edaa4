//! Chats: conversations that a front end keeps a copy of, on one device or on several.

mod change;
mod conversation;
mod events;
mod forced_call;
mod history;
mod manage;
mod overlap;
mod replay_filter;
mod send;
mod subagents;
mod update;

pub use conversation::{ChatId, ClientCall, ClientReply, ClientStep, Conversation, Verdict, run_of};
pub use events::ChatEvents;
pub use history::{Answer, Entry, History, subagent_calls};
pub use send::{ChatRequest, EarlierRun};
pub(super) use update::lock_for_run;
