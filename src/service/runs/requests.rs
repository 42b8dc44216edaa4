//! What a run's model was sent.

use std::collections::HashMap;

use crate::{
    agent::PastRequest,
    domain::{File, Role, Run},
    service::{Caller, Error, Result, Service, rights::Right},
    store::{LogState, StoreError},
};

/// A file is held as it is, and in base64 in the history and in the body.
const COPIES_OF_FILE: usize = 4;

impl Service {
    /// The body of the call that the run's `llm_request` of this number announced, as JSON.
    pub async fn model_request(&self, caller: &Caller, run: &Run, number: i32) -> Result<Vec<u8>> {
        caller.ensure_may_read_requests(run)?;
        let _memory = self.hold_input_of(run)?;
        let _turn = self.list_turn(caller).await;
        let Some((_, record)) = self.store.request_from(run.key(), number).await?.filter(|it| it.0 == number)
        else {
            return Err(match self.store.log_head(run.key()).await?.state {
                LogState::Expired => {
                    Error::EventsExpired("the run's requests are past event_retention_days".into())
                }
                _ => Error::NoRequest(number),
            });
        };
        let request = PastRequest::parse(record).map_err(StoreError::from)?;

        let held = self.runtime.memory.nothing();
        let messages = self.store.messages_in(run.thread_id, request.blocks(), Some(&held)).await?;
        if messages.iter().any(|(_, body)| body.by_operator && body.role == Role::System) {
            caller.ensure(
                Right::UseOperatorSettings,
                "what a model was sent, which holds the operator's system messages",
            )?;
        }
        let calls: Vec<String> =
            messages.iter().flat_map(|(_, body)| body.tool_calls()).map(|call| call.id.clone()).collect();
        let results = self.store.results_of(run.thread_id, &calls).await?;
        let owner = match run.is_experiment {
            true => self.store.run_spec(run.id).await?.kind.data_owner(&run.owner).clone(),
            false => run.owner.clone(),
        };
        let mut files = HashMap::new();
        for File { id, size, .. } in self.store.files_by_id(&Vec::from_iter(request.files(&messages))).await?
        {
            held.add_for_reading(COPIES_OF_FILE * size as usize)?;
            files.extend(self.store.whole_file(&owner, id).await?.map(|bytes| (id, bytes)));
        }
        Ok(request.body(messages, results, &files, &self.runtime.knowledge.reader, &run.owner).await)
    }
}
