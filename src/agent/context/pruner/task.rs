//! Finds the blocks that stay unparked while a run lasts: its input, its steering messages and its user's answers.

use std::collections::BTreeSet;

use super::selection::Selection;
use crate::{
    agent::{Host, context::history::Block, run_loop::RunLoop},
    domain::{BlockId, Role},
    provider::Target,
};

/// The percentage of the window in which the user's answers are protected. It is capped because a client that runs all
/// of an agent's tools gives more results than any window holds.
const ANSWERS_SHARE: u64 = 20;
/// The same cap for unanswered user messages, so that one oversized message cannot block its thread for good.
const QUESTIONS_SHARE: u64 = 50;

impl<H: Host> RunLoop<'_, H> {
    /// An empty selection, in which the run's task is protected.
    pub(super) fn selection(&self, target: &Target) -> Selection<'_> {
        let blocks = self.history.blocks();
        let (earlier, own) = blocks.split_at(blocks.partition_point(|block| !self.state.is_output(block.id)));
        let is_user = |block: &&Block| block.body.role == Role::User;
        // A run without input answers the thread's last question.
        let input = earlier.iter().rfind(is_user);
        let mut task: BTreeSet<BlockId> =
            input.into_iter().chain(own.iter().filter(is_user)).map(|block| block.id).collect();
        // Steering may follow results that the model has yet to see.
        let latest = own.iter().rposition(|block| block.body.role == Role::Assistant).unwrap_or(own.len());
        task.extend(own[latest..].iter().map(|block| block.id));

        let tokens = blocks.iter().map(|block| block.tokens).sum::<u64>();
        let window = target.facts.context_window.unwrap_or(tokens);
        // The task may be several messages, or have begun in the run that this one retries.
        let is_final = |block: &Block| {
            let body = &block.body;
            body.role == Role::Assistant && !body.incomplete && body.tool_calls().next().is_none()
        };
        let unanswered = earlier.iter().rposition(is_final).map_or(0, |answer| answer + 1);
        let mut room = window * QUESTIONS_SHARE / 100;
        for question in earlier[unanswered..].iter().rev().filter(is_user) {
            if question.tokens <= room {
                task.insert(question.id);
            }
            room = room.saturating_sub(question.tokens);
        }
        let exchanges = &blocks[unanswered..earlier.len() + latest];
        task.extend(self.answers_within(exchanges, window * ANSWERS_SHARE / 100));
        Selection::new(&self.history, task)
    }

    /// The blocks of the user's answers that fit in `room` tokens, each with the message that asked. The shortest are
    /// taken first, since a person has most likely written those.
    fn answers_within(&self, blocks: &[Block], mut room: u64) -> Vec<BlockId> {
        let is_answer = |block: &&Block| {
            block.body.from_client
                || block.body.edited_arguments.is_some()
                || self.state.denials.contains(&block.id)
        };
        let mut answers = Vec::new();
        for exchange in blocks.chunk_by(|_, next| next.body.role == Role::Tool) {
            answers.extend(exchange.iter().filter(is_answer).map(|answer| [&exchange[0], answer]));
        }
        let tokens = |[question, answer]: &[&Block; 2]| question.tokens + answer.tokens;
        answers.sort_by_key(tokens);
        let kept = answers
            .into_iter()
            .take_while(|pair| room.checked_sub(tokens(pair)).inspect(|left| room = *left).is_some());
        kept.flatten().map(|block| block.id).collect()
    }
}
