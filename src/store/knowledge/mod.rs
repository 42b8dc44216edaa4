//! Vector stores. Lock a store's files before its own row, as the trigger that keeps its sums does.

mod files;
mod indexing;
mod passages;
mod purge;
mod stores;
mod vectors;

use std::ops::{Bound, Range};

use sqlx::postgres::types::PgRange;

pub use self::{
    files::NewStoreFile,
    indexing::{IndexingClaim, IndexingJob, IndexingRoom},
    passages::FoundPassage,
    stores::{NamedStore, StoreSettings},
    vectors::VectorTable,
};

/// They run in this order, for an owner's erasure.
pub(super) const ERASE_STORES: [&str; 2] = [
    "DELETE FROM runwire.vector_store_files WHERE store_id = ANY (ARRAY(SELECT id FROM runwire.vector_stores WHERE owner = $1))",
    "DELETE FROM runwire.vector_stores WHERE owner = $1",
];

/// Postgres gives every range of integers in this form, unless it is empty.
fn range_of(range: PgRange<i64>) -> Range<i64> {
    match (range.start, range.end) {
        (Bound::Included(start), Bound::Excluded(end)) => start..end,
        _ => 0..0,
    }
}
