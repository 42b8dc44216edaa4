//! Owners' credentials, as encrypted.
