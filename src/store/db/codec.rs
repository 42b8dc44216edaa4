//! How JSON is kept in a `bytea`: as a zstd frame, whose first bytes no JSON has, or as it is if that is shorter.

use std::{borrow::Cow, cell::RefCell};

use serde::{Serialize, de::DeserializeOwned};
use zstd::{
    bulk::{Compressor, Decompressor},
    zstd_safe,
};

use super::{Result, StoreError};
use crate::{
    cpu,
    domain::{from_stored, to_stored},
};

/// The field names of common values, which are most of a short one. Stored frames refer to these bytes by their
/// position, so the file is part of the format and must never change.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");
/// From this length on a value repeats its own field names, and the dictionary would only slow it down.
const LONG_BYTES: usize = 4096;
const LEVEL_IF_SHORT: i32 = 5;
const LEVEL_IF_LONG: i32 = 1;
/// A row with a token or two is stored as it is, since such rows are many and are soon packed.
const FEW_TOKENS_BYTES: usize = 512;
/// A damaged header must not make the node allocate more than a real value could take.
const MAX_VALUE_BYTES: u64 = 2 << 30;

thread_local! {
    // Setting up a context costs more than using it.
    static FOR_SHORT: RefCell<Compressor<'static>> =
        RefCell::new(Compressor::with_dictionary(LEVEL_IF_SHORT, DICTIONARY).expect("a valid level"));
    static FOR_LONG: RefCell<Compressor<'static>> = RefCell::new(Compressor::new(LEVEL_IF_LONG).expect("a valid level"));
    // It also reads the frames that were made without the dictionary.
    static DECOMPRESSOR: RefCell<Decompressor<'static>> =
        RefCell::new(Decompressor::with_dictionary(DICTIONARY).expect("any bytes are a dictionary"));
}

pub fn compress(json: &[u8]) -> Cow<'_, [u8]> {
    let compressor = if json.len() < LONG_BYTES { &FOR_SHORT } else { &FOR_LONG };
    let frame = cpu::sized(json.len(), || compressor.with_borrow_mut(|compressor| compressor.compress(json)));
    let frame = frame.expect("zstd takes any bytes");
    if frame.len() < json.len() { frame.into() } else { json.into() }
}

pub fn decompress(stored: &[u8]) -> Result<Cow<'_, [u8]>> {
    let Ok(Some(size)) = zstd_safe::get_frame_content_size(stored) else { return Ok(stored.into()) };
    if size > MAX_VALUE_BYTES {
        return Err(StoreError::Corrupt(format!("a value claims to have {size} bytes")));
    }
    let size = size as usize;
    let json = cpu::sized(size, || {
        DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(stored, size))
    });
    json.map(Cow::Owned).map_err(|error| StoreError::Corrupt(error.to_string()))
}

/// The length of the JSON, without decompressing it. It is never less than that of `stored`.
pub fn size(stored: &[u8]) -> usize {
    let decompressed = zstd_safe::get_frame_content_size(stored).ok().flatten().unwrap_or(0);
    stored.len().max(decompressed as usize)
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    compress(&to_stored(value)).into_owned()
}

pub fn decode<T: DeserializeOwned>(stored: &[u8]) -> Result<T> {
    cpu::sized(size(stored), || Ok(from_stored(&decompress(stored)?)?))
}

/// The `size` and `lines` of a row of events.
pub fn encode_lines(lines: &[u8]) -> (i32, Cow<'_, [u8]>) {
    let stored = if lines.len() < FEW_TOKENS_BYTES { lines.into() } else { compress(lines) };
    (lines.len().try_into().unwrap_or(i32::MAX), stored)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{MessageBody, Part, Role, RunSummary, hex_digest};

    #[test]
    fn the_dictionary_has_not_changed() {
        assert_eq!(
            hex_digest(DICTIONARY),
            "937e7aad157535081e6a7cf8ed7764d687423902c1f8fb3aa8ff2731fabcfa8e"
        );
    }

    #[test]
    fn any_text_comes_back_and_never_grows() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let length = 1 << random.u32(..14);
            let mut text = String::new();
            while text.len() < length {
                let start = random.usize(..DICTIONARY.len() - 40);
                text.push_str(str::from_utf8(&DICTIONARY[start..][..random.usize(..40)]).unwrap());
                text.push(random.char(..));
            }
            let stored = compress(text.as_bytes());
            assert!(stored.len() <= text.len());
            assert_eq!(size(&stored), text.len());
            assert_eq!(decompress(&stored).unwrap(), text.as_bytes());
        }
    }

    #[test]
    fn a_frame_without_the_dictionary_is_read_too() {
        let frame = zstd::bulk::compress(DICTIONARY, 1).unwrap();
        assert_eq!(decompress(&frame).unwrap(), DICTIONARY);
    }

    #[test]
    fn common_short_values_shrink_to_less_than_a_third() {
        let message = MessageBody::new(Role::User, vec![Part::text("Hello")]);
        for json in [to_stored(&message), to_stored(&RunSummary::default())] {
            assert!(compress(&json).len() * 3 < json.len(), "{}", String::from_utf8_lossy(&json));
        }
    }
}
