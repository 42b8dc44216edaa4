//! Reading the usage ledger, which `runwire.append` writes.

use chrono::NaiveDate;
use serde::Deserialize;
use sqlx::QueryBuilder;

use crate::{
    domain::{Owner, UsageRow},
    store::{
        Listed, Store,
        db::{Result, page, push_filters},
    },
};

pub struct UsageFilter<'a> {
    /// `None` sums every owner's.
    pub owner: Option<&'a Owner>,
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub group_by: &'a [UsageGroup],
    pub offset: i64,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UsageGroup {
    Tenant,
    Owner,
    Agent,
    Model,
    Day,
}

/// A provider's wild figure must not make the sum unreadable.
macro_rules! tokens {
    ($($column:literal),*) => {
        concat!($("least(sum(", $column, "), 9e18)::bigint AS ", $column, ", "),*)
    };
}

impl Store {
    pub async fn usage(&self, filter: UsageFilter<'_>, limit: i64) -> Result<Listed<UsageRow>> {
        let mut query = QueryBuilder::new("SELECT ");
        let by = |group| filter.group_by.contains(&group);
        for (is_grouped, value, name) in [
            (
                by(UsageGroup::Tenant) || by(UsageGroup::Owner),
                "split_part(runwire.tenant_of(owner), chr(31), 2)",
                "tenant",
            ),
            (
                by(UsageGroup::Owner),
                "substring(owner FROM coalesce(length(runwire.tenant_of(owner)), 0) + 1)",
                "owner",
            ),
            (by(UsageGroup::Agent), "agent", "agent"),
            (by(UsageGroup::Model), "model", "model"),
            (by(UsageGroup::Day), "day", "day"),
        ] {
            query.push(format_args!("CASE WHEN {is_grouped} THEN {value} END AS {name}, "));
        }
        query.push(tokens!("calls", "estimated_calls", "prompt_tokens", "completion_tokens", "total_tokens"));
        query.push(tokens!("reasoning_tokens", "cache_read_tokens", "cache_write_tokens"));
        // A tenant's own rows repeat those of its owners.
        query.push("sum(cost_usd)::float8 AS cost_usd FROM runwire.usage WHERE owner IS DISTINCT FROM runwire.tenant_of(owner)");
        push_filters(&mut query, filter.owner, &[]);
        for (comparison, day) in [(" AND day >= ", filter.from), (" AND day <= ", filter.to)] {
            if let Some(day) = day {
                query.push(comparison).push_bind(day);
            }
        }
        query
            .push(" GROUP BY 1, 2, 3, 4, 5 ORDER BY 5, 1, 2, 3, 4 LIMIT ")
            .push_bind(limit + 1)
            .push(" OFFSET ")
            .push_bind(filter.offset);
        let mut connection = self.acquire().await?;
        page::fill(query.build_query_as().fetch(&mut *connection), limit, |_| 0, |row| row).await
    }
}
