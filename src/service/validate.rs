//! Checks on fields that several use cases take.

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT, prelude::BASE64_STANDARD};
use serde_json::Value;

use super::{Error, error::Result};
use crate::domain::{Attachment, Input, InputPart, Json, media, to_stored};

const METADATA_BYTES: usize = 16 * 1024;
const LABEL_BYTES: usize = 1024;

/// Checks metadata. Unlike messages, it is stored as `jsonb` to be searchable, and `jsonb` cannot hold NUL.
pub fn metadata(metadata: Option<Json>) -> Result<Json> {
    fn has_nul(value: &Value) -> bool {
        match value {
            Value::String(text) => text.contains('\0'),
            Value::Array(items) => items.iter().any(has_nul),
            Value::Object(fields) => object_has_nul(fields),
            _ => false,
        }
    }
    fn object_has_nul(fields: &Json) -> bool {
        fields.iter().any(|(key, value)| key.contains('\0') || has_nul(value))
    }

    let metadata = metadata.unwrap_or_default();
    if to_stored(&metadata).len() > METADATA_BYTES {
        return Err(Error::invalid("metadata: must be at most 16 KiB as JSON"));
    }
    if object_has_nul(&metadata) {
        return Err(Error::invalid("metadata: must not contain NUL (\\u0000)"));
    }
    Ok(metadata)
}

/// Checks a short text, such as a title, a file name or an external id.
pub fn label(field: &str, label: Option<String>) -> Result<Option<String>> {
    match &label {
        Some(text) if text.len() > LABEL_BYTES => {
            Err(Error::invalid(format!("{field}: must be at most {LABEL_BYTES} bytes")))
        }
        Some(text) if text.contains('\0') => {
            Err(Error::invalid(format!("{field}: must not contain NUL (\\u0000)")))
        }
        _ => Ok(label),
    }
}

/// Checks a message's content, and refuses content that would make every later run on the thread fail.
pub fn content(field: &str, mut input: Input) -> Result<Input> {
    let empty = || Error::invalid(format!("{field}: must not be empty"));
    let parts = match &mut input {
        Input::Text(text) if text.is_empty() => return Err(empty()),
        Input::Parts(parts) if parts.is_empty() => return Err(empty()),
        Input::Text(_) => return Ok(input),
        Input::Parts(parts) => parts,
    };
    for (index, part) in parts.iter_mut().enumerate() {
        if let InputPart::Image(attachment) | InputPart::File(attachment) = part {
            tidy_attachment(attachment)
                .map_err(|cause| Error::invalid(format!("{field}[{index}]{cause}")))?;
        }
    }
    Ok(input)
}

/// Checks and normalizes an attachment. An error is worded to follow the attachment's path, as in `input[0].data: …`.
fn tidy_attachment(
    Attachment { media_type, data, url, filename, file_id }: &mut Attachment,
) -> Result<(), String> {
    if media_type
        .as_ref()
        .is_some_and(|name| !name.contains('/') || !name.bytes().all(|b| b.is_ascii_graphic() || b == b' '))
    {
        return Err(".media_type: must be a media type such as image/png".into());
    }
    match (data, url, file_id) {
        (Some(_), None, None) if media_type.is_none() => Err(".media_type: is required with `data`".into()),
        (Some(data), None, None) => {
            // The `base64` command wraps its lines, which providers refuse.
            data.retain(|c| !c.is_ascii_whitespace());
            let bytes = STANDARD_PAD_INDIFFERENT
                .decode(&*data)
                .map_err(|error| format!(".data: must be plain base64: {error}"))?;
            if bytes.is_empty() {
                return Err(".data: must not be empty".into());
            }
            let kind = media::detect(&bytes, media_type.as_deref(), filename.as_deref());
            if media::is_text(&kind) && !media::TextCheck::new(&kind).accepts(&bytes, true) {
                return Err(format!(": {}", undecodable(filename.as_deref().unwrap_or("the file"), &kind)));
            }
            *data = BASE64_STANDARD.encode(bytes);
            Ok(())
        }
        (None, None, Some(_)) => Ok(()),
        (None, Some(url), None) => {
            url::Url::parse(url).map(drop).map_err(|error| format!(".url: must be a URL: {error}"))
        }
        _ => Err(": needs either `data` or `url`, or `file_id` alone".into()),
    }
}

pub fn undecodable(filename: &str, media_type: &str) -> String {
    let (essence, charset) = media_type.split_once("; charset=").unwrap_or((media_type, "UTF-8"));
    format!(
        "`{filename}` is not text in {charset}; save it as UTF-8, or give its `charset` in the media type, \
         as in `{essence}; charset=windows-1252`"
    )
}
