//! Clients' copies of a chat, and what each does to the thread.

use proptest::prelude::*;

use super::*;
use crate::{
    domain::{BlockId, InputPart, MessageBody, RunKey, ThreadId},
    service::{
        chats::{ClientStep, change::Change},
        segment::tests::logs::seeded,
    },
};

/// A word is an answer, or a user's message as `id:text`.
fn copy(words: &str) -> Conversation {
    let mut conversation = Conversation::default();
    for word in words.split_whitespace() {
        match word.split_once(':') {
            Some((id, text)) => {
                conversation.push_user_message(id.into(), id, vec![InputPart::Text { text: text.into() }])
            }
            None => conversation.reply.steps.push(ClientStep { text: word.into(), calls: vec![] }),
        }
    }
    conversation
}

/// The chat that results if those messages are sent and answered.
fn stored(words: &str) -> StoredChat {
    let (asked, answer) = words.trim().rsplit_once(' ').unwrap();
    let change = change(&StoredChat::default(), &copy(asked));
    let last = [
        MessageBody::new(Role::User, change.input.unwrap().into_parts()),
        MessageBody::from_text(Role::Assistant, answer),
    ];
    let key = RunKey { thread_id: ThreadId::generate(), turn: 1 };
    let bodies = change.preamble.into_iter().chain(last).zip(1..);
    let tail = Vec::from_iter(bodies.map(|(body, position)| body.place(key, None, BlockId(position))));
    StoredChat::new(tail.len() as i32, change.user_messages, tail)
}

fn change(stored: &StoredChat, copy: &Conversation) -> Change {
    Change::new(&Overlap::new(stored, copy).for_new_run(), &Default::default(), vec![]).unwrap()
}

/// How many messages stay, and the texts of those that are added.
fn effect(stored: &StoredChat, words: &str) -> (i32, String) {
    let Change { keep, preamble, input, .. } = change(stored, &copy(words));
    let added = preamble.iter().map(MessageBody::text).chain(input.as_ref().map(Input::text));
    (keep, Vec::from_iter(added).join(" "))
}

#[test]
fn a_copy_is_continued_forked_or_behind() {
    let chat = stored("1:a AA 2:b BB");
    for (case, words, keep, added, is_behind) in [
        ("up to date", "1:a AA 2:b BB 3:c", 4, "c", false),
        ("stopped listening", "1:a AA 2:b B 3:c", 4, "c", false),
        ("lacks a turn", "1:a AA 3:c", 4, "c", true),
        ("lacks everything", "3:c", 4, "c", true),
        ("edits a message", "1:a AA 2:x", 2, "x", false),
        ("edits the last answer", "1:a AA 2:b X 3:c", 3, "X c", false),
        ("edits an earlier answer", "1:a X 2:b BB 3:c", 1, "X b BB c", false),
        ("regenerates the last answer", "1:a AA 2:b", 2, "b", false),
        ("regenerates an earlier answer", "1:a", 0, "a", false),
    ] {
        assert_eq!(effect(&chat, words), (keep, added.into()), "{case}");
        assert_eq!(Overlap::new(&chat, &copy(words)).is_behind(), is_behind, "{case}");
    }
}

/// The first `count` turns. The texts may repeat, so only the ids tell the messages apart.
fn turns(texts: &[(String, String)], count: usize) -> String {
    let turns = texts[..count].iter().enumerate();
    turns.map(|(id, (question, answer))| format!("{id}:{question} {answer} ")).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn only_a_change_forks_and_only_where_it_is(
        texts in prop::collection::vec(("[ab]{1,2}", "[AB]{1,2}"), 1..6),
        seen: prop::sample::Index,
    ) {
        let chat = stored(&turns(&texts, texts.len()));
        let seen = seen.index(texts.len());
        let start = turns(&texts, seen);
        for known in [&start, &turns(&texts, texts.len())] {
            prop_assert_eq!(effect(&chat, &format!("{known} new:a")), (chat.length, "a".into()));
        }
        prop_assert_eq!(effect(&chat, &format!("{start} {seen}:edited")), (2 * seen as i32, "edited".into()));

        let resent = copy(&format!("{start} {seen}:{}", texts[seen].0));
        let position = Overlap::new(&chat, &resent).resent().map(|message| message.position);
        prop_assert_eq!(position, Some(2 * seen as i32 + 1));
        prop_assert_eq!(Some(StoredChat::tail_start(chat.length, &chat.user_messages, &resent)), position);
    }
}
