//! Puts messages in an order that strict chat templates take: the user first and last, the two sides in
//! turn, and nothing empty.

use std::borrow::Cow;

use super::Trait;
use crate::{
    domain::{MessageBody, Part, Role},
    provider::{Target, is_blank},
};

type Message<'a> = Cow<'a, MessageBody>;

const CONTINUE: &str = "Continue.";

pub fn arrange<'a>(
    messages: impl Iterator<Item = Message<'a>>,
    target: &Target,
    traits: &[Trait],
) -> Vec<Message<'a>> {
    let strict = traits.contains(&Trait::StrictOrder);
    let no_system = traits.contains(&Trait::NoSystemRole) || traits.contains(&Trait::NoSystemMessages);
    let mut arranged: Vec<Message<'a>> = Vec::new();
    let mut is_at_start = true;
    for mut message in move_attachments(messages, target) {
        if message.parts.iter().all(is_blank) && !is_paused(&message, target) {
            match message.role {
                Role::System | Role::Assistant => continue,
                Role::User | Role::Tool => message.to_mut().parts = vec![Part::text("(empty)")],
            }
        }
        if message.role == Role::System && (no_system || (strict && !is_at_start)) {
            message = said(Role::User, &format!("<system>\n{}\n</system>", message.text()));
        }
        match (arranged.last_mut(), message.role) {
            (Some(last), Role::User) if last.role == Role::User => {
                let parts = &mut last.to_mut().parts;
                parts.push(Part::text("\n\n"));
                parts.append(&mut message.into_owned().parts);
                continue;
            }
            (Some(last), Role::User) if last.role == Role::Tool && strict => {
                arranged.push(said(Role::Assistant, "Noted."));
            }
            (_, Role::Assistant) if is_at_start => {
                arranged.push(said(Role::User, "(The conversation starts.)"))
            }
            // Repeat the "Continue." that prompted the second answer, so that the provider's cache
            // and signatures still hold.
            (Some(last), Role::Assistant) if awaits_user(last, target) => {
                arranged.push(said(Role::User, CONTINUE));
            }
            _ => {}
        }
        is_at_start &= message.role == Role::System;
        arranged.push(message);
    }
    if is_at_start || arranged.last().is_some_and(|last| awaits_user(last, target)) {
        arranged.push(said(Role::User, CONTINUE));
    }
    arranged
}

/// If the protocol cannot put an attachment in a tool result, moves it to a user message after the last result.
fn move_attachments<'a>(messages: impl Iterator<Item = Message<'a>>, target: &Target) -> Vec<Message<'a>> {
    let must_move = |part: &Part| matches!(part, Part::Image(it) | Part::File(it) if !target.client.takes(Role::Tool, it));
    let mut all = Vec::new();
    let mut moved = Vec::new();
    let mut messages = messages.peekable();
    while let Some(mut message) = messages.next() {
        if message.role == Role::Tool && message.parts.iter().any(must_move) {
            let MessageBody { parts, tool_call_id, .. } = message.to_mut();
            let call = tool_call_id.as_deref().unwrap_or_default();
            moved.push(Part::text(format!("Attached to the result of call {call}:")));
            moved.extend(parts.extract_if(.., |part| must_move(part)));
            if parts.iter().all(is_blank) {
                parts.push(Part::text("(attached below)"));
            }
        }
        all.push(message);
        if !moved.is_empty() && messages.peek().is_none_or(|next| next.role != Role::Tool) {
            all.push(Cow::Owned(MessageBody::new(Role::User, std::mem::take(&mut moved))));
        }
    }
    all
}

fn awaits_user(message: &MessageBody, target: &Target) -> bool {
    message.role == Role::Assistant && !is_paused(message, target)
}

/// Whether this model paused in the middle of the message, and so continues it without a user message.
fn is_paused(message: &MessageBody, target: &Target) -> bool {
    message.parts.iter().any(|part| {
        matches!(part, Part::Text { state: Some(state), .. }
            if state.provider == target.provider && state.model == target.name && state.data["paused"] == true)
    })
}

fn said<'a>(role: Role, text: &str) -> Message<'a> {
    Cow::Owned(MessageBody::from_text(role, text))
}
