//! Keeps a result that a client gave from passing for a result of the server's tool of the same name.

use std::{borrow::Cow, collections::HashMap};

use super::as_text;
use crate::{
    agent::context::history::Entry,
    domain::{MessageBody, Part, Role},
};

/// The tools that a client has given a result for.
pub fn answered_by_client<'a>(messages: impl Iterator<Item = &'a MessageBody>) -> Vec<&'a str> {
    let mut asking = None;
    let mut names = Vec::new();
    for message in messages {
        if message.role == Role::Assistant {
            asking = Some(message);
        } else if message.from_client {
            let calls = asking.into_iter().flat_map(MessageBody::tool_calls);
            names.extend(
                calls
                    .filter(|call| message.tool_call_id.as_ref() == Some(&call.id))
                    .map(|call| call.name.as_str()),
            );
        }
    }
    names.sort_unstable();
    names.dedup();
    names
}

/// Rewrites as plain text each exchange in which a client gave the result for one of the server's tools.
pub fn retell_as_text(entries: &mut [Entry<'_>], is_servers: impl Fn(&str) -> bool) {
    for exchange in entries.chunk_by_mut(|_, (_, next)| next.role == Role::Tool) {
        if !answered_by_client(exchange.iter().map(|(_, message)| &**message)).into_iter().any(&is_servers) {
            continue;
        }
        let names: HashMap<String, String> =
            exchange[0].1.tool_calls().map(|call| (call.id.clone(), call.name.clone())).collect();
        for (_, message) in exchange {
            let mut plain = as_text(message);
            if message.from_client
                && let Some(name) = message.tool_call_id.as_ref().and_then(|id| names.get(id))
            {
                plain.parts[0] = Part::text(format!(
                    "[{name} was not called. The user's own app has answered in its place]\n"
                ));
            }
            *message = Cow::Owned(plain);
        }
    }
}
