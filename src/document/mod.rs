//! Reads the text of documents, as passages.
//!
//! The parsers are other people's and the files are anyone's, so a node never parses one itself. [`Reader`] starts this
//! binary as a child process, in which [`serve`] does the work.

mod child;
mod formats;
mod passages;
mod reader;

use serde::{Deserialize, Serialize};

pub use self::{child::serve, reader::Reader};
use crate::domain::{Chunking, FileError, Passage};

/// The most text that one document may have, which is about five million tokens.
pub const MAX_TEXT_BYTES: usize = 20 << 20;

/// The first line of a child's input. The file's bytes follow.
#[derive(Serialize, Deserialize)]
struct ReadRequest {
    media_type: String,
    chunking: Chunking,
    memory_bytes: u64,
    cpu_seconds: u64,
}

/// A line of a child's output. A failure is the last.
type Line = Result<Passage, FileError>;

pub struct Document {
    /// Never empty.
    pub passages: Vec<Passage>,
    /// More text follows than was asked for.
    pub is_cut: bool,
}

impl Document {
    /// All of the text once, with a mark before each page.
    pub fn text(&self) -> String {
        let page = |passages: &[Passage]| {
            let text: String = passages.iter().map(Passage::new_text).collect();
            match passages[0].page {
                Some(number) => format!("[page {number}]\n{}\n", text.trim()),
                None => text,
            }
        };
        self.passages.chunk_by(|a, b| a.page == b.page).map(page).collect()
    }
}

/// Whether files of this type can be read.
pub fn is_readable(media_type: &str) -> bool {
    formats::Format::of(media_type).is_some()
}
