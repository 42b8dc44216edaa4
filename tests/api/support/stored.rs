//! Reading a `bytea` that the server may have compressed.

use std::io::Read;

const DICTIONARY: &[u8] = include_bytes!("../../../src/store/db/dictionary.txt");

pub fn is_compressed(stored: &[u8]) -> bool {
    stored.starts_with(&zstd::zstd_safe::MAGICNUMBER.to_le_bytes())
}

/// Fails on a frame that it cannot read, or a search of the result would find nothing and pass.
pub fn decompressed(stored: &[u8]) -> Vec<u8> {
    if !is_compressed(stored) {
        return stored.into();
    }
    let mut bytes = Vec::new();
    zstd::Decoder::with_dictionary(stored, DICTIONARY).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}
