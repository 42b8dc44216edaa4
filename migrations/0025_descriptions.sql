-- What the tables are for. `schema.sql` and psql show these descriptions.
COMMENT ON TABLE runwire.agent_versions IS 'Every definition that an agent of the API has had.';
COMMENT ON TABLE runwire.agents IS
    'The agents that the API has made. A deleted one keeps its versions, so that no number is used twice.';
COMMENT ON COLUMN runwire.agents.first_version IS
    'Earlier versions are those of a deleted agent with the same name, and cannot be started.';
COMMENT ON TABLE runwire.callbacks IS
    'A call to a deferred tool, from just before it is sent. What the tool posts goes to the inbox.';
COMMENT ON COLUMN runwire.callbacks.token_hashes IS 'One for each time that the call was sent.';
COMMENT ON TABLE runwire.chat_prompts IS
    'Each user''s message of a chat: where it is in the thread, and how to know it when it is sent again.';
COMMENT ON TABLE runwire.chats IS 'A front end''s name for a conversation, and the thread that it stands for now.';
COMMENT ON COLUMN runwire.chats.run_id IS
    'The latest run. Each change names the one that it replaces, so of two racing requests one wins.';
COMMENT ON TABLE runwire.compatibility IS 'A binary must know at least this migration.';
COMMENT ON TABLE runwire.credentials IS 'Each owner''s tokens for other services, encrypted.';
COMMENT ON TABLE runwire.cut_off_runs IS
    'Runs that were running when their thread was deleted. Each log is read for an unmetered call before it goes.';
COMMENT ON TABLE runwire.deleted_histories IS
    'The digests of histories whose runs were deleted, so that another person''s run is not taken for one of them.';
COMMENT ON TABLE runwire.deleted_threads IS
    'Tells other nodes to end a thread''s streams, and remembers that its messages and events must go.';
COMMENT ON TABLE runwire.erasures IS 'Owners whose data is being erased.';
COMMENT ON TABLE runwire.file_pieces IS 'The bytes of a file.';
COMMENT ON TABLE runwire.files IS 'A file is stored once. Messages, events and forks hold only its id.';
COMMENT ON COLUMN runwire.files.size IS 'Null until the upload is whole.';
COMMENT ON TABLE runwire.idempotency_keys IS 'What each Idempotency-Key has created.';
COMMENT ON TABLE runwire.inbox IS
    'All that is sent to a run after its start. The answers to a pause stay until the run has resumed, steering messages '
    'until it has ended, and a deferred tool''s posts for as long as the run.';
COMMENT ON COLUMN runwire.inbox.id IS 'Orders a run''s entries of one kind.';
COMMENT ON COLUMN runwire.inbox.is_news IS 'It has yet to wake its run.';
COMMENT ON COLUMN runwire.inbox.owner IS 'Of a steering message, which counts as stored bytes.';
COMMENT ON COLUMN runwire.inbox.metadata IS 'Of a steering message, which becomes a run of its own if it is never read.';
COMMENT ON TABLE runwire.installed_files IS
    'Which text of each file in migrations/functions is installed, and which release installed it.';
COMMENT ON TABLE runwire.live_events IS
    'A row for each run and flush, with one event on each line. It has no foreign key, which would cost a lookup for each '
    'token.';
COMMENT ON TABLE runwire.memories IS 'What agents keep for an owner across threads.';
COMMENT ON COLUMN runwire.memories.person IS 'Empty if it is about nobody in particular.';
COMMENT ON TABLE runwire.messages IS
    'The messages of threads. They have no foreign key, and are removed through deleted_threads.';
COMMENT ON COLUMN runwire.messages.parked_in IS 'The turn that parked it, if that is known.';
COMMENT ON TABLE runwire.model_requests IS 'What it takes to build each model call''s request again.';
COMMENT ON TABLE runwire.nodes IS 'A node''s lease covers every run that it has claimed, so renewing them all writes one row.';
COMMENT ON COLUMN runwire.nodes.offers IS 'What its file has, to be compared with the needs of runs.';
COMMENT ON TABLE runwire.packed_events IS
    'The events of ended runs, merged. In live_events, each row would pin an index page that its run had filled.';
COMMENT ON TABLE runwire.queue IS 'The unfinished runs, with all that changes before they end.';
COMMENT ON COLUMN runwire.queue.needs IS 'What a node must offer to claim it.';
COMMENT ON COLUMN runwire.queue.state IS
    'blocked: behind an earlier run of its thread. ready: any node may claim it. claimed: a node works on it. waiting: for '
    'its inbox, or for wake_at.';
