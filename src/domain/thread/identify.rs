//! Turns a stored attachment into what it really is: text, or bytes with their true type.

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{
    cpu,
    domain::{Attachment, Part, media},
};

impl Attachment {
    /// `stored` is the content of its `file_id`. A file that is gone comes back with no `data`, `url` or `file_id`.
    pub fn identify(self, stored: Option<Vec<u8>>, is_image: bool) -> Part {
        let bytes = self.bytes() + stored.as_ref().map_or(0, Vec::len);
        cpu::sized(bytes, || identify(Self { file_id: None, ..self }, stored, is_image))
    }
}

fn identify(mut attachment: Attachment, stored: Option<Vec<u8>>, is_image: bool) -> Part {
    let label = attachment.media_type.as_deref();
    let name = attachment.filename.as_deref();
    let bytes = stored.or_else(|| BASE64_STANDARD.decode(attachment.data.as_ref()?).ok());
    let media_type = match &bytes {
        Some(bytes) => Some(media::detect(bytes, label, name)),
        None => claimed_type(&attachment).or(is_image.then(|| "image/jpeg".into())),
    };
    if let Some((bytes, media_type)) = bytes.zip(media_type.as_deref()) {
        if !media::is_text(media_type) {
            attachment.data.get_or_insert_with(|| BASE64_STANDARD.encode(bytes));
        } else if let Some(text) = media::decode_text(&bytes, media_type) {
            return Part::text(format!("File {}:\n{text}", name.unwrap_or(media_type)));
        }
    }
    attachment.media_type = media_type.map(usual_name);
    if attachment.media_type.as_ref().is_some_and(|it| it.starts_with("image/")) {
        Part::Image(attachment)
    } else {
        Part::File(attachment)
    }
}

/// The type of a file whose bytes are not here, by its label, name or URL.
fn claimed_type(attachment: &Attachment) -> Option<String> {
    let label = attachment.media_type.as_deref().and_then(|label| label.parse::<mime::Mime>().ok());
    let path = attachment.url.as_deref().and_then(|url| url.split(['?', '#']).next());
    let mut names = attachment.filename.as_deref().into_iter().chain(path);
    (label.filter(|label| *label != mime::APPLICATION_OCTET_STREAM))
        .or_else(|| names.find_map(|name| mime_guess::from_path(name).first()))
        .map(|it| it.essence_str().to_owned())
}

/// Providers know each of these formats by one name.
fn usual_name(media_type: String) -> String {
    match &*media_type {
        "image/jpg" => "image/jpeg".into(),
        "audio/x-wav" | "audio/wave" => "audio/wav".into(),
        "audio/x-flac" => "audio/flac".into(),
        "audio/x-aiff" => "audio/aiff".into(),
        _ => media_type,
    }
}
