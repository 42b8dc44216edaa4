//! What this server's own requests share, whether they go to a provider, a tool, a webhook or an issuer.

mod request;
mod response;
mod scrub;
pub mod sse;

pub use request::{client_builder, header_map, proxies, proxy_hosts};
pub use response::{causes, extended_filename, filename, media_type, read_past};
pub use scrub::Scrubber;
