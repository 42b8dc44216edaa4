//! Chats: conversations that a front end keeps a copy of, and sends again with each request.

mod conversation;
mod events;
mod reconcile;
mod replay_filter;
mod send;
mod update;

pub use conversation::{ClientCall, ClientReply, ClientStep, Conversation, Verdict, run_of};
pub use events::ChatEvents;
pub use send::{ChatId, ChatRequest, EarlierRun};
pub(super) use update::ChatUpdate;
