//! A tool's result as a model can take it: text and images, with a note for anything else.

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::domain::{Attachment, Part, media};

#[derive(Default)]
pub struct Content {
    pub text: String,
    pub images: Vec<Attachment>,
}

impl Content {
    pub fn from_text(text: String) -> Self {
        Self { text, images: Vec::new() }
    }

    /// Reads a body that is not text. `limit` is `tool_result_bytes`.
    pub fn from_bytes(media_type: String, bytes: &[u8], limit: usize) -> Self {
        match image(media_type, BASE64_STANDARD.encode(bytes), limit, limit) {
            Ok(image) => Self { text: String::new(), images: vec![image] },
            Err(note) => Self::from_text(note),
        }
    }

    pub fn into_parts(self) -> Vec<Part> {
        let text = (!self.text.is_empty() || self.images.is_empty()).then(|| Part::text(self.text));
        text.into_iter().chain(self.images.into_iter().map(Part::Image)).collect()
    }

    /// Returns the text, with a note in place of each image.
    pub fn into_text(self) -> String {
        let note = |image: Attachment| format!("[left out: {}]", image.media_type.unwrap_or_default());
        [self.text].into_iter().chain(self.images.into_iter().map(note)).collect()
    }
}

/// `data` is base64, and may take the `room` that is left of `limit`. The error is a note for the model.
pub fn image(media_type: String, data: String, room: usize, limit: usize) -> Result<Attachment, String> {
    if !media::COMMON_IMAGES.contains(&media_type.as_str()) {
        Err(format!("[left out: {media_type}, which a model cannot take from a tool]"))
    } else if data.len() > room {
        Err(format!("[left out: an image that does not fit in tool_result_bytes, {limit} bytes]"))
    } else if data.is_empty() || BASE64_STANDARD.decode(&data).is_err() {
        Err("[left out: an image that is not valid base64]".into())
    } else {
        Ok(Attachment { media_type: Some(media_type), data: Some(data), ..Attachment::default() })
    }
}

/// The type of a body, unless it is text. Tools label text in many ways, or not at all.
pub fn binary_type(body: &[u8], label: &str) -> Option<String> {
    let media_type = media::detect(body, Some(label), None);
    let is_text = media::is_text(&media_type) || media::is_plain(body) && media_type != "application/pdf";
    (!is_text).then_some(media_type)
}
