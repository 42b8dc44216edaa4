//! Each owner's own tokens for tools.
