//! `read_file` and `list_files`.

use std::{collections::BTreeMap, fmt::Write, pin::pin};

use futures_util::TryStreamExt;

use super::{
    Arguments, RESULT_BYTES,
    lines::{Lines, is_text},
};
use crate::{
    builtin::{CallError, Output},
    cpu,
    domain::{
        Attachment, Entry, EntryKind, media,
        workspace::{clean_path, file_path, folders_of},
    },
    workspace::Workspace,
};

const DEFAULT_LINES: usize = 2000;
/// In base64, this is within the 5 MB that Anthropic takes for an image.
const MAX_SHOWN_BYTES: i64 = 3_700_000;
const MAX_LISTED: usize = 200;

pub async fn read_file(workspace: &Workspace, arguments: Arguments<'_>) -> Result<Output, CallError> {
    let path = arguments.path(file_path)?;
    let file = workspace.file(&path).await?;
    let size = file.entry.size;
    let mut chunks = pin!(workspace.read(file));
    let Some(mut chunk) = chunks.try_next().await? else { return Ok(Output::text("[the file is empty]")) };
    if !is_text(&chunk) {
        let media_type = media::detect(&chunk, None, Some(&path));
        let is_shown = media::COMMON_IMAGES.contains(&media_type.as_str()) || media_type == "application/pdf";
        if !is_shown || size > MAX_SHOWN_BYTES {
            return Ok(Output::text(format!(
                "[{media_type}, {size} bytes. Only text, and images and PDFs of up to {MAX_SHOWN_BYTES} bytes, can be read]"
            )));
        }
        chunk.extend(chunks.try_concat().await?);
        let attachment =
            Attachment { filename: path.rsplit('/').next().map(Into::into), ..Attachment::default() };
        return Ok(Output::from(Ok(vec![attachment.identify(Some(chunk), false)])));
    }

    let first = arguments.count("offset").unwrap_or(1);
    let mut page = Page {
        first,
        end: first.saturating_add(arguments.count("limit").unwrap_or(DEFAULT_LINES)),
        ..Page::default()
    };
    let mut lines = Lines::new();
    loop {
        let next = chunks.try_next().await?;
        cpu::sized(chunk.len(), || lines.push(&chunk, next.is_none(), |number, line| page.add(number, line)));
        match next {
            Some(next) if page.seen < page.end => chunk = next,
            _ => return Ok(Output::text(page.finish(size))),
        }
    }
}

/// The lines from `first` up to but not including `end`.
#[derive(Default)]
struct Page {
    first: usize,
    end: usize,
    seen: usize,
    text: String,
}

impl Page {
    fn add(&mut self, number: usize, line: &str) {
        self.seen = number;
        if !(self.first..self.end).contains(&number) {
            return;
        }
        if !self.text.is_empty() && self.text.len() + line.len() > RESULT_BYTES {
            self.end = number;
            return;
        }
        let shown = &line[..line.floor_char_boundary(RESULT_BYTES)];
        let cut = if shown.len() < line.len() { " [the line is cut]" } else { "" };
        writeln!(self.text, "{number}\t{shown}{cut}").ok();
    }

    fn finish(self, size: i64) -> String {
        if self.text.is_empty() {
            format!("[the file has only {} lines]", self.seen)
        } else if self.seen >= self.end {
            format!("{}[the file has {size} bytes; offset {} reads on]", self.text, self.end)
        } else {
            self.text
        }
    }
}

pub async fn list_files(workspace: &Workspace, arguments: Arguments<'_>) -> Result<Output, CallError> {
    let folder = arguments.path(clean_path)?;
    let mut listed = workspace.list(&folder, "", workspace.config.limits.workspace_files).await?;
    if listed.is_empty() {
        listed.extend(workspace.entry(&folder).await?);
    }
    let entries: Vec<Entry> = listed.into_iter().map(|stored| stored.entry).collect();
    Ok(Output::text(if entries.is_empty() {
        "There are no files here.".into()
    } else {
        listing(&entries, &folder)
    }))
}

/// If the entries are too many, each folder within `folder` gets one line.
fn listing(entries: &[Entry], folder: &str) -> String {
    let mut lines = Vec::new();
    let mut folders: BTreeMap<&str, usize> = BTreeMap::new();
    for entry in entries {
        let inner = folders_of(&entry.path).find(|inner| inner.len() > folder.len());
        match (inner, entry.kind, &entry.target) {
            (Some(inner), ..) if entries.len() > MAX_LISTED => *folders.entry(inner).or_default() += 1,
            (_, EntryKind::Folder, _) => lines.push(format!("{}/ (empty)", entry.path)),
            (.., Some(target)) => lines.push(format!("{} (a link to {target:?})", entry.path)),
            _ => lines.push(format!("{} ({} bytes)", entry.path, entry.size)),
        }
    }
    lines.splice(0..0, folders.into_iter().map(|(inner, count)| format!("{inner}/ ({count} files)")));
    let unlisted = lines.split_off(lines.len().min(MAX_LISTED)).len();
    lines.extend((unlisted > 0).then(|| format!("[and {unlisted} more]")));
    lines.join("\n")
}
