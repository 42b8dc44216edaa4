//! Attachments, as front ends send them.

use base64::{Engine, prelude::BASE64_STANDARD};
use percent_encoding::percent_decode_str;

use crate::domain::{Attachment, InputPart};

/// An image or a file, as its media type says. A `data:` URL becomes data, which every provider takes.
pub fn attachment(mut attachment: Attachment, is_image: bool) -> InputPart {
    attachment.media_type.take_if(|name| name.is_empty());
    let url = attachment.url.as_deref().unwrap_or_default();
    if let Some((header, body)) = url.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        attachment.data = Some(if header.ends_with(";base64") {
            body.into()
        } else {
            BASE64_STANDARD.encode(percent_decode_str(body).collect::<Vec<u8>>())
        });
        attachment.media_type = attachment.media_type.or(header.split(';').next().map(Into::into));
        attachment.url = None;
    }
    if is_image || attachment.media_type.as_ref().is_some_and(|name| name.starts_with("image/")) {
        InputPart::Image(attachment)
    } else {
        InputPart::File(attachment)
    }
}

/// `None` unless the attachment has its bytes with it.
pub fn data_url(Attachment { media_type, data, .. }: &Attachment) -> Option<String> {
    data.as_ref().map(|data| format!("data:{};base64,{data}", media_type.as_deref().unwrap_or_default()))
}

/// Where a page finds a stored attachment.
pub fn url_of(attachment: &Attachment) -> String {
    let stored = || attachment.file_id.map(|id| format!("/v1/files/{id}/content"));
    data_url(attachment).or_else(stored).or_else(|| attachment.url.clone()).unwrap_or_default()
}
