//! Puts a note in place of each attachment that the model cannot take.

use super::Trait;
use crate::{
    agent::context::history::Entry,
    config::InputType,
    domain::{Attachment, BlockId, Part, Role, media},
    provider::Target,
};

/// An attachment that the model is sent.
pub struct Sent {
    pub block: BlockId,
    pub index: usize,
    pub bytes: usize,
    /// The file name and media type, by which a refusal may mention the attachment.
    pub names: Vec<String>,
}

pub fn fit(
    entries: &mut [Entry<'_>],
    target: &Target,
    traits: &[Trait],
    warnings: &mut Vec<String>,
) -> Vec<Sent> {
    let mut sent = Vec::new();
    for (block, message) in entries {
        for index in 0..message.parts.len() {
            let (Part::Image(attachment) | Part::File(attachment)) = &message.parts[index] else { continue };
            let names: Vec<_> = attachment.filename.iter().chain(&attachment.media_type).cloned().collect();
            let refused = traits.contains(&Trait::NoAttachment(*block, index));
            let reason = obstacle(attachment, message.role, target, traits);
            let Some(reason) = reason.or(refused.then_some("the model refuses it")) else {
                sent.push(Sent { block: *block, index, bytes: attachment.bytes(), names });
                continue;
            };
            let what = format!("an attachment of {block} ({}) is left out", names.join(", "));
            warnings.push(format!("{what} for {}: {reason}", target.id));
            message.to_mut().parts[index] = Part::text(format!("[{what}: {reason}]"));
        }
    }
    sent
}

fn obstacle(attachment: &Attachment, role: Role, target: &Target, traits: &[Trait]) -> Option<&'static str> {
    let media_type = attachment.media_type.as_deref().unwrap_or_default();
    let input = match media_type.split('/').next() {
        Some("image") => InputType::Image,
        Some("audio") => InputType::Audio,
        Some("video") => InputType::Video,
        // Every other document counts as a PDF, since a model that reads no PDF reads none of them.
        _ => InputType::Pdf,
    };
    // An attachment that a tool result cannot hold is moved to a user message, so the user role decides.
    let role = if role == Role::Tool { Role::User } else { role };
    match attachment {
        Attachment { file_id: Some(_), .. } => Some("the thread's later files fill the request"),
        Attachment { data: None, url: None, .. } => Some("the file has been deleted or has expired"),
        Attachment { data: Some(_), .. } if media::is_text(media_type) => Some("its text cannot be decoded"),
        _ if !target.client.takes(role, attachment)
            || target.facts.input.as_ref().is_some_and(|types| !types.contains(&input))
            || traits.contains(&Trait::NoInput(input)) =>
        {
            Some("the model does not take this type")
        }
        _ => None,
    }
}
