//! Searches stores by words and by meaning, and fuses the two rankings.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use futures_util::FutureExt;
use tokio::time::timeout;

use super::{Knowledge, Payer, embedder::Embedder};
use crate::{
    domain::{Filter, StoreId},
    search::index::{Collection, terms_of_query},
    store::{FoundPassage, Store, StoreError},
};

/// How many passages of each ranking are fused.
const CANDIDATES: usize = 50;
/// The usual constant of reciprocal rank fusion. It keeps one first place from outweighing two good ones.
const RANK_OFFSET: f64 = 60.0;
const EMBEDDING_TIMEOUT: Duration = Duration::from_secs(10);

/// A passage's store and number.
type Place = (StoreId, i64);

pub struct Query<'a> {
    pub text: &'a str,
    /// Each store, with the filter that its files must pass.
    pub stores: Vec<(StoreId, Option<&'a Filter>)>,
    pub max_results: usize,
    pub least_score: f64,
    /// Of the ranking by words, and of the one by meaning. By default they are equal.
    pub weights: Option<[f64; 2]>,
    pub payer: Payer,
}

#[derive(Default)]
pub struct Found {
    /// Best first.
    pub hits: Vec<Hit>,
    /// Why the search was by words alone, although the server has an embedding model.
    pub warning: Option<String>,
}

pub struct Hit {
    pub found: FoundPassage,
    /// From 0 to 1.
    pub score: f64,
}

impl Knowledge {
    pub async fn search(&self, store: &Store, query: Query<'_>) -> Result<Found, StoreError> {
        let turn = store.list_turn(&query.payer.owner).await;
        let mut stores = store.open_stores(&Vec::from_iter(query.stores.iter().map(|(id, _)| *id))).await?;
        stores.retain(|_, collection| collection.texts > 0);
        if stores.is_empty() {
            return Ok(Found::default());
        }
        for (id, filter) in &query.stores {
            if let Some((collection, filter)) = stores.get_mut(id).zip(*filter) {
                collection.wanted = store.passages_that_pass(*id, filter).await?;
            }
        }

        let terms = terms_of_query(query.text);
        let mut warning = None;
        let mut ranked = match &self.embedder {
            None => store.search_words(&stores, &terms, query.max_results).await?,
            Some(embedder) => {
                // No turn is held while the embedding model answers.
                let by_words = store.search_words(&stores, &terms, CANDIDATES).inspect(|_| drop(turn));
                match tokio::try_join!(by_words, search_meaning(store, embedder, &stores, &query))? {
                    (by_words, Ok(by_meaning)) if by_meaning.is_empty() => by_words,
                    (by_words, Ok(by_meaning)) => {
                        fuse([by_words, by_meaning], query.weights.unwrap_or([1.0; 2]))
                    }
                    (by_words, Err(cause)) => {
                        warning = Some(format!("this search was by words alone: {cause}"));
                        by_words
                    }
                }
            }
        };
        ranked.truncate(query.max_results);
        ranked.retain(|(_, score)| *score >= query.least_score);

        let mut passages =
            store.found_passages(&Vec::from_iter(ranked.iter().map(|(place, _)| *place))).await?;
        let hit = |(place, score): (Place, f64)| {
            let index = passages.iter().position(|passage| (passage.store_id, passage.number) == place)?;
            Some(Hit { found: passages.swap_remove(index), score })
        };
        Ok(Found { hits: ranked.into_iter().filter_map(hit).collect(), warning })
    }
}

/// The nearest passages first. The inner error says why the query has no vector.
async fn search_meaning(
    store: &Store,
    embedder: &Arc<Embedder>,
    stores: &HashMap<StoreId, Collection>,
    query: &Query<'_>,
) -> Result<Result<Vec<(Place, f64)>, String>, StoreError> {
    let vectors =
        match timeout(EMBEDDING_TIMEOUT, embedder.embed(store, &query.payer, vec![query.text.into()], true))
            .await
        {
            Ok(Ok(vectors)) => vectors,
            Ok(Err(failure)) => return Ok(Err(failure.cause)),
            Err(_) => return Ok(Err("the embedding model has not answered in time".into())),
        };
    let _turn = store.list_turn(&query.payer.owner).await;
    let mut nearest = Vec::new();
    for (id, collection) in stores {
        let found =
            store.nearest_passages(embedder.table(), (*id, collection), &vectors[0], CANDIDATES).await?;
        nearest.extend(found.into_iter().map(|(number, distance)| ((*id, number), distance)));
    }
    nearest.sort_by(|(a, near), (b, far)| near.total_cmp(far).then(a.cmp(b)));
    nearest.truncate(CANDIDATES);
    Ok(Ok(nearest))
}

/// Goes by ranks alone, since the scores of the two rankings cannot be compared. First place in both scores 1.
fn fuse<K: Copy + Ord>(rankings: [Vec<(K, f64)>; 2], weights: [f64; 2]) -> Vec<(K, f64)> {
    let mut scores = BTreeMap::new();
    for (ranking, weight) in rankings.iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
        let share = weight / (weights[0] + weights[1]);
        for (rank, (key, _)) in ranking.iter().enumerate() {
            *scores.entry(*key).or_insert(0.0) += share * RANK_OFFSET / (RANK_OFFSET + rank as f64);
        }
    }
    let mut fused: Vec<(K, f64)> = scores.into_iter().collect();
    fused.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    fused
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_both_rankings_have_beats_what_only_one_has() {
        let fused = fuse([vec![('a', 9.0), ('b', 1.0)], vec![('c', 0.1), ('d', 0.2), ('b', 0.3)]], [1.0; 2]);
        assert_eq!(String::from_iter(fused.iter().map(|(key, _)| key)), "bacd");
        assert_eq!(fuse([vec![('a', 0.2)], vec![('b', 0.7)]], [2.0, 0.0]), [('a', 1.0)]);
    }
}
