//! Everything that knows Postgres.

mod private;

pub use private::PrivatePostgres;
