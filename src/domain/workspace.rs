//! A thread's workspace: a tree of files, which is the sum of a chain of commits.

use chrono::Utc;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::FileId;

pub const UPLOADS: &str = "uploads/";
pub const OUTPUTS: &str = "outputs/";
/// Where a command finds the workspace. A model may write paths that start with it.
pub const MOUNT_POINT: &str = "/workspace";
/// A file is stored in chunks of at most this size, so that none is ever in memory whole.
pub const CHUNK_BYTES: usize = 1 << 20;
const MAX_PATH_BYTES: usize = 1024;
const MAX_NAME_BYTES: usize = 255;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum EntryKind {
    File,
    Executable,
    Link,
    /// Only an empty folder needs an entry.
    Folder,
    #[default]
    Deleted,
}

/// What is at a path, or what a change puts there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, sqlx::FromRow)]
pub struct Entry {
    pub path: String,
    pub kind: EntryKind,
    pub size: i64,
    /// The digests of a file's chunks, in order.
    pub chunks: Vec<String>,
    /// When a file was last written, in nanoseconds since 1970. Programs such as `make` go by it.
    pub modified: i64,
    /// Of a link. Only a command ever follows it.
    pub target: Option<String>,
}

impl Entry {
    pub fn deleted(path: impl Into<String>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// A file that is written now.
    pub fn file(path: String, size: i64, chunks: Vec<String>) -> Self {
        let modified = Utc::now().timestamp_nanos_opt().unwrap_or_default();
        Self { path, kind: EntryKind::File, size, chunks, modified, target: None }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, EntryKind::File | EntryKind::Executable)
    }
}

/// A file that a run has written under `outputs/`. It is also a file of the run's owner, at `/v1/files/{id}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct OutputFile {
    pub id: FileId,
    /// In the workspace.
    pub path: String,
    pub filename: String,
    pub media_type: String,
    /// In bytes.
    pub size: i64,
}

impl OutputFile {
    pub fn url(&self) -> String {
        format!("/v1/files/{}/content", self.id)
    }
}

/// A path within the workspace, without `.`, `..` or slashes at its ends. The workspace itself is the empty path.
pub fn clean_path(path: &str) -> Result<String, String> {
    if path.len() > MAX_PATH_BYTES {
        return Err(format!("a path may have at most {MAX_PATH_BYTES} bytes"));
    }
    let outside = || format!("the path {path:?} is outside the workspace");
    let relative = match path.strip_prefix(MOUNT_POINT) {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => rest,
        _ if path.starts_with('/') && path != "/" => return Err(outside()),
        _ => path,
    };
    let mut names = Vec::new();
    for name in relative.split('/').filter(|name| !["", "."].contains(name)) {
        if name == ".." {
            names.pop().ok_or_else(outside)?;
        } else if is_name(name) {
            names.push(name);
        } else {
            return Err(format!(
                "the path {path:?} has a control character, or a name of over {MAX_NAME_BYTES} bytes"
            ));
        }
    }
    Ok(names.join("/"))
}

/// Like [`clean_path`], for what cannot be the workspace itself.
pub fn file_path(path: &str) -> Result<String, String> {
    Some(clean_path(path)?).filter(|path| !path.is_empty()).ok_or_else(|| "the path names no file".into())
}

fn is_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && !name.contains(char::is_control)
}

/// A file's name as it came from elsewhere, made fit for a path. It keeps its end, which has the extension.
pub fn safe_name(name: &str) -> Option<String> {
    let name = name.rsplit(['/', '\\']).next()?.replace(char::is_control, "_");
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(200))..];
    (!["", ".", ".."].contains(&name)).then(|| name.into())
}

/// The path itself, and then `a-2.txt`, `a-3.txt` and so on.
pub fn numbered(path: &str) -> impl Iterator<Item = String> {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let dot = path.rfind('.').filter(|dot| *dot > name_start).unwrap_or(path.len());
    [path.to_owned()]
        .into_iter()
        .chain((2..).map(move |number| format!("{}-{number}{}", &path[..dot], &path[dot..])))
}

/// The paths of the folders that hold `path`, outermost first.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_within_the_workspace() {
        for (path, clean) in [
            ("a/b.txt", Some("a/b.txt")),
            ("./a//b/../c/", Some("a/c")),
            ("/workspace/a", Some("a")),
            ("/workspace", Some("")),
            ("/workspaces/a", None),
            ("/etc/passwd", None),
            ("a/../../b", None),
            ("a\0b", None),
        ] {
            assert_eq!(clean_path(path).ok().as_deref(), clean, "{path}");
        }
    }

    #[test]
    fn a_name_from_elsewhere_becomes_one_name() {
        assert_eq!(safe_name("C:\\Users\\a\nb.csv").unwrap(), "a_b.csv");
        assert_eq!(safe_name("a/.."), None);
        assert!(safe_name(&"語".repeat(200)).is_some_and(|name| is_name(&name)));
        assert_eq!(numbered("a.b/.env").nth(1).unwrap(), "a.b/.env-2");
        assert_eq!(numbered("a/b.csv").nth(2).unwrap(), "a/b-3.csv");
    }
}
