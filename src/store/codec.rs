//! How a chunk of events is kept in a row.

use std::{borrow::Cow, cell::RefCell, io::Cursor};

use zstd::bulk::{Compressor, Decompressor};

use super::{Result, StoreError};

/// Below this, a row is a token or two, and there is nothing to gain.
const WORTH_COMPRESSING: usize = 1024;
const LEVEL: i32 = 1;

thread_local! {
    // Setting up a context costs more than using it.
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(Compressor::new(LEVEL).expect("a valid level"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// The row's `size` and `lines`. It is compressed exactly if `lines` is shorter than `size`.
pub(super) fn encode(lines: &[u8]) -> (i32, Cow<'_, [u8]>) {
    let size = i32::try_from(lines.len()).expect("the limits keep a chunk far below 2 GiB");
    let compressed = (lines.len() >= WORTH_COMPRESSING)
        .then(|| COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(lines).ok()))
        .flatten()
        .filter(|compressed| compressed.len() < lines.len());
    (size, compressed.map_or(Cow::Borrowed(lines), Cow::Owned))
}

/// The lines of consecutive rows, joined.
pub(super) fn decode(sizes: &[i32], payloads: &[Vec<u8>]) -> Result<Vec<u8>> {
    let mut lines = Vec::with_capacity(sizes.iter().map(|size| *size as usize).sum());
    for (size, payload) in sizes.iter().zip(payloads) {
        if payload.len() == *size as usize {
            lines.extend_from_slice(payload);
            continue;
        }
        let position = lines.len() as u64;
        let mut end = Cursor::new(&mut lines);
        end.set_position(position);
        DECOMPRESSOR
            .with_borrow_mut(|decompressor| decompressor.decompress_to_buffer(payload, &mut end))
            .map_err(|error| StoreError::Corrupt(error.to_string()))?;
    }
    Ok(lines)
}
