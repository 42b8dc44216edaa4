//! Files: upload, read, list, delete, and attach to a message.

use std::{collections::HashMap, pin::pin};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt};

use super::{Caller, Error, Listed, Result, Service, validate};
use crate::domain::{Attachment, File, FileId, Owner, media};

const PIECE_BYTES: usize = 256 * 1024;

pub struct Upload<S> {
    pub filename: String,
    /// The media type that the client gave.
    pub label: Option<String>,
    pub content: S,
}

impl Service {
    /// Stores the file as it arrives. After an error, even one from the `content` stream, the partial file is deleted.
    pub async fn upload_file<E: From<Error>>(
        &self,
        caller: &Caller,
        upload: Upload<impl Stream<Item = Result<Bytes, E>>>,
    ) -> Result<File, E> {
        let id = FileId::generate();
        let stored = self.store_pieces(id, &caller.owner, upload).await;
        if stored.is_err() {
            self.store.delete_file(id).await.ok();
        }
        let file = self.store.finish_file(id, stored?, self.config.server.file_retention).await;
        Ok(file.map_err(Error::from)?)
    }

    /// Stores the upload piece by piece, and returns its size in bytes.
    async fn store_pieces<E: From<Error>>(
        &self,
        id: FileId,
        owner: &Owner,
        upload: Upload<impl Stream<Item = Result<Bytes, E>>>,
    ) -> Result<usize, E> {
        let filename = validate::label("filename", Some(upload.filename))?.unwrap_or_default();
        let mut content = pin!(upload.content.fuse());
        let limit = self.config.limits.file_bytes;
        let mut size = 0;
        let mut media_type = String::new();
        let mut text = None;
        for position in 0.. {
            let mut piece = Vec::new();
            while piece.len() < PIECE_BYTES
                && let Some(bytes) = content.try_next().await?
            {
                piece.extend_from_slice(&bytes);
                size += bytes.len();
                if size > limit {
                    return Err(Error::FileTooLarge(limit).into());
                }
            }
            let last = piece.len() < PIECE_BYTES;
            if size == 0 {
                return Err(Error::invalid(format!("file: `{filename}` is empty")).into());
            }
            self.ensure_storage(owner, piece.len()).await?;
            if position == 0 {
                media_type = media::detect(&piece, upload.label.as_deref(), Some(&filename));
                text = media::is_text(&media_type).then(|| media::TextCheck::new(&media_type));
                self.store.begin_file(id, owner, &filename, &media_type).await.map_err(Error::from)?;
            }
            if text.as_mut().is_some_and(|text| !text.accepts(&piece, last)) {
                return Err(Error::invalid(format!(
                    "file: {}",
                    validate::undecodable(&filename, &media_type)
                ))
                .into());
            }
            self.store.add_file_piece(id, position, &piece).await.map_err(Error::from)?;
            if last {
                break;
            }
        }
        Ok(size)
    }

    /// Another owner's file looks as if it were not there. A function that takes a [`File`] relies on this check.
    pub async fn file(&self, caller: &Caller, id: FileId) -> Result<File> {
        self.store
            .files_by_id(&[id])
            .await?
            .pop()
            .filter(|file| caller.sees(&file.owner))
            .ok_or(Error::NotFound("file"))
    }

    pub async fn list_files(
        &self,
        caller: &Caller,
        after: Option<FileId>,
        limit: i64,
    ) -> Result<Listed<File>> {
        let _turn = self.list_turn(caller).await;
        Ok(self.store.files(caller.scope(), after, limit).await?)
    }

    pub fn file_content(&self, file: &File) -> impl Stream<Item = Result<Vec<u8>>> + Send + use<> {
        self.store.file_content(file).map_err(Error::from)
    }

    pub async fn delete_file(&self, file: &File) -> Result<()> {
        Ok(self.store.delete_file(file.id).await?)
    }

    /// Checks that each `file_id` is a file of the thread's `owner`, and fills in its type and name.
    /// Returns their sizes.
    pub(super) async fn resolve_files(
        &self,
        owner: &Owner,
        mut attachments: Vec<&mut Attachment>,
    ) -> Result<Vec<usize>> {
        attachments.retain(|attachment| attachment.file_id.is_some());
        if attachments.is_empty() {
            return Ok(vec![]);
        }
        let ids: Vec<FileId> = attachments.iter().filter_map(|attachment| attachment.file_id).collect();
        let files = self.store.files_by_id(&ids).await?.into_iter().filter(|file| file.owner == *owner);
        let files: HashMap<FileId, File> = files.map(|file| (file.id, file)).collect();
        let mut sizes = Vec::new();
        for (attachment, id) in attachments.into_iter().zip(ids) {
            let file = files.get(&id).ok_or_else(|| {
                Error::invalid(format!(
                    "file_id: the thread's owner has no file {id}; upload it to /v1/files"
                ))
            })?;
            attachment.media_type = Some(file.media_type.clone());
            attachment.filename.get_or_insert_with(|| file.filename.clone());
            sizes.push(file.size as usize);
        }
        Ok(sizes)
    }
}
