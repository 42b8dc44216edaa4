//! Names for bytes.

use sha2::{Digest, Sha256};

/// Their SHA-256, in hex.
pub fn hex_digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
