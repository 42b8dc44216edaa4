//! What kind of file some bytes are, and the text in them.

use std::borrow::Cow;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use infer::MatcherType;
use mime::Mime;

/// The types of image that every provider takes. A message with another would fail its thread's every later request.
pub const COMMON_IMAGES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const UNKNOWN: &str = "application/octet-stream";
/// Many formats are stored in one of these, and only a name or label tells which.
const CONTAINERS: [&str; 2] = ["application/zip", "application/msword"];
const TEXT_SUBTYPES: [&str; 13] = [
    "json",
    "jsonl",
    "x-ndjson",
    "xml",
    "yaml",
    "x-yaml",
    "toml",
    "javascript",
    "x-javascript",
    "typescript",
    "sql",
    "x-sh",
    "csv",
];
const SNIFFED_BYTES: usize = 8192;

/// The media type of a file that starts with `bytes`: by those, else by its label and name. Text keeps the
/// charset of its label.
pub fn detect(bytes: &[u8], label: Option<&str>, filename: Option<&str>) -> String {
    let label = label.and_then(|label| label.trim().to_ascii_lowercase().parse::<Mime>().ok());
    let named = filename.and_then(|name| mime_guess::from_path(name).first_raw());
    let claims: Vec<&str> =
        label.iter().map(Mime::essence_str).chain(named).filter(|claim| *claim != UNKNOWN).collect();
    // Windows labels a CSV as a spreadsheet, so a claim to be text wins over any other.
    let claimed_text = claims.iter().copied().find(|claim| is_text(claim));
    let is_plain = is_plain(bytes);

    let sniffed = infer::get(bytes)
        .filter(|kind| kind.matcher_type() != MatcherType::Text)
        .map(|kind| kind.mime_type());
    let essence = match (sniffed, claimed_text) {
        // Some signatures are just letters: a CSV whose first column is BMI is no bitmap.
        (Some(sniffed), Some(text)) if is_plain && !claims.contains(&sniffed) => text,
        (Some(container), None) if CONTAINERS.contains(&container) => {
            claims.iter().copied().find(|claim| claim.starts_with("application/vnd.")).unwrap_or(container)
        }
        (Some(sniffed), _) => sniffed,
        (None, Some(text)) => text,
        (None, None) => match claims.first() {
            Some(&"image/jpg") => "image/jpeg",
            // Source code has extensions that are registered for something else, such as `.ts`.
            Some(claim) if !is_plain || claim.starts_with("image/") || *claim == "application/pdf" => claim,
            _ if is_plain => "text/plain",
            _ => UNKNOWN,
        },
    };
    match label.as_ref().and_then(|label| label.get_param(mime::CHARSET)) {
        Some(charset) if is_text(essence) => format!("{essence}; charset={charset}"),
        _ => essence.into(),
    }
}

/// The usual extension for a media type.
pub fn extension_of(media_type: &str) -> &'static str {
    let essence = media_type.split(';').next().unwrap_or_default();
    if essence == UNKNOWN {
        return "bin";
    }
    let known = mime_guess::get_mime_extensions_str(essence).unwrap_or_default();
    let usual = known
        .iter()
        .find(|it| essence.ends_with(&format!("/{it}")) || ["txt", "xlsx", "docx", "mp3"].contains(it));
    usual.or(known.first()).copied().unwrap_or("bin")
}

/// Whether a file starts with UTF-8 that has no NUL.
pub fn is_plain(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    !start.contains(&0) && str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none())
}

pub fn is_text(media_type: &str) -> bool {
    media_type.parse::<Mime>().is_ok_and(|it| {
        it.type_() == mime::TEXT || TEXT_SUBTYPES.contains(&it.suffix().unwrap_or(it.subtype()).as_str())
    })
}

/// The declared charset, else UTF-8. A BOM overrides either. `None` if the charset is unknown.
fn encoding(media_type: &str) -> Option<&'static Encoding> {
    let media_type = media_type.parse::<Mime>().ok()?;
    media_type
        .get_param(mime::CHARSET)
        .map_or(Some(UTF_8), |charset| Encoding::for_label(charset.as_str().as_bytes()))
}

pub fn decode_text(bytes: &[u8], media_type: &str) -> Option<String> {
    let (text, _, had_errors) = encoding(media_type)?.decode(bytes);
    (!had_errors).then(|| text.into_owned())
}

/// For text that cannot be refused. What does not decode becomes U+FFFD.
pub fn decode_lossy<'a>(bytes: &'a [u8], media_type: &str) -> Cow<'a, str> {
    encoding(media_type).unwrap_or(UTF_8).decode(bytes).0
}

/// Tells whether [`decode_text`] would succeed, for a file that arrives in pieces.
pub struct TextCheck(Option<Decoder>);

impl TextCheck {
    pub fn new(media_type: &str) -> Self {
        Self(encoding(media_type).map(Encoding::new_decoder))
    }

    pub fn accepts(&mut self, piece: &[u8], last: bool) -> bool {
        self.0.as_mut().is_some_and(|decoder| {
            let room = decoder.max_utf8_buffer_length_without_replacement(piece.len()).unwrap_or_default();
            let (result, _) =
                decoder.decode_to_string_without_replacement(piece, &mut String::with_capacity(room), last);
            result == DecoderResult::InputEmpty
        })
    }
}
