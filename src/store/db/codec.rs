//! How JSON is kept in a `bytea`: as it is if short, else as a zstd frame, whose first bytes no JSON has.

use std::{borrow::Cow, cell::RefCell};

use crate::cpu;
use serde::{Serialize, de::DeserializeOwned};
use zstd::{
    bulk::{Compressor, Decompressor},
    zstd_safe,
};

use super::{Result, StoreError};
use crate::domain::{from_stored, to_stored};

/// Below this there is little to gain.
const WORTH_COMPRESSING: usize = 1024;
/// A damaged header must not make the node allocate more than a real value could take.
const MAX_VALUE_BYTES: u64 = 2 << 30;
const LEVEL: i32 = 1;

thread_local! {
    // Setting up a context costs more than using it.
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(Compressor::new(LEVEL).expect("a valid level"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

pub fn compress(json: &[u8]) -> Cow<'_, [u8]> {
    if json.len() < WORTH_COMPRESSING {
        return json.into();
    }
    let frame = cpu::sized(json.len(), || COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(json)));
    frame.expect("zstd takes any bytes").into()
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
    (lines.len().try_into().unwrap_or(i32::MAX), compress(lines))
}
