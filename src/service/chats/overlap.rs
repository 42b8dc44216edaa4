//! Compares a client's conversation with what its chat has stored, to find what still holds and what is new.
//!
//! A copy that only lacks messages is behind, and what it adds goes to the end. A copy that has changed a
//! message forks the thread there.

#[cfg(test)]
mod tests;

use super::conversation::{ClientReply, Conversation, UserMessage, digest};
use crate::{
    domain::{Input, Message, Role, RunId},
    store::StoredUserMessage,
};

/// As much of a chat as a comparison needs.
#[derive(Default)]
pub struct StoredChat {
    /// How many messages the thread has.
    length: i32,
    user_messages: Vec<StoredUserMessage>,
    /// The thread, from where the client's copy may differ.
    tail: Vec<Message>,
}

impl StoredChat {
    pub fn new(length: i32, mut user_messages: Vec<StoredUserMessage>, mut tail: Vec<Message>) -> Self {
        tail.retain(|message| message.block_id.0 <= length);
        // The REST API adds messages too, which a client knows by our ids.
        let is_noted = |position| user_messages.binary_search_by_key(&position, |it| it.position).is_ok();
        let others = tail.iter().filter(|it| it.body.role == Role::User && !is_noted(it.block_id.0));
        let others: Vec<_> = others
            .map(|it| StoredUserMessage { position: it.block_id.0, run_id: it.run_id, ..Default::default() })
            .collect();
        user_messages.extend(others);
        user_messages.sort_by_key(|message| message.position);
        Self { length, user_messages, tail }
    }

    /// Where `tail` must start: at the last message up to which the digests alone show that nothing differs.
    pub fn tail_start(length: i32, stored: &[StoredUserMessage], conversation: &Conversation) -> i32 {
        let same = stored.iter().zip(&conversation.user_messages).take_while(|(ours, theirs)| {
            ours.position <= length
                && ours.digest == theirs.digest
                && ours.lead_digest == theirs.preceding.digest()
        });
        same.last().map_or(0, |(ours, _)| ours.position)
    }

    pub fn after(&self, position: i32) -> &[Message] {
        &self.tail[self.tail.partition_point(|message| message.block_id.0 <= position)..]
    }

    /// Whether `id`, which was taken for a run's, is in fact a message's. The two look alike.
    pub fn has_message(&self, id: RunId) -> bool {
        let id = id.to_string();
        self.tail.iter().any(|message| message.id.to_string() == id)
    }

    fn message(&self, ours: &StoredUserMessage) -> Option<&Message> {
        self.after(ours.position - 1).first().filter(|message| message.block_id.0 == ours.position)
    }

    fn has_same_id(&self, ours: &StoredUserMessage, theirs: &UserMessage) -> bool {
        ours.id_digest == Some(digest(theirs.id.as_bytes()))
            || self.message(ours).is_some_and(|message| Some(message.id) == theirs.own_id())
    }

    /// A message that the client has loaded from us is not byte for byte as it was first sent.
    fn has_same_content(&self, ours: &StoredUserMessage, theirs: &UserMessage) -> bool {
        let Some(message) = self.message(ours) else { return false };
        let parts = Input::Parts(theirs.parts.clone()).into_parts();
        let own = message.body.parts.iter().take(ours.own_parts.map_or(usize::MAX, |count| count as usize));
        own.eq(&parts) || theirs.own_id().is_some() && theirs.text() == message.content
    }

    /// The first of the user messages from `from` on that is `theirs`.
    fn find(&self, from: usize, theirs: &UserMessage) -> Option<usize> {
        (from..self.user_messages.len()).find(|&index| {
            let ours = &self.user_messages[index];
            // A fork gives its messages new ids, so any id of ours will do for the next in line.
            let may_be = || index == from && theirs.own_id().is_some() || self.has_same_id(ours, theirs);
            ours.digest == theirs.digest || may_be() && self.has_same_content(ours, theirs)
        })
    }

    /// The positions between which the answer lies that follows `count` user messages, both ends included.
    fn answer_bounds(&self, count: usize) -> (i32, i32) {
        let start = self.user_messages[..count].last().map_or(0, |message| message.position);
        let next = self.user_messages.get(count).filter(|message| message.position <= self.length);
        (start + 1, next.map_or(self.length, |message| message.position - 1))
    }

    /// Whether `reply` is that answer. A client that stopped listening has only its start.
    fn has_answer(&self, count: usize, reply: &ClientReply) -> bool {
        let next = self.user_messages.get(count).filter(|message| message.position <= self.length);
        if next.is_some_and(|next| next.lead_digest == reply.digest()) {
            return true;
        }
        let (first, last) = self.answer_bounds(count);
        let messages = self.after(first - 1).iter().take_while(|message| message.block_id.0 <= last);
        let answers = messages.filter(|message| message.body.role == Role::Assistant);
        let text: String = answers.map(|message| message.content.as_str()).collect();
        text.starts_with(&reply.text_from(0))
            || self.is_answered_by(count, reply) && text.starts_with(&reply.text_from(reply.run_start))
    }

