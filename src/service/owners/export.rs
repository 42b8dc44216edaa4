//! All of an owner's or a tenant's data, as JSON lines. It is read a page at a time, and holds no connection in between.

use std::collections::HashSet;

use async_stream::try_stream;
use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream::BoxStream};
use serde::Serialize;
use serde_json::json;

use crate::{
    domain::{BlockId, CommitId, Entry, Owner, Tenant, ThreadId, to_stored},
    service::{Caller, Result, Service},
    store::{ClientForm, IdPage, Listed, OWNED_TABLES, RunFilter, Shown, Store, StoreError, StoredEntry},
};

const PAGE: i64 = 200;
const SKILL_PIECE_BYTES: usize = 256 * 1024;

fn line(kind: &str, data: &impl Serialize) -> Bytes {
    raw_line(kind, &to_stored(data)).into()
}

fn raw_line(kind: &str, json: &[u8]) -> Vec<u8> {
    [br#"{"type":""#, kind.as_bytes(), br#"","data":"#, json, b"}\n"].concat()
}

impl Service {
    /// The last line is of the type `end`, so that an export that broke off can be told from a whole one.
    pub fn export_owner(
        &self,
        caller: &Caller,
        owner: Owner,
    ) -> Result<impl Stream<Item = Result<Bytes>> + Send + use<>> {
        caller.ensure_admin_or(&owner)?;
        let end = line("end", &owner.shown());
        Ok(self.in_turns(caller, lines_of(self.store.clone(), caller.clone(), owner).boxed(), end))
    }

    /// The tenant, its agents, skills and vector stores, and then each owner's data after a line of the type `owner`.
    pub fn export_tenant(
        &self,
        caller: &Caller,
        tenant: Tenant,
    ) -> impl Stream<Item = Result<Bytes>> + Send + use<> {
        let end = line("end", &json!({"tenant": tenant.name}));
        self.in_turns(caller, lines_of_tenant(self.store.clone(), caller.clone(), tenant).boxed(), end)
    }

    /// The streams here are boxed, since nested ones would outgrow the stack.
    fn in_turns(
        &self,
        caller: &Caller,
        mut lines: BoxStream<'static, Result<Bytes>>,
        end: Bytes,
    ) -> impl Stream<Item = Result<Bytes>> + Send + use<> {
        let service = self.clone();
        let caller = caller.clone();
        try_stream! {
            loop {
                // The turn is given back before the line is sent, which a slow client may drag out.
                let turn = service.list_turn(&caller).await;
                let Some(line) = lines.next().await else { break };
                drop(turn);
                yield line?;
            }
            yield end;
        }
    }
}

fn lines_of_tenant(store: Store, caller: Caller, tenant: Tenant) -> impl Stream<Item = Result<Bytes>> {
    try_stream! {
        yield line("tenant", &tenant);
        // The tenant's own rows of usage repeat those of its owners.
        for table in OWNED_TABLES.iter().filter(|table| table.kind != "usage") {
            for row in store.owned_rows(table, &Owner::of_tenant(&tenant.name)).await? {
                yield line(table.kind, &row);
            }
        }
        let name = Some(tenant.name.as_str());
        let store = &store;
        let listed = caller.agents(true);
        let among = listed.as_slice();
        let agents_after = |after: Option<String>| async move { store.agents(name, Shown::Latest, among, &after.unwrap_or_default(), PAGE).await };
        for await agent in all(agents_after, |it| it.name.clone()) {
            let agent = agent?.name;
            for await version in all(|before| store.agent_versions(name, &agent, before, PAGE), |it| it.version) {
                yield line("agent", &version?);
            }
        }
        for await lines in skills(store, name).boxed().chain(vector_stores(store, Owner::of_tenant(&tenant.name)).boxed()) {
            yield lines?;
        }
        for owner in store.owners_of(&tenant.name).await? {
            yield line("owner", &owner.shown());
            for await lines in lines_of(store.clone(), caller.clone(), owner).boxed() {
                yield lines?;
            }
        }
    }
}

fn lines_of(store: Store, caller: Caller, owner: Owner) -> impl Stream<Item = Result<Bytes>> {
    try_stream! {
        let mut exported_commits = HashSet::new();
        for root in store.owned_threads(&owner).await? {
            for id in store.thread_family(root).await? {
                for await lines in thread(&store, id, &caller).boxed().chain(workspace(&store, id, &mut exported_commits).boxed()) {
                    // A thread may be deleted meanwhile.
                    if !matches!(lines, Err(StoreError::NotFound(_))) {
                        yield lines?;
                    }
                }
            }
        }
        for await lines in files(&store, &owner).boxed().chain(vector_stores(&store, owner.clone()).boxed()) {
            yield lines?;
        }
        for await schedule in all(|after| store.schedules(Some(&owner), &[], after, PAGE), |it| it.id) {
            yield line("schedule", &schedule?.redacted());
        }
        for await note in all(|after| store.memories(&owner, None, after, PAGE), |it| it.id) {
            yield line("memory", &note?);
        }
        for table in &OWNED_TABLES {
            for row in store.owned_rows(table, &owner).await? {
                yield line(table.kind, &row);
            }
        }
    }
}

fn thread(store: &Store, id: ThreadId, caller: &Caller) -> impl Stream<Item = Result<Bytes, StoreError>> {
    try_stream! {
        yield line("thread", &store.thread(id).await?);
        for await message in all(|after| store.messages(id, after, false, PAGE), |it| it.block_id) {
            yield line("message", &caller.audience().message(message?));
        }
        if let Some(summary) = store.parked_summary(id).await? {
            yield line("summary", &json!({"thread_id": id, "through": summary.through, "text": summary.text}));
        }
        for await message in all(|after| store.user_messages(id, after, PAGE), |it| it.position) {
            let message = message?;
            if let Some(ClientForm { id: client_id, original, .. }) = message.form {
                let block_id = BlockId(message.position);
                let data = json!({
                    "thread_id": id, "block_id": block_id, "id": client_id, "original": original, "answers": message.answers,
                });
                yield line("chat_message", &data);
            }
        }
        let filter = |after| RunFilter { thread_id: Some(id), after, ..RunFilter::default() };
        for await run in all(|after| store.runs(filter(after), PAGE), |it| it.id) {
            let run = caller.audience().run(run?);
            let mut data = json!(run);
            let spec = store.run_spec(run.id).await.ok().filter(|spec| caller.may_use_settings(spec.set_by()));
            let spec = spec.unwrap_or_default();
            data["context"] = json!(spec.context);
            data["additional_instructions"] = json!(spec.settings.additional_instructions);
            data["client_tools"] = json!(spec.settings.client_tools);
            data["response_schema"] = json!(spec.settings.response_schema);
            if !run.status.has_ended() {
                let steering = store.steering(run.id, 0).await?;
                data["steering"] = steering.into_iter().map(|spec| json!(spec.input)).collect();
            }
            yield line("run", &data);
            let mut seq = 0;
            while let Some(chunk) = store.read_log(run.key(), seq).await?.chunk {
                seq = chunk.last_seq;
                yield chunk.events().flat_map(|(_, json)| raw_line("event", &caller.audience().event(json))).collect();
            }
            if caller.ensure_may_read_requests(&run).is_ok() {
                let mut next = 1;
                while let Some((number, record)) = store.request_from(run.key(), next).await? {
                    next = number + 1;
                    yield line("request", &json!({"run_id": run.id, "number": number, "record": record}));
                }
            }
        }
    }
}

/// Every change to the thread's workspace, oldest first. What it shares with an earlier thread is not repeated.
fn workspace(
    store: &Store,
    id: ThreadId,
    exported: &mut HashSet<CommitId>,
) -> impl Stream<Item = Result<Bytes, StoreError>> {
    try_stream! {
        let Some(head) = store.workspace_head(id, None).await? else { return };
        let history = store.workspace_history(head).await?;
        yield line("workspace", &json!({"thread_id": id, "commits": Vec::from_iter(history.iter().map(|(commit, _)| commit))}));
        for (commit, position) in history.into_iter().filter(|(commit, _)| exported.insert(*commit)) {
            for StoredEntry { entry, owner } in store.changes_of_commit(commit).await? {
                let Entry { path, kind, size, chunks, target, .. } = entry;
                let change = json!({"commit": commit, "position": position, "path": path, "type": kind, "size": size, "target": target});
                yield line("workspace_change", &change);
                for digest in chunks {
                    let base64 = BASE64_STANDARD.encode(store.chunks(&[(&owner, &digest)]).await?.concat());
                    yield line("workspace_content", &json!({"commit": commit, "path": path, "base64": base64}));
                }
            }
        }
    }
}

fn files(store: &Store, owner: &Owner) -> impl Stream<Item = Result<Bytes, StoreError>> {
    try_stream! {
        for await file in all(|after| store.files(Some(owner), after, PAGE), |it| it.id) {
            let file = file?;
            yield line("file", &file);
            for await piece in store.file_content(&file) {
                let base64 = BASE64_STANDARD.encode(piece?);
                yield line("file_content", &json!({"file_id": file.id, "base64": base64}));
            }
        }
    }
}

/// The text of a store's files is that of the files themselves, which their owners' lines have.
fn vector_stores(store: &Store, owner: Owner) -> impl Stream<Item = Result<Bytes, StoreError>> {
    try_stream! {
        let owners = [owner];
        for await vector_store in all(|after| store.vector_stores_of(&owners, IdPage::oldest_first(after, PAGE)), |it| it.id) {
            let vector_store = vector_store?;
            yield line("vector_store", &vector_store);
            for await file in all(|after| store.store_files(vector_store.id, None, None, IdPage::oldest_first(after, PAGE)), |it| it.file_id) {
                yield line("vector_store_file", &file?);
            }
        }
    }
}

fn skills(store: &Store, tenant: Option<&str>) -> impl Stream<Item = Result<Bytes, StoreError>> {
    try_stream! {
        let skills_after = |after| store.skills(tenant, IdPage::oldest_first(after, PAGE));
        for await skill in all(skills_after, |it| it.id) {
            let skill = skill?;
            yield line("skill", &skill);
            let versions_after = |after| store.skill_versions(skill.id, IdPage::oldest_first(after, PAGE));
            for await version in all(versions_after, |it| it.id) {
                let version = version?;
                yield line("skill_version", &version);
                for (path, size) in store.skill_paths(version.id).await? {
                    for start in (0..size.max(1) as usize).step_by(SKILL_PIECE_BYTES) {
                        let piece = store.skill_file(version.id, &path, start..start + SKILL_PIECE_BYTES).await?;
                        let base64 = BASE64_STANDARD.encode(piece.unwrap_or_default());
                        yield line("skill_file", &json!({"version_id": version.id, "path": path, "base64": base64}));
                    }
                }
            }
        }
    }
}

/// Every item of a list, where `page_after` reads the page that follows a cursor.
fn all<T, C, F: Future<Output = Result<Listed<T>, StoreError>>>(
    page_after: impl Fn(Option<C>) -> F,
    cursor_of: fn(&T) -> C,
) -> impl Stream<Item = Result<T, StoreError>> {
    try_stream! {
        let mut after = None;
        let mut more = true;
        while more {
            let page = page_after(after).await?;
            after = page.items.last().map(cursor_of);
            more = page.more;
            for item in page.items {
                yield item;
            }
        }
    }
}
