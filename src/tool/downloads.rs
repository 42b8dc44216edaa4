//! Stages the bytes that a tool returns as files of the run's workspace.

use parking_lot::Mutex;

use crate::{
    domain::{
        Entry, media,
        workspace::{numbered, safe_name},
    },
    workspace::{self, FileWriter, Workspace},
};

/// A text is in memory whole, so that secrets can be taken out of it.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

pub struct Downloads {
    workspace: Workspace,
    /// Each call has a folder of its own, so that calls which run side by side do not meet.
    folder: String,
    files: Mutex<Vec<Entry>>,
    /// Hooks see only the text that the model would get, so no more of it may be stored, and no file's name.
    is_checked: bool,
}

impl Downloads {
    pub fn new(workspace: Workspace, call_id: &str, is_checked: bool) -> Self {
        Self { workspace, folder: format!("downloads/{call_id}"), files: Mutex::default(), is_checked }
    }

    /// `name` is the one that the tool has given the file, if any.
    pub fn begin(&self, name: Option<&str>, media_type: &str) -> FileWriter<'_> {
        let given = if self.is_checked { None } else { name.and_then(safe_name) };
        let name = given.unwrap_or_else(|| format!("result.{}", media::extension_of(media_type)));
        let files = self.files.lock();
        let wanted = format!("{}/{name}", self.folder);
        let path = numbered(&wanted).find(|path| files.iter().all(|file| file.path != *path));
        self.workspace.writer(path.expect("the numbers never end"))
    }

    pub async fn finish(&self, writer: FileWriter<'_>) -> workspace::Result<()> {
        let file = writer.finish().await?;
        self.files.lock().push(file);
        Ok(())
    }

    /// Stages a text result that is too long for the model, without its secrets. Returns a note if it could not.
    pub async fn save_text(&self, name: Option<&str>, media_type: &str, text: &str) -> Option<String> {
        if self.is_checked {
            return Some("[the text was not saved as a file, since hooks check this run's results]".into());
        }
        let mut writer = self.begin(name, media_type);
        let saved = async {
            if text.len() > MAX_TEXT_BYTES {
                let cause = format!("only a text of up to {} MiB can be", MAX_TEXT_BYTES >> 20);
                return Err(workspace::Error::TooLarge(cause));
            }
            writer.write(text.as_bytes()).await?;
            self.finish(writer).await
        };
        saved.await.err().as_ref().map(not_saved)
    }

    pub fn take(&self) -> Vec<Entry> {
        std::mem::take(&mut self.files.lock())
    }
}

/// What the model is told of bytes that could not be staged. The database's own words are not for it.
pub fn not_saved(error: &workspace::Error) -> String {
    match error {
        workspace::Error::Store(_) => "[the bytes could not be saved]".into(),
        refusal => format!("[the bytes were not saved: {refusal}]"),
    }
}