    /// Whether `reply` ends with the run that answers the last of `count` user messages.
    fn is_answered_by(&self, count: usize, reply: &ClientReply) -> bool {
        reply.run_id.is_some()
            && self.user_messages[..count].last().is_some_and(|it| it.run_id == reply.run_id)
    }

    /// How many user messages come before `reply`, given that `count` do. It is more for a page that has
    /// resumed an answer whose question it lacks.
    fn count_before(&self, count: usize, reply: &ClientReply) -> usize {
        (count..=self.user_messages.len()).find(|count| self.is_answered_by(*count, reply)).unwrap_or(count)
    }
}

/// How far a client's user messages are the stored ones.
pub struct Overlap<'a> {
    pub stored: &'a StoredChat,
    pub conversation: &'a Conversation,
    /// For each of the client's first user messages, its index among the stored ones.
    places: Vec<usize>,
    /// How many stored user messages stay.
    known: usize,
    /// The last of them is one that the client has not seen.
    lacks_last: bool,
}

impl<'a> Overlap<'a> {
    pub fn new(stored: &'a StoredChat, conversation: &'a Conversation) -> Self {
        let mut overlap = Self { stored, conversation, places: vec![], known: 0, lacks_last: false };
        loop {
            overlap.known = stored.count_before(overlap.known, overlap.first_unmatched());
            let Some(theirs) = overlap.new_messages().first() else { break };
            let Some(place) = stored.find(overlap.known, theirs) else { break };
            // The answer before a message whose run has yet to start may not be in the thread either.
            if stored.user_messages[overlap.known].lead_digest != theirs.preceding.digest()
                && !stored.has_answer(overlap.known, &theirs.preceding)
            {
                break;
            }
            overlap.places.push(place);
            overlap.known = place + 1;
        }
        let unseen = overlap.unseen();
        overlap.known += unseen;
        overlap.lacks_last = unseen > 0;
        overlap
    }

    /// How many of the next stored user messages the client lacks without having changed them.
    fn unseen(&self) -> usize {
        let Some((first, later)) = self.new_messages().split_first() else { return 0 };
        let rest @ [next, ..] = &self.stored.user_messages[self.known..] else { return 0 };
        if !self.stored.has_answer(self.known, &first.preceding) {
            return 0;
        }
        if let Some(edited) = rest.iter().position(|ours| self.stored.has_same_id(ours, first)) {
            return edited;
        }
        // Release 0.1.0 stored no ids, so an edit of one of its messages looks like a new message.
        let may_be_edit =
            next.id_digest.is_none() && !next.digest.is_empty() && !self.conversation.is_partial;
        let mut replies = later.iter().map(|message| &message.preceding).chain([&self.conversation.reply]);
        if may_be_edit || replies.any(|reply| !reply.steps.is_empty()) { 0 } else { rest.len() }
    }

    /// The client's user messages that are not stored.
    pub fn new_messages(&self) -> &'a [UserMessage] {
        &self.conversation.user_messages[self.places.len()..]
    }

    /// The client adds to the chat, and has not seen the chat's latest message.
    pub fn is_behind(&self) -> bool {
        self.lacks_last && self.known == self.stored.user_messages.len()
    }

    /// The client's last user message, if it is stored already.
    pub fn resent(&self) -> Option<&'a StoredUserMessage> {
        if self.new_messages().is_empty() { self.stored.user_messages[..self.known].last() } else { None }
    }

    /// Takes back the client's last user message if it is to be answered anew, and those that never joined
    /// the thread.
    pub fn for_new_run(mut self) -> Self {
        let mut anew = self.new_messages().is_empty() && self.conversation.reply.steps.is_empty();
        let joined = self.joined();
        while let Some(place) = self.places.pop_if(|place| std::mem::take(&mut anew) || *place >= joined) {
            self.lacks_last = place > self.places.last().map_or(0, |before| before + 1);
            self.known = place;
        }
        self
    }

    fn joined(&self) -> usize {
        self.stored.user_messages.partition_point(|message| message.position <= self.stored.length)
    }

    /// The client's version of what follows the last of its user messages that is stored.
    pub fn first_unmatched(&self) -> &'a ClientReply {
        self.new_messages().first().map_or(&self.conversation.reply, |message| &message.preceding)
    }

    /// How many of the thread's messages stay, and whether the answer at their end is among them.
    pub fn keep(&self) -> (i32, bool) {
        let known = self.known.min(self.joined());
        let (first, last) = self.stored.answer_bounds(known);
        let answer_stays = self.lacks_last || self.stored.has_answer(known, self.first_unmatched());
        (if answer_stays { last } else { first - 1 }, answer_stays)
    }
}
