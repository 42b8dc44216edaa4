//! Choosing blocks to park. Code, not the curator's prompt, decides what is protected.

use std::{cmp::Reverse, collections::BTreeSet};

use crate::{
    agent::context::{
        History,
        estimate::{TOKENS_PER_STUB, estimate_attachment},
        history::Block,
    },
    domain::{BlockId, Role},
};

pub struct Selection<'h> {
    history: &'h History,
    first_user: Option<usize>,
    /// The run's own task, which is never parked.
    task: BTreeSet<BlockId>,
    /// The index of the block with which the latest iteration begins.
    recent: usize,
    chosen: BTreeSet<BlockId>,
    freed: u64,
}

impl<'h> Selection<'h> {
    pub fn new(history: &'h History, task: BTreeSet<BlockId>) -> Self {
        let blocks = history.blocks();
        let is_user = |block: &Block| block.body.role == Role::User;
        Self {
            history,
            // If earlier messages are parked, the oldest one left is not the thread's first, and may go too.
            first_user: blocks
                .iter()
                .position(is_user)
                .filter(|index| blocks[*index].id.0 as usize == index + 1),
            task,
            recent: blocks.iter().rposition(|block| block.body.role != Role::Tool).unwrap_or(0),
            chosen: BTreeSet::new(),
            freed: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    pub fn contains(&self, id: BlockId) -> bool {
        self.chosen.contains(&id)
    }

    /// A guess at the tokens saved, after the stubs.
    pub fn freed(&self) -> u64 {
        self.freed
    }

    /// A guess at the tokens of the attachments that are not chosen.
    pub fn attachments_left(&self) -> u64 {
        let left = self.history.blocks().iter().filter(|block| !self.chosen.contains(&block.id));
        left.flat_map(|block| &block.body.parts).map(estimate_attachment).sum()
    }

    pub fn into_blocks(self) -> BTreeSet<BlockId> {
        self.chosen
    }

    /// The blocks that may be parked, oldest first.
    pub fn candidates(&self) -> Vec<(usize, &'h Block)> {
        self.history.blocks().iter().enumerate().filter(|(index, _)| !self.is_protected(*index)).collect()
    }

    fn is_current(&self, index: usize) -> bool {
        index >= self.recent || self.task.contains(&self.history.blocks()[index].id)
    }

    fn is_protected(&self, index: usize) -> bool {
        self.is_current(index)
            || self.first_user == Some(index)
            || self.history.blocks()[index].body.role == Role::System
    }

    /// Adds the block with this id. Returns `false` if the block is protected or unknown.
    pub fn add_named(&mut self, name: &str) -> bool {
        let index = name.parse().ok().and_then(|id| self.history.index_of(id));
        index.filter(|index| !self.is_protected(*index)).inspect(|index| self.add(*index)).is_some()
    }

    /// Adds the oldest tool results, then the oldest exchanges, until `goal` tokens are freed.
    pub fn add_by_rules(&mut self, goal: u64) {
        for (index, block) in self.candidates() {
            if self.freed < goal && block.body.role == Role::Tool && block.tokens > TOKENS_PER_STUB {
                self.add(index);
            }
        }
        let mut after_question = false;
        for (index, block) in self.candidates() {
            // An answer is parked with its question, even when the goal is already met.
            if self.freed >= goal && !(after_question && block.body.role == Role::Assistant) {
                break;
            }
            self.add(index);
            after_question = block.body.role == Role::User;
        }
    }

    /// Adds the first user message and system messages, largest first, until `goal` tokens are
    /// freed. Only a message larger than the run's task and latest iteration is added. Otherwise
    /// those are the real obstacle, and a later run can park them.
    pub fn add_last_resort(&mut self, goal: u64) {
        let blocks = self.history.blocks();
        let is_latest = |index: &usize| self.is_current(*index);
        let (latest, mut earlier): (Vec<_>, Vec<_>) = (0..blocks.len()).partition(is_latest);
        let latest: u64 = latest.into_iter().map(|index| blocks[index].tokens).sum();
        earlier.retain(|index| self.is_protected(*index) && blocks[*index].tokens > latest);
        earlier.sort_by_key(|index| Reverse(blocks[*index].tokens));
        for index in earlier {
            if self.freed < goal {
                self.add(index);
            }
        }
    }

    /// Adds a block and the results of its calls. A result that is parked alone leaves a stub to pair with its call.
    fn add(&mut self, index: usize) {
        let blocks = self.history.blocks();
        let is_result = |block: &&Block| block.body.role == Role::Tool;
        let block = &blocks[index];
        if !self.chosen.insert(block.id) {
            return;
        }
        if is_result(&block) {
            self.freed += block.tokens.saturating_sub(TOKENS_PER_STUB);
            return;
        }
        self.freed += block.tokens;
        for result in blocks[index + 1..].iter().take_while(is_result) {
            self.freed += if self.chosen.insert(result.id) {
                result.tokens
            } else {
                result.tokens.min(TOKENS_PER_STUB)
            };
        }
    }
}
