//! What a new run does to its chat's thread: which messages stay, and which the client adds.

use std::collections::HashSet;

use super::{
    conversation::{ClientReply, digest},
    overlap::Overlap,
};
use crate::{
    domain::{Input, InputPart, MessageBody, Role},
    service::{Error, ImportedCall, ImportedMessage, Result, threads::import::Importer, validate},
    store::{ClientForm, StoredUserMessage},
};

pub struct Change {
    /// How many of the thread's messages stay.
    pub keep: i32,
    pub preamble: Vec<MessageBody>,
    pub input: Option<Input>,
    pub user_messages: Vec<StoredUserMessage>,
}

impl Change {
    pub fn new(overlap: &Overlap, client_tools: &HashSet<&str>, request_digest: Vec<u8>) -> Result<Self> {
        let (keep, answer_stays) = overlap.keep();
        let conversation = overlap.conversation;
        let new_messages = overlap.new_messages();
        let mut importer =
            Importer::for_run(client_tools.iter().copied()).with_stored(overlap.stored.after(keep));
        let mut user_messages = Vec::new();
        let mut last_content = None;
        for (index, message) in new_messages.iter().enumerate() {
            let mut form =
                ClientForm { id: message.id.clone(), original: message.original.clone(), lead_ids: vec![] };
            if index > 0 || !answer_stays {
                import_reply(&mut importer, &message.preceding)?;
                form.lead_ids.clone_from(&message.preceding.ids);
            }
            let mut parts = message.parts.clone();
            if index + 1 == new_messages.len() {
                parts.extend(
                    conversation.context.iter().map(|it| InputPart::Text { text: format!("\n\n{it}") }),
                );
            }
            let content = validate::content(&message.field, Input::Parts(parts))?;
            importer.bodies.push(MessageBody::new(Role::User, content.clone().into_parts()));
            last_content = Some(content);
            user_messages.push(StoredUserMessage {
                position: keep + importer.bodies.len() as i32,
                digest: message.digest.clone(),
                id_digest: Some(digest(message.id.as_bytes())),
                lead_digest: message.preceding.digest(),
                own_parts: Some(message.parts.len() as i32),
                form: Some(form),
                ..StoredUserMessage::default()
            });
        }
        import_reply(&mut importer, &conversation.reply)?;
        let mut preamble = importer.bodies;
        let last_role = preamble.last().map(|body| body.role);
        let (Some(Role::User | Role::Tool), Some(last)) = (last_role, user_messages.last_mut()) else {
            return Err(Error::invalid("messages: there is nothing to answer; end with a user's message"));
        };
        last.request_digest = Some(request_digest);
        let input = preamble.pop_if(|body| body.role == Role::User).and(last_content);
        Ok(Self { keep, preamble, input, user_messages })
    }
}

/// A call is kept if the thread has it, or if it was the client's to run and has its result. Any other is
/// left out and not refused, because the client would send it again with every later message.
fn import_reply(importer: &mut Importer, reply: &ClientReply) -> Result<()> {
    for step in &reply.steps {
        let mut seen = HashSet::new();
        let kept = Vec::from_iter(step.calls.iter().filter(|call| match importer.is_stored(&call.id) {
            true => seen.insert(&call.id),
            false => call.result.is_some() && importer.is_client_tool(&call.name),
        }));
        if kept.is_empty() && step.text.is_empty() {
            continue;
        }
        let calls = kept.iter().map(|call| ImportedCall {
            id: call.id.clone(),
            name: call.name.clone(),
            arguments: call.arguments.clone(),
        });
        let answer = ImportedMessage::new(Role::Assistant, Some(Input::Text(step.text.clone())));
        importer.push("messages", ImportedMessage { tool_calls: Some(calls.collect()), ..answer })?;
        for call in kept {
            let text = call.result_text().map(|it| it.unwrap_or_else(|error| format!("Error: {error}")));
            let mut result = ImportedMessage::new(Role::Tool, text.map(Input::Text));
            result.tool_call_id = Some(call.id.clone());
            result.is_error = matches!(call.result, Some(Err(_)));
            importer.push("messages", result)?;
        }
    }
    Ok(())
}
