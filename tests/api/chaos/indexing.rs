//! Vector stores under faults. A file that was accepted is indexed once and found, and a deleted one is not.

use std::{cell::Cell, collections::BTreeMap};

use fastrand::Rng;
use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::{
    Round,
    user::{RETRY_DELAY, User, despite_faults},
};
use crate::{files::upload, knowledge, support::*};

const FILES_PER_STORE: usize = 50;
/// More than a node stores in one write.
const MANY_SECTIONS: usize = 300;
const PACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    DeletedOnceIndexed,
    DeletedAtOnce,
}

/// The documents take these in turn.
const FATES: [Fate; 3] = [Fate::Kept, Fate::DeletedOnceIndexed, Fate::DeletedAtOnce];
/// One document in so many is long. More would make the database, and so each dump and standby, grow fast.
const ONE_LONG_IN: usize = 10;

pub struct Document {
    name: String,
    sections: usize,
    fate: Fate,
    /// The path of its store.
    store: String,
    file: String,
}

impl Document {
    /// Each section is a passage, with a word that no other has.
    fn content(&self) -> String {
        (0..self.sections).map(|number| format!("# Part\n{}x{number}\n", self.name)).collect()
    }

    fn path(&self) -> String {
        format!("{}/files/{}", self.store, self.file)
    }

    /// A search for its first passage and its last.
    fn search(&self, node: &Client) -> Call {
        let query = format!("{0}x0 {0}x{1}", self.name, self.sections - 1);
        node.post(format!("{}/search", self.store), json!({"query": query}))
    }

    /// A search finds both passages once, or neither.
    fn is_in(&self, found: &Response) -> bool {
        let files = pluck(found.expect(200)["data"].as_array().unwrap(), "file_id");
        assert!(
            files == json!([]) || files == json!([self.file, self.file]),
            "{}: {}",
            self.name,
            found.text()
        );
        files != json!([])
    }
}

/// Adds and deletes documents until the round is over.
pub async fn add_and_delete(round: &Round<'_>, random: Rng) -> Vec<Document> {
    let (mut user, mut documents, mut store) = (User::new(round, random), Vec::new(), String::new());
    while round.goes_on() || documents.len() < FATES.len() {
        let number = documents.len();
        if number % FILES_PER_STORE == 0 {
            let created = user.insist(|node| node.post("/v1/vector_stores", json!({"name": "shelf"}))).await;
            store = format!("/v1/vector_stores/{}", id(&created.expect(200)));
        }
        let mut document = Document {
            name: format!("d{number}"),
            sections: if number % ONE_LONG_IN == 0 { MANY_SECTIONS } else { 3 },
            fate: FATES[number % FATES.len()],
            store: store.clone(),
            file: String::new(),
        };
        handle(&mut user, &mut document).await;
        documents.push(document);
        sleep(PACE).await;
    }
    documents
}

async fn handle(user: &mut User<'_>, document: &mut Document) {
    let content = document.content();
    let file = user.insist(|node| upload(node, &document.name, "text/markdown", content.as_bytes())).await;
    document.file = id(&file.expect(201));
    let copies = Cell::new(0);
    let add = |node: &Client| {
        copies.update(|copies| copies + 1);
        node.post(format!("{}/files", document.store), json!({"file_id": document.file}))
    };
    user.insist(add).await.expect(200);
    if document.fate != Fate::DeletedAtOnce {
        despite_faults("a file to be indexed", until_found(user, document)).await;
    }
    if document.fate != Fate::Kept {
        // A late copy of the request would add the file again, unless the file itself is gone.
        let leaves_only_the_store = copies.get() == 1 && user.random.bool();
        let path =
            if leaves_only_the_store { document.path() } else { format!("/v1/files/{}", document.file) };
        let deleted = user.insist(|node| node.delete(&path)).await;
        assert!([200, 204, 404].contains(&deleted.status), "{}", deleted.text());
        let found = user.insist(|node| document.search(node)).await;
        assert!(!document.is_in(&found), "{} was deleted, and is found", document.name);
    }
}

async fn until_found(user: &mut User<'_>, document: &Document) {
    loop {
        let file = user.insist(|node| node.get(document.path())).await.expect(200);
        if document.is_in(&user.insist(|node| document.search(node)).await) {
            return;
        }
        assert_eq!(file["status"], "in_progress", "no search finds {file}");
        sleep(RETRY_DELAY).await;
    }
}

pub async fn judge(round: &Round<'_>, admin: &Client, documents: &[Document]) {
    let check = async |document: &Document| {
        let is_kept = document.fate == Fate::Kept;
        assert_eq!(document.is_in(&document.search(admin).await), is_kept, "{}", document.name);
        if is_kept {
            assert_eq!(knowledge::text_of(admin, &document.path()).await, document.content());
        }
        round.tally.checked(if is_kept { "indexed files" } else { "files deleted from a store" }, 1);
    };
    stream::iter(documents).for_each_concurrent(4, check).await;

    let kept = || documents.iter().filter(|document| document.fate == Fate::Kept);
    for store in documents.iter().step_by(FILES_PER_STORE).map(|document| &document.store) {
        let count = kept().filter(|document| document.store == *store).count();
        let counts =
            json!({"completed": count, "in_progress": 0, "failed": 0, "cancelled": 0, "total": count});
        assert_eq!(admin.get(store).await.expect(200)["file_counts"], counts, "the files of {store}");
    }

    // No search shows what an attempt that was broken off has left behind.
    knowledge::until_purged(round.app).await;
    let sql = "SELECT json_object_agg(file_id, count) FROM (SELECT file_id, count(*) FROM runwire.passages GROUP BY 1) files";
    let stored: BTreeMap<String, usize> = serde_json::from_str(&round.app.db.column(sql).await[0]).unwrap();
    let expected = BTreeMap::from_iter(kept().map(|document| (document.file.clone(), document.sections)));
    assert_eq!(stored, expected, "the passages of each file");
}
