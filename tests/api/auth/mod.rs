//! Who gets in, and what they can reach.

mod end_users;
pub mod issuer;
pub mod jwt;
mod keys;
mod me;
mod routes;
mod schedules;
mod tickets;

const ACME: &str = "acme-key-0123456789abcdef";
const ACME_NEXT: &str = "acme-next-0123456789abcdef";
const GLOBEX: &str = "globex-key-0123456789abcdef";
const ADMIN: &str = "admin-key-0123456789abcdef";

const KEYS: &str = r#"
    [auth.keys.acme]
    keys = ["acme-key-0123456789abcdef", "acme-next-0123456789abcdef"]
    [auth.keys.globex]
    keys = ["globex-key-0123456789abcdef"]
    [auth.keys.ops]
    keys = ["admin-key-0123456789abcdef"]
    admin = true
"#;
