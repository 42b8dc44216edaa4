//! What became of a statement that holds only if its rows are still as the caller has seen them.

use sqlx::postgres::PgQueryResult;

#[derive(Clone, Copy, PartialEq)]
pub enum Write {
    Stored,
    /// Nothing was changed.
    Outdated,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lock {
    Held,
    /// The row has changed, or is gone.
    Outdated,
}

impl From<PgQueryResult> for Write {
    fn from(result: PgQueryResult) -> Self {
        if result.rows_affected() > 0 { Self::Stored } else { Self::Outdated }
    }
}

impl Lock {
    pub fn held_if(is_unchanged: bool) -> Self {
        if is_unchanged { Self::Held } else { Self::Outdated }
    }
}