COMMENT ON COLUMN runwire.queue.epoch IS 'Each claim and release raises it, and every append names it.';
COMMENT ON COLUMN runwire.queue.wake_at IS
    'When its pause or its first deferred call expires. Null once a pause has been answered.';
COMMENT ON COLUMN runwire.queue.awaits_subagents IS
    'It has left its node to wait for sub-agents, and keeps its place among its owner''s active_runs.';
COMMENT ON COLUMN runwire.queue.unserved_until IS
    'Set once no live node has been found to offer its needs. The run fails at this time.';
COMMENT ON COLUMN runwire.queue.handed_over IS 'Its last claimant gave it up in good order.';
COMMENT ON COLUMN runwire.queue.steered IS
    'How many steering messages it has accepted. Its summary says how many it has read.';
COMMENT ON COLUMN runwire.queue.takes_steering IS 'False once it will make no further model call.';
COMMENT ON COLUMN runwire.queue.status IS 'As the API shows it.';
COMMENT ON TABLE runwire.quotas IS 'An owner''s own limits. A null limit is the file''s default.';
COMMENT ON TABLE runwire.request_parts IS 'Instructions, tools and whatever else the model requests of a thread share.';
COMMENT ON COLUMN runwire.request_parts.turn IS 'The latest run that has used it, with whose events it expires.';
COMMENT ON TABLE runwire.reservations IS
    'What a model call that is under way may yet use of a shared limit. It counts only while the claim that made it lasts.';
COMMENT ON TABLE runwire.responses IS
    'A response of the OpenAI protocols: the stretch of a run that follows after_seq, up to a pause or the end.';
COMMENT ON TABLE runwire.runs IS
    'Every run. Its row is written when it is created and when it ends. In between, its status is in the queue.';
COMMENT ON COLUMN runwire.runs.agent IS 'Empty for messages that were added without a model call.';
COMMENT ON COLUMN runwire.runs.error_type IS 'Of a run that has failed.';
COMMENT ON COLUMN runwire.runs.schedule_id IS 'A run keeps the id of a schedule that has been deleted.';
COMMENT ON TABLE runwire.schedules IS 'Runs that are to start at set times.';
COMMENT ON COLUMN runwire.schedules.revision IS 'Each change and each firing raises it, and names the one that it has read.';
COMMENT ON COLUMN runwire.schedules.claimed_until IS
    'Until then, other nodes leave a due schedule to the one that has found it.';
COMMENT ON TABLE runwire.storage_changes IS
    'Changes in stored bytes that have yet to be added to storage_totals. Writers only insert, so they never wait for each '
    'other.';
COMMENT ON TABLE runwire.storage_totals IS 'Each owner''s stored bytes, without its storage_changes.';
COMMENT ON TABLE runwire.thread_texts IS 'What threads are searched by. It is apart from their rows, which every run changes.';
COMMENT ON TABLE runwire.threads IS 'Conversations.';
COMMENT ON COLUMN runwire.threads.preview IS
    'The start of the first message. Null if the run that brings that message could not know it.';
COMMENT ON COLUMN runwire.threads.gives_title IS 'Its run writes a title for the parent thread, which has yet to get it.';
COMMENT ON COLUMN runwire.threads.copied_from IS
    'The owner whose messages an admin''s replay has copied into it. It is erased with that owner.';
COMMENT ON COLUMN runwire.threads.inherited_agent IS 'Of a fork: the last agent of its original.';
COMMENT ON TABLE runwire.tickets IS 'The hashes of the tickets that open a thread''s streams.';
COMMENT ON TABLE runwire.unpacked_logs IS 'The ended runs that still have rows in live_events.';
COMMENT ON TABLE runwire.usage IS
    'The ledger: the sums of the usage events. It holds no text of a user or a model, and outlasts their threads.';
COMMENT ON COLUMN runwire.usage.shard IS 'Spreads a busy sum over several rows, so that nodes seldom wait for each other.';
COMMENT ON TABLE runwire.webhook_deliveries IS 'A pause or an end that a webhook has not taken yet.';
COMMENT ON COLUMN runwire.webhook_deliveries.paused_state IS 'The run''s summary at a pause, which it may have left by now.';
COMMENT ON COLUMN runwire.webhook_deliveries.report IS
    'All that is left of a run that has been deleted. It holds none of its text.';
