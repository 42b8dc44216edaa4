// Generated from openapi.yaml by sdk/generate.sh. Do not edit.

export interface paths {
  "/v1/threads": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List threads
     * @description Most recently active first. `metadata.KEY=VALUE` filters, any number of times.
     */
    get: operations["list_threads"];
    /** Create a thread */
    post: operations["create_thread"];
  };
  "/v1/threads/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a thread */
    get: operations["get_thread"];
    /**
     * Delete a thread
     * @description Cancels its runs, ends its streams, and removes all its data, its sub-agents' threads included.
     */
    delete: operations["delete_thread"];
    /** Change a thread */
    patch: operations["update_thread"];
  };
  "/v1/threads/{id}/fork": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Fork a thread
     * @description The copy has the messages, with their reasoning state, but no runs or events. It outlives the original.
     */
    post: operations["fork_thread"];
  };
  "/v1/threads/{id}/messages": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List a thread's messages
     * @description Oldest first, or newest first with `order=desc`.
     */
    get: operations["list_messages"];
    /**
     * Add a message
     * @description This is a turn without a model call, so streams see it. During a run it is a 409.
     */
    post: operations["add_message"];
  };
  "/v1/runs": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List runs
     * @description Newest first, sub-agents' runs included. `metadata.KEY=VALUE` filters, any number of times.
     */
    get: operations["list_runs"];
    /** Start a run on a new thread */
    post: operations["create_run"];
  };
  "/v1/threads/{id}/runs": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List a thread's runs
     * @description Newest first. `metadata.KEY=VALUE` filters, any number of times.
     */
    get: operations["list_thread_runs"];
    /** Start a run on a thread */
    post: operations["create_thread_run"];
  };
  "/v1/runs/{id}/retry": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Retry a run
     * @description Starts a failed or cancelled run again with all its settings, under the caller's rights. The new run goes on from
     *     the messages that the old one has left: on the same thread, or on a fork if other runs have followed.
     */
    post: operations["retry_run"];
  };
  "/v1/runs/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a run */
    get: operations["get_run"];
    /**
     * Change a run
     * @description In any state, for a rating or a label that lists can then filter by.
     */
    patch: operations["update_run"];
  };
  "/v1/runs/{id}/cancel": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Cancel a run
     * @description From any node, in any state, any number of times. Waits for the run's end, for at most one lease.
     */
    post: operations["cancel_run"];
  };
  "/v1/runs/{id}/settings": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get a run's settings
     * @description The context and the overrides that its request had. End users get 403.
     */
    get: operations["get_run_settings"];
  };
  "/v1/runs/{id}/requests/{n}": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get what a model was sent
     * @description The body of one model call, in its provider's protocol and without credentials. End users get 403.
     */
    get: operations["get_model_request"];
  };
  "/v1/runs/{id}/replay": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Replay a run
     * @description Runs the same turn again on a fork of the thread as it was before that turn, and answers as starting a run does.
     */
    post: operations["replay_run"];
  };
  "/v1/trials": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Start a trial
     * @description A run on a thread of its own that calls no HTTP or MCP tool or sub-agent, never pauses, fires no webhook and writes no
     *     note. It is the caller's, and is metered. End users get 403.
     */
    post: operations["create_trial"];
  };
  "/v1/runs/{id}/actions": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Answer a paused run
     * @description One request answers all of a pause's actions. The first answer wins, and a later one is a 409.
     *     A running run takes the answers for its sub-agents: all of one's actions, or of several.
     *     Waits for the run to go on, for at most one lease.
     */
    post: operations["answer_actions"];
  };
  "/v1/runs/{id}/callback": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Report on a deferred call
     * @description A deferred tool gets this URL, with its token, in the header `Runwire-Callback`. The first result or error wins,
     *     and sending it again is harmless. Anything else after the call's end is a 409: `call_finished`, `call_timed_out`
     *     or `call_cancelled`.
     */
    post: operations["post_callback"];
  };
  "/v1/runs/{id}/events": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Follow a run
     * @description Each frame's `data` is an `Event`, and its `id` the event's `seq`. The stream stays open through a
     *     pause, and closes after `execution_complete`.
     */
    get: operations["stream_run"];
  };
  "/v1/threads/{id}/events": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Follow a thread
     * @description All its runs' events in turn order, with ids `TURN:SEQ`; `N:0` is the start of turn N. The stream
     *     stays open for later runs, until the token, key or ticket that opened it ends.
     */
    get: operations["stream_thread"];
  };
  "/v1/threads/{id}/tickets": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Create a ticket
     * @description `?ticket=` reads this thread's and its runs' event streams and nothing else, on any node, any number
     *     of times. It lasts for 12 hours, but ends with the key that made it, or with the token: at that token's
     *     expiry, or after 10 minutes if that is later.
     */
    post: operations["create_ticket"];
  };
  "/v1/chats": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List chats
     * @description The caller's own, most recently active first. A chat is listed once, however many versions it has.
     */
    get: operations["list_chats"];
  };
  "/v1/chats/{chat_id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a chat */
    get: operations["get_chat"];
    /**
     * Delete a chat
     * @description Deletes its thread and all its earlier versions, which cancels their runs.
     */
    delete: operations["delete_chat"];
    /** Rename a chat */
    patch: operations["update_chat"];
  };
  "/v1/threads/{id}/workspace": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List a thread's workspace
     * @description By path.
     */
    get: operations["list_workspace"];
  };
  "/v1/threads/{id}/workspace/{path}": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Download a workspace's file
     * @description As an attachment that a browser does not run. The path may have slashes.
     */
    get: operations["get_workspace_file"];
    /**
     * Write a workspace's file
     * @description The body is the file's bytes, whatever its Content-Type. It is a 409 while a run is working on the thread.
     */
    put: operations["put_workspace_file"];
    /**
     * Delete a workspace's file
     * @description The workspace at earlier messages keeps it.
     */
    delete: operations["delete_workspace_file"];
  };
  "/v1/file-link": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Download a file that a tool was given
     * @description A tool gets this URL for an argument whose `format` is `file`. It needs no key, and lasts for 15 minutes.
     */
    get: operations["get_linked_file"];
  };
  "/v1/schedules": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List schedules
     * @description Newest first. `metadata.KEY=VALUE` filters, any number of times.
     */
    get: operations["list_schedules"];
    /**
     * Create a schedule
     * @description Its runs have the caller's owner, context and rights.
     */
    post: operations["create_schedule"];
  };
  "/v1/schedules/preview": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Preview a schedule's times
     * @description When a schedule with this `cron` would fire. Nothing is stored.
     */
    post: operations["preview_schedule"];
  };
  "/v1/schedules/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a schedule */
    get: operations["get_schedule"];
    /**
     * Delete a schedule
     * @description Its runs stay, and one that is under way goes on.
     */
    delete: operations["delete_schedule"];
    /** Change, pause or resume a schedule */
    patch: operations["update_schedule"];
  };
  "/v1/files": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List files
     * @description Newest first.
     */
    get: operations["list_files"];
    /**
     * Upload a file
     * @description A message can then hold `{"type": "file", "file_id": ID}`. The bytes are stored once, however often they are used.
     */
    post: operations["upload_file"];
  };
  "/v1/files/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a file */
    get: operations["get_file"];
    /**
     * Delete a file
     * @description Messages keep its id and name, and a model is told that it is gone.
     */
    delete: operations["delete_file"];
  };
  "/v1/files/{id}/content": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Download a file
     * @description As an attachment that a browser does not run. All text is served as `text/plain`.
     */
    get: operations["download_file"];
  };
  "/v1/attachment-link": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Download an attachment that a hook was told of
     * @description An `input` hook gets this URL for each attachment. It needs no key, and lasts for 5 minutes.
     */
    get: operations["get_linked_attachment"];
  };
  "/v1/memories": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List or search notes
     * @description The caller's own, newest first. An admin sees another owner's with `Runwire-Owner`.
     */
    get: operations["list_memories"];
    /**
     * Add a note
     * @description Agents with `memory` see it from the caller's next run on.
     */
    post: operations["create_memory"];
  };
  "/v1/memories/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a note */
    get: operations["get_memory"];
    /**
     * Delete a note
     * @description A thread in which a tool call wrote or found it keeps that call.
     */
    delete: operations["delete_memory"];
    /**
     * Correct a note
     * @description It keeps its id, and its place among the others.
     */
    patch: operations["update_memory"];
  };
  "/v1/agents": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List the agents
     * @description The first page has all those of the server's file. `limit` counts the others, which follow by name.
     */
    get: operations["list_agents"];
  };
  "/v1/agents/{name}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get an agent */
    get: operations["get_agent"];
    /**
     * Make or replace an agent
     * @description For admins. New runs on every node get it at once, unless it is a draft. An unchanged body makes no new version,
     *     and an agent of the server's file is a 409.
     */
    put: operations["put_agent"];
    /**
     * Delete an agent
     * @description For admins. Its unfinished runs go on.
     */
    delete: operations["delete_agent"];
  };
  "/v1/agents/{name}/publish": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Publish a version
     * @description For admins. It makes a draft live, or rolls back to an earlier version. New runs on every node get it at once.
     */
    post: operations["publish_agent"];
  };
  "/v1/agents/{name}/versions": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List an agent's versions
     * @description For admins. Newest first.
     */
    get: operations["list_agent_versions"];
  };
  "/v1/skills": {
    parameters: { query?: never; header?: never; path?: never };
    /** List the stored skills */
    get: operations["list_skills"];
    /**
     * Store a skill
     * @description For admins, as are all routes of skills. It belongs to the caller's tenant, or else to the operator. Its `SKILL.md`
     *     gives its name, and a name that is taken is a 409.
     */
    post: operations["create_skill"];
  };
  "/v1/skills/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a skill */
    get: operations["get_skill"];
    /**
     * Choose a skill's default version
     * @description New runs on every node get it at once.
     */
    post: operations["update_skill"];
    /**
     * Delete a skill
     * @description Unfinished runs keep it. Later runs of an agent that names it go without, and warn.
     */
    delete: operations["delete_skill"];
  };
  "/v1/skills/{id}/content": {
    parameters: { query?: never; header?: never; path?: never };
    /** Download a skill's default version */
    get: operations["download_skill"];
  };
  "/v1/skills/{id}/versions": {
    parameters: { query?: never; header?: never; path?: never };
    /** List a skill's versions */
    get: operations["list_skill_versions"];
    /**
     * Add a version to a skill
     * @description It must keep the skill's name. Runs get it once it is the default.
     */
    post: operations["create_skill_version"];
  };
  "/v1/skills/{id}/versions/{version}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a version of a skill */
    get: operations["get_skill_version"];
    /**
     * Delete a version of a skill
     * @description The default version is a 409, unless it is the only one. The skill then goes with it.
     */
    delete: operations["delete_skill_version"];
  };
  "/v1/skills/{id}/versions/{version}/content": {
    parameters: { query?: never; header?: never; path?: never };
    /** Download a version of a skill */
    get: operations["download_skill_version"];
  };
  "/v1/vector_stores": {
    parameters: { query?: never; header?: never; path?: never };
    /** List vector stores */
    get: operations["list_vector_stores"];
    /**
     * Make a vector store
     * @description It is the caller's, or the tenant's if the caller is an admin of one.
     */
    post: operations["create_vector_store"];
  };
  "/v1/vector_stores/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a vector store */
    get: operations["get_vector_store"];
    /** Change a vector store */
    post: operations["update_vector_store"];
    /**
     * Delete a vector store
     * @description Its files stay in `/v1/files`.
     */
    delete: operations["delete_vector_store"];
  };
  "/v1/vector_stores/{id}/search": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Search a vector store
     * @description By words, and also by meaning if the server has an `embedding_model`.
     */
    post: operations["search_vector_store"];
  };
  "/v1/vector_stores/{id}/files": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List a vector store's files
     * @description In the order of their upload.
     */
    get: operations["list_vector_store_files"];
    /**
     * Add a file to a vector store
     * @description It is indexed in the background, and can be searched once its `status` is `completed`. Adding it again retries one
     *     that has failed.
     */
    post: operations["add_vector_store_file"];
  };
  "/v1/vector_stores/{id}/files/{file_id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a file of a vector store */
    get: operations["get_vector_store_file"];
    /** Replace a file's attributes */
    post: operations["update_vector_store_file"];
    /**
     * Remove a file from a vector store
     * @description It leaves every search at once, and stays in `/v1/files`.
     */
    delete: operations["remove_vector_store_file"];
  };
  "/v1/vector_stores/{id}/files/{file_id}/content": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get the text that was read from a file */
    get: operations["get_vector_store_file_content"];
  };
  "/v1/vector_stores/{id}/file_batches": {
    parameters: { query?: never; header?: never; path?: never };
    /** Add many files to a vector store */
    post: operations["add_file_batch"];
  };
  "/v1/vector_stores/{id}/file_batches/{batch_id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a batch of files */
    get: operations["get_file_batch"];
  };
  "/v1/vector_stores/{id}/file_batches/{batch_id}/cancel": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Cancel a batch of files
     * @description Those that are already completed stay.
     */
    post: operations["cancel_file_batch"];
  };
  "/v1/vector_stores/{id}/file_batches/{batch_id}/files": {
    parameters: { query?: never; header?: never; path?: never };
    /** List a batch's files */
    get: operations["list_files_of_batch"];
  };
  "/v1/me": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get the caller
     * @description Whose key or token this is, and what it may do.
     */
    get: operations["get_me"];
  };
  "/v1/credentials": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List credentials
     * @description Those that the caller has stored, by name. An admin sees another owner's with `Runwire-Owner`.
     */
    get: operations["list_credentials"];
  };
  "/v1/credentials/{name}": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Store a credential
     * @description Tools with this `credential` are then called with its token in the caller's runs. It replaces what the
     *     caller had stored under this name, is kept encrypted, and cannot be read back.
     */
    put: operations["put_credential"];
    /**
     * Delete a credential
     * @description No later call uses it. The service that issued the tokens is not told.
     */
    delete: operations["delete_credential"];
  };
  "/v1/credentials/{name}/authorize": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Follow a run's sign-in link
     * @description This is the `url` of an `authorization` action. It works for as long as the run waits.
     */
    get: operations["follow_sign_in_link"];
    /**
     * Begin a sign-in
     * @description For a page on which users connect their accounts ahead of time. A run that needs one has a link of its own.
     */
    post: operations["begin_sign_in"];
  };
  "/v1/credentials/{name}/confirm": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Confirm a sign-in
     * @description Send this as the user who is signed in to the browser that has the confirmation. The tokens are stored if that user
     *     is the one whom the sign-in was begun for, and the runs that wait for them go on. Otherwise they are discarded.
     */
    post: operations["confirm_sign_in"];
  };
  "/v1/usage": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get usage
     * @description The sum of the `usage` events, deleted threads' included: the caller's own, a tenant's for its admins, or
     *     everyone's for the operator.
     */
    get: operations["get_usage"];
  };
  "/v1/owners/{owner}/quota": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get an owner's quota
     * @description For admins, and the owner itself.
     */
    get: operations["get_quota"];
    /**
     * Set an owner's quota
     * @description For admins. It replaces the owner's earlier one, so `{}` goes back to the file's default.
     */
    put: operations["put_quota"];
  };
  "/v1/owners/{owner}/export": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Export an owner's data
     * @description For admins, and the owner itself. Each line is `{"type": …, "data": …}`, and the last is of the type `end`.
     */
    get: operations["export_owner"];
  };
  "/v1/owners/{owner}": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Erase an owner's data
     * @description For admins. Ends the owner's runs, and removes all that it has but its usage totals.
     */
    delete: operations["erase_owner"];
  };
  "/v1/keys": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List keys
     * @description For admins. Newest first, expired ones included. The keys of the server's file are not listed.
     */
    get: operations["list_keys"];
    /**
     * Create a key
     * @description For admins. The key belongs to its maker's tenant, and only its hash is stored.
     */
    post: operations["create_key"];
  };
  "/v1/keys/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Delete a key
     * @description For admins. It holds on every node within a second. The key's tickets and event streams end, and its schedules are paused.
     */
    delete: operations["delete_key"];
  };
  "/v1/owners/{owner}/block": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get an owner's block
     * @description For admins.
     */
    get: operations["get_block"];
    /**
     * Block an owner
     * @description For admins. Within a second, every node refuses the owner's tokens, keys and tickets, and `Runwire-Owner` with its
     *     name, and ends its event streams. Its data stays.
     */
    put: operations["block_owner"];
    /**
     * Lift an owner's block
     * @description For admins.
     */
    delete: operations["unblock_owner"];
  };
  "/v1/tenants": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List tenants
     * @description For the operator. By name.
     */
    get: operations["list_tenants"];
  };
  "/v1/tenants/{tenant}": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get a tenant
     * @description For the operator, and the tenant's admins.
     */
    get: operations["get_tenant"];
    /**
     * Create or change a tenant
     * @description For the operator. The body replaces the tenant's grants, and holds on every node within a second.
     */
    put: operations["put_tenant"];
    /**
     * Erase a tenant
     * @description For the operator. Locks its callers out, ends its runs, and removes all that it has but its usage totals.
     */
    delete: operations["erase_tenant"];
  };
  "/v1/tenants/{tenant}/quota": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get a tenant's quota
     * @description For the operator, and the tenant's admins.
     */
    get: operations["get_tenant_quota"];
    /**
     * Set a tenant's quota
     * @description For the operator. It holds for all of the tenant's owners together, and `{}` removes it.
     */
    put: operations["put_tenant_quota"];
  };
  "/v1/tenants/{tenant}/credentials": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List a tenant's credentials
     * @description For the operator, and the tenant's admins.
     */
    get: operations["list_tenant_credentials"];
  };
  "/v1/tenants/{tenant}/credentials/{name}": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Store a tenant's credential
     * @description For the operator, and the tenant's admins. A provider with this `credential` is then called with this key in the
     *     tenant's runs. It is kept encrypted, and cannot be read back.
     */
    put: operations["put_tenant_credential"];
    /**
     * Delete a tenant's credential
     * @description For the operator, and the tenant's admins.
     */
    delete: operations["delete_tenant_credential"];
  };
  "/v1/tenants/{tenant}/export": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Export a tenant's data
     * @description For the operator, and the tenant's admins. It has the lines of each owner's export, after a line of the type
     *     `owner`. The last line is of the type `end`.
     */
    get: operations["export_tenant"];
  };
  "/healthz": {
    parameters: { query?: never; header?: never; path?: never };
    /** Is the server alive? */
    get: operations["liveness"];
  };
  "/readyz": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Is the server ready?
     * @description 503 while it drains, while its last heartbeat has not reached the database, or while its log cannot write.
     */
    get: operations["readiness"];
  };
  "/metrics": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get the metrics
     * @description Once authentication is on, this needs an admin key.
     */
    get: operations["get_metrics"];
  };
  "/openapi.yaml": {
    parameters: { query?: never; header?: never; path?: never };
    /** This document, as YAML */
    get: operations["spec_as_yaml"];
  };
  "/openapi.json": {
    parameters: { query?: never; header?: never; path?: never };
    /** This document, as JSON */
    get: operations["spec_as_json"];
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    /** @description The answer to one pending action: `result` or `error` for a client tool, and `approved` for any other. */
    Action: {
      tool_call_id: string;
      approved?: boolean | null;
      /** @description With an approval: run the tool with these instead. */
      arguments?: { [key: string]: unknown } | null;
      /** @description With a denial: what the model is told. */
      reason?: string | null;
      /** @description With an elicitation that is approved: the values of its form. */
      content?: { [key: string]: unknown } | null;
      expires_at?: components["schemas"]["Timestamp"] | null;
      /** @description Any JSON. The model sees a string as it is, and anything else serialized. */
      result?: unknown;
      error?: string | null;
      /** @description With authentication on, the server puts here the name of the key, or the owner that has answered. */
      answered_by?: string | null;
    };
    /** @enum {string} */
    ActionType: "approval" | "client_tool" | "authorization" | "elicitation";
    /** @description Either `file_ids` or `files`. */
    AddFileBatch: {
      file_ids?: components["schemas"]["FileId"][] | null;
      files?: components["schemas"]["AddVectorStoreFile"][] | null;
      /** @description For each file that has none of its own, as is `chunking_strategy`. */
      attributes?: { [key: string]: unknown } | null;
      chunking_strategy?: components["schemas"]["ChunkingStrategy"] | null;
    };
    AddMessage: {
      /** @description `user`, `assistant` or `system`. */
      role: components["schemas"]["Role"];
      content: components["schemas"]["Input"];
    };
    AddVectorStoreFile: {
      /** @description From `POST /v1/files`. */
      file_id: components["schemas"]["FileId"];
      /** @description Up to 16 strings, numbers or booleans, for a search's `filters`. */
      attributes?: { [key: string]: unknown } | null;
      chunking_strategy?: components["schemas"]["ChunkingStrategy"] | null;
    };
    AgUiContext: { description: string; value: string };
    AgUiHistory: {
      data: { [key: string]: unknown }[];
      /** @description Always null: a chat comes whole. */
      next_cursor: string | null;
      active_run_id: components["schemas"]["RunId"] | null;
      /** @description The approvals that it asks for, as in `RUN_FINISHED`. */
      interrupts: { [key: string]: unknown }[];
    };
    /** @description AG-UI's `RunAgentInput`. Other fields, `state` among them, are ignored. */
    AgUiRequest: {
      /** @description The chat's id. */
      threadId: string;
      runId: string;
      /** @description The whole history. */
      messages: { [key: string]: unknown }[];
      /** @description Tools that the client runs. */
      tools?: components["schemas"]["AgUiTool"][] | null;
      /** @description Goes with the user's new message. */
      context?: components["schemas"]["AgUiContext"][] | null;
      resume?: components["schemas"]["AgUiResumeEntry"][] | null;
      /** @description If it is an object, it becomes the run's. */
      metadata?: { [key: string]: unknown } | null;
      /** @description Of these, `metadata` is read as above, and `toolChoice` if it names one of `tools`. */
      forwardedProps?: { [key: string]: unknown } | null;
    };
    AgUiResumeEntry: {
      interruptId: string;
      /** @enum {string} */
      status: "resolved" | "cancelled";
      /** @description With `resolved`: `approved`, and optionally a `reason` or edited `arguments`. */
      payload?: { [key: string]: unknown } | null;
    };
    AgUiTool: { name: string; description?: string | null; parameters?: { [key: string]: unknown } | null };
    /**
     * @example {
     *       "name": "default",
     *       "description": null,
     *       "model": "openai/gpt-5",
     *       "max_iterations": 10,
     *       "tools": [],
     *       "builtin_tools": [],
     *       "subagents": [],
     *       "memory": false
     *     }
     */
    Agent: {
      name: string;
      description?: string | null;
      /** @description `remote` for an agent with a `url`. */
      model: string;
      /** Format: int32 */
      max_iterations: number;
      /** @description An MCP server that is down has none here. */
      tools: components["schemas"]["AgentTool"][];
      builtin_tools: components["schemas"]["BuiltinTool"][];
      subagents: string[];
      /** @description Left out if it has none. */
      skills?: string[];
      /** @description Its vector stores. Left out if it has none. */
      knowledge?: string[];
      /** @description It has its owners' notes, and beside `tools` the three that work on them. */
      memory: boolean;
      /**
       * Format: int32
       * @description Null for an agent of the server's file.
       */
      version?: number | null;
      /** @description This version has never been live. Left out unless it is true. */
      draft?: boolean;
      definition?: components["schemas"]["AgentDefinition"] | null;
    };
    /** @description The keys of `[agents.NAME]`. It can name only providers and tools of the server's file. */
    AgentDefinition: {
      /** @description `PROVIDER/NAME`. By default, that of the agent `default`. */
      model?: string | null;
      fallback_models?: string[] | null;
      /** @description Names a thread that has no title. */
      title_model?: string | null;
      description?: string | null;
      instructions?: string | null;
      /** @description In place of `instructions`: a minijinja template that sees `context` and `today`. */
      instructions_template?: string | null;
      /** @description Names from the file's `[tools]` and `[mcp]`, and single tools of an MCP server as `SERVER__TOOL`. */
      tools?: string[] | null;
      /**
       * @description Gives the model `find_tools` in place of its tools' definitions. By default, it does so if they exceed the
       *     provider's cap or a fifth of the window.
       */
      tool_search?: boolean | null;
      /** @description The tools, MCP servers and sub-agents that the model need not search for. */
      always_load?: string[] | null;
      builtin_tools?: components["schemas"]["BuiltinTool"][] | null;
      subagents?: string[] | null;
      /** @description The names of skills from the file's `[skills]` or from `/v1/skills`. It reads them with `load_skill`. */
      skills?: string[] | null;
      /** @description Vector stores, by id or by name. It searches them with `search_knowledge`. */
      knowledge?: string[] | null;
      /** @description Names from the file's `[hooks]`, in the order in which they are asked. */
      hooks?: string[] | null;
      /** @description Gives it the notes of each run's owner, and the tools `remember`, `forget` and `search_memory`. */
      memory?: boolean | null;
      /** @description Gives each of its threads a tree of files, and the agent tools that work on them. */
      workspace?: boolean | null;
      /** @description Gives it the workspace, and the tool `bash`. */
      sandbox?: boolean | null;
      /** Format: int32 */
      max_iterations?: number | null;
      /** Format: double */
      temperature?: number | null;
      /** Format: int32 */
      max_tokens?: number | null;
      reasoning?: components["schemas"]["Effort"] | null;
      tool_choice?: components["schemas"]["ToolChoice"] | null;
      /** @description With `false`, the model makes one call at a time. */
      parallel_tool_calls?: boolean | null;
      stop?: components["schemas"]["StopSequences"] | null;
      /** Format: double */
      top_p?: number | null;
      /** Format: int64 */
      seed?: number | null;
      /** Format: double */
      presence_penalty?: number | null;
      /** Format: double */
      frequency_penalty?: number | null;
      provider_options?: { [key: string]: unknown } | null;
      /** @description A JSON Schema for its answers, unless a run has its own. */
      response_schema?: { [key: string]: unknown } | null;
      /** Format: int64 */
      max_total_tokens?: number | null;
      /** Format: double */
      max_cost_usd?: number | null;
      /** Format: double */
      action_timeout_secs?: number | null;
      pruner?: components["schemas"]["PrunerDefinition"] | null;
    };
    AgentTool: {
      name: string;
      description: string;
      parameters: { [key: string]: unknown };
      /** @description A person must agree to each call. */
      approval: boolean;
      idempotent: boolean;
      /** @description The caller runs it. */
      client: boolean;
    };
    /** @description One version of an agent that the API has made. */
    AgentVersion: {
      name: string;
      /**
       * Format: int32
       * @description From 1.
       */
      version: number;
      definition: components["schemas"]["AgentDefinition"];
      /** @description It has never been live, and only admins can start it. Left out unless it is true. */
      draft?: boolean;
      created_at: components["schemas"]["Timestamp"];
    };
    AiSdkHistory: {
      data: components["schemas"]["AiSdkMessage"][];
      /** @description Always null: a chat comes whole. */
      next_cursor: string | null;
      active_run_id: components["schemas"]["RunId"] | null;
    };
    AiSdkMessage: {
      id: string;
      /** @enum {string} */
      role: "system" | "user" | "assistant";
      parts: { [key: string]: unknown }[];
    };
    /** @description What `DefaultChatTransport` sends. Other fields are ignored. */
    AiSdkRequest: {
      /** @description The chat's id. */
      id: string;
      /** @description The whole history. */
      messages?: components["schemas"]["AiSdkMessage"][] | null;
      message?: components["schemas"]["AiSdkMessage"] | null;
      /** @description If it is an object, it becomes the run's. */
      metadata?: { [key: string]: unknown } | null;
      /** @enum {string} */
      trigger?: "submit-message" | "regenerate-message";
      messageId?: string | null;
      /** @description Tools that the client runs, beside those of the agent with `client = true`. */
      client_tools?: components["schemas"]["ToolSpec"][] | null;
    };
    AnswerActions: {
      /** @description One for each of the run's `pending_actions`. */
      actions: components["schemas"]["Action"][];
    };
    /**
     * @description Who may answer an approval.
     * @enum {string}
     */
    Approver: "owner" | "backend" | "tenant_admin";
    /** @description An image or a file: exactly one of `data`, `url` and `file_id`. */
    Attachment: {
      /** @description Required with `data`. */
      media_type?: string | null;
      /** @description Base64. */
      data?: string | null;
      /** @description Passed to the provider, never fetched by this server. */
      url?: string | null;
      filename?: string | null;
      file_id?: components["schemas"]["FileId"] | null;
    };
    /**
     * Format: uuid
     * @description The id of files that were added to a vector store together, a UUIDv7.
     */
    BatchId: string;
    Block: { blocked: boolean };
    /**
     * @description A message's position in its thread, from 1, written `m1`, `m2`…
     * @example m1
     */
    BlockId: string;
    /** @enum {string} */
    BuiltinTool: "web_search" | "code_execution";
    CallbackReceipt: { status: components["schemas"]["CallbackStatus"] };
    /**
     * @description `repeated` is a result or error that the call has already. `dropped` is a report that came too soon after the last.
     * @enum {string}
     */
    CallbackStatus: "accepted" | "repeated" | "dropped";
    /**
     * @description A front end's conversation. Each edit puts it on a new thread.
     * @example {
     *       "id": "example",
     *       "agent": "default",
     *       "thread_id": "019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47",
     *       "title": "Trip",
     *       "preview": "Hello",
     *       "updated_at": "2026-05-01T09:30:00.000Z"
     *     }
     */
    Chat: {
      /** @description The front end's own: the AI SDK's `id`, or AG-UI's `threadId`. */
      id: string;
      /** @description The agent of its latest run. */
      agent: string;
      /** @description Its current version. */
      thread_id: components["schemas"]["ThreadId"];
      title?: string | null;
      /** @description The first 200 characters of its first message's text. */
      preview?: string | null;
      updated_at: components["schemas"]["Timestamp"];
    };
    /** @description The size of a file's passages. A token counts as four bytes. */
    Chunking: {
      /** Format: int32 */
      max_chunk_size_tokens: number;
      /**
       * Format: int32
       * @description At most half of the size.
       */
      chunk_overlap_tokens: number;
    };
    /** @description `auto` is 400 tokens, with an overlap of 50. */
    ChunkingStrategy:
      | {
          /** @enum {string} */
          type: "auto";
        }
      | {
          static: components["schemas"]["Chunking"];
          /** @enum {string} */
          type: "static";
        };
    Citation: {
      url?: string | null;
      title?: string | null;
      /** @description The passage that is cited. A provider's own tool may give none. */
      text?: string | null;
      file_id?: components["schemas"]["FileId"] | null;
      /**
       * Format: int32
       * @description Counts from 1.
       */
      page?: number | null;
      /** @description What stands for the source in the tool's result and in the answer, such as `[m5.2]`. */
      marker?: string | null;
      /** @description Where the message's `content` first has that marker, in Unicode characters. */
      start_index?: number | null;
      end_index?: number | null;
    };
    ConfirmSignIn: {
      /** @description From the address of the page that the user's browser was sent to. */
      confirmation: string;
    };
    CreateKey: {
      /** @description Owns what the key creates. Several keys can have one owner. */
      owner: string;
      /** @description An admin of the key's tenant or, outside a tenant, of the server. */
      admin?: boolean | null;
      /** @description The agents that it may see and start, in whose names `*` stands for any text. */
      agents?: string[] | null;
      expires_at?: components["schemas"]["Timestamp"] | null;
    };
    CreateMemory: {
      text: string;
      /** @description Only runs for this person see it: those whose request had it as OpenAI's `safety_identifier` or `user`. */
      user?: string | null;
    };
    CreateRun: {
      input?: components["schemas"]["Input"] | null;
      /** @description By default the agent of the thread's last run, or else `default`. */
      agent?: string | null;
      /**
       * Format: int32
       * @description Of an agent that the API has made. By default, its live one. Only an admin may name a draft.
       */
      agent_version?: number | null;
      /** @description Answer at once, with 202 and the run. It has no effect with `"stream": true`. */
      background?: boolean | null;
      /**
       * @description Answer with the run's events. That is the default, unless `background` is true. With `false` and no
       *     `background`, the answer is the run, once it has ended or paused.
       */
      stream?: boolean | null;
      on_busy?: components["schemas"]["OnBusy"] | null;
      /** @description `PROVIDER/NAME`, in place of the agent's. */
      model?: string | null;
      instructions?: string | null;
      /** @description Follows the agent's instructions. */
      additional_instructions?: string | null;
      /** @description Of the agent's tools, MCP servers or their tools, built-in tools and sub-agents, only these. */
      tools?: string[] | null;
      /** @description For the agent's template and its tools, at most 4 KiB. Only the holder of a key may send it. */
      context?: { [key: string]: unknown } | null;
      /** Format: double */
      temperature?: number | null;
      /** Format: int32 */
      max_tokens?: number | null;
      /** Format: int32 */
      max_iterations?: number | null;
      reasoning?: components["schemas"]["Effort"] | null;
      tool_choice?: components["schemas"]["ToolChoice"] | null;
      /** @description With `false`, the model makes one call at a time. */
      parallel_tool_calls?: boolean | null;
      stop?: components["schemas"]["StopSequences"] | null;
      /** Format: double */
      top_p?: number | null;
      /** Format: int64 */
      seed?: number | null;
      /** Format: double */
      presence_penalty?: number | null;
      /** Format: double */
      frequency_penalty?: number | null;
      /** @description Tools that the caller runs. A call pauses the run until its result is posted. */
      client_tools?: components["schemas"]["ToolSpec"][] | null;
      /** @description A JSON Schema. The validated answer is the run's `output_json`. */
      response_schema?: { [key: string]: unknown } | null;
      /** @description At most 16 KiB. */
      metadata?: { [key: string]: unknown } | null;
    };
    /** @description Give either `cron` or `at`. */
    CreateSchedule: {
      /**
       * @description Five fields: minute, hour, day of month, month and day of week.
       * @example 0 9 * * MON-FRI
       */
      cron?: string | null;
      /**
       * @description The IANA time zone of `cron`. By default, `UTC`.
       * @example Europe/Oslo
       */
      timezone?: string | null;
      at?: components["schemas"]["Timestamp"] | null;
      /** @description At most 256 KiB. Its `stream` and `background` have no effect. */
      run: components["schemas"]["CreateRun"];
      thread_id?: components["schemas"]["ThreadId"] | null;
      paused?: boolean | null;
      /** @description The schedule's own, at most 16 KiB. Its runs get `run.metadata`. */
      metadata?: { [key: string]: unknown } | null;
    };
    CreateThread: {
      title?: string | null;
      /** @description At most 16 KiB. */
      metadata?: { [key: string]: unknown } | null;
      /** @description Your own name for the thread. A repeat gives 200 and the existing thread, unchanged. */
      external_id?: string | null;
      /** @description History to import. */
      messages?: components["schemas"]["ImportedMessage"][] | null;
    };
    CreateTicket: {
      /** @description Show errors in the provider's own words, which are not for end users. Only the holder of a key may set it. */
      provider_errors?: boolean | null;
    };
    CreateTrial: {
      /** @description As when starting a run. */
      run: components["schemas"]["CreateRun"];
      definition?: components["schemas"]["AgentDefinition"] | null;
      /** @description The history before the input. */
      messages?: components["schemas"]["ImportedMessage"][] | null;
      /** @description What its calls get, at most 1,000. A call without a result is the error `not_recorded`. */
      tools?: components["schemas"]["GivenResult"][] | null;
      /** @description Names of tools. The run gets a `warning` for each that it lacks, which shows a check on a misspelt name. */
      expected_tools?: string[] | null;
      from_run?: components["schemas"]["RunId"] | null;
    };
    CreateVectorStore: {
      /** @description What an agent's `knowledge` may call it. */
      name?: string | null;
      description?: string | null;
      metadata?: { [key: string]: unknown } | null;
      expires_after?: components["schemas"]["ExpiresAfter"] | null;
      /** @description From `POST /v1/files`. */
      file_ids?: components["schemas"]["FileId"][] | null;
      chunking_strategy?: components["schemas"]["ChunkingStrategy"] | null;
    };
    CreatedKey: components["schemas"]["Key"] & {
      /** @description Send it as `Authorization: Bearer KEY`. It is shown only this once. */
      key: string;
    };
    /** @description What is known of a stored credential. Its tokens cannot be read back. */
    Credential: components["schemas"]["Owned"] & {
      name: string;
      expires_at: components["schemas"]["Timestamp"] | null;
      /** @description The OAuth server has refused the refresh token, so the user must sign in again. */
      revoked: boolean;
      /** @description When it was last stored or refreshed. */
      updated_at: components["schemas"]["Timestamp"];
    };
    DeletedFile: { id: components["schemas"]["FileId"]; object: string; deleted: boolean };
    /**
     * @example {
     *       "id": "019b7a4e-52ca-7b18-8f40-2e5d7c9a1b63",
     *       "object": "skill.deleted",
     *       "deleted": true
     *     }
     */
    DeletedSkill: { id: components["schemas"]["SkillId"]; object: string; deleted: boolean };
    /**
     * @example {
     *       "id": "019b7a4e-52cb-7c29-b051-3f6e8d0b2c74",
     *       "object": "skill.version.deleted",
     *       "version": "1",
     *       "deleted": true
     *     }
     */
    DeletedSkillVersion: {
      id: components["schemas"]["SkillVersionId"];
      object: string;
      version: string;
      deleted: boolean;
    };
    /**
     * @example {
     *       "id": "019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85",
     *       "object": "vector_store.deleted",
     *       "deleted": true
     *     }
     */
    DeletedVectorStore: { id: components["schemas"]["StoreId"]; object: string; deleted: boolean };
    /**
     * @example {
     *       "id": "019b7a4e-52c9-7a05-9c27-d84b16f0e3a8",
     *       "object": "vector_store.file.deleted",
     *       "deleted": true
     *     }
     */
    DeletedVectorStoreFile: { id: components["schemas"]["FileId"]; object: string; deleted: boolean };
    /**
     * @description How hard a model should think. Each protocol maps it to the nearest setting that it has.
     * @enum {string}
     */
    Effort: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
    Error: { error: components["schemas"]["ErrorDetail"] };
    /** @enum {string} */
    ErrorCode:
      | "invalid_json"
      | "invalid_request"
      | "unknown_agent"
      | "invalid_cursor"
      | "blocked"
      | "unauthorized"
      | "forbidden"
      | "forbidden_origin"
      | "forbidden_host"
      | "not_found"
      | "method_not_allowed"
      | "request_timeout"
      | "thread_busy"
      | "idempotency_conflict"
      | "external_id_taken"
      | "not_paused"
      | "not_retryable"
      | "call_finished"
      | "call_timed_out"
      | "call_cancelled"
      | "memory_full"
      | "read_only_agent"
      | "skill_conflict"
      | "erasure_under_way"
      | "events_expired"
      | "precondition_failed"
      | "body_too_large"
      | "rate_limited"
      | "queue_full"
      | "quota_exceeded"
      | "too_many_schedules"
      | "internal"
      | "unavailable"
      | "too_many_streams"
      | "hook_failed"
      | "sign_in_failed";
    ErrorDetail: {
      code: components["schemas"]["ErrorCode"];
      /** @description Names the field and the fix. */
      message: string;
    };
    /** @enum {string} */
    ErrorType:
      | "authentication"
      | "quota"
      | "unknown_model"
      | "context_length"
      | "content_filter"
      | "provider"
      | "invalid_output"
      | "hook"
      | "crashed"
      | "internal";
    /** @description The `data` of a frame. Ignore kinds and fields that you do not know. */
    Event:
      | components["schemas"]["ExecutionQueuedEvent"]
      | components["schemas"]["ExecutionStartEvent"]
      | components["schemas"]["MessageCreatedEvent"]
      | components["schemas"]["IterationStartEvent"]
      | components["schemas"]["PruneStartEvent"]
      | components["schemas"]["SummaryRequestEvent"]
      | components["schemas"]["PruneEndEvent"]
      | components["schemas"]["LlmRequestEvent"]
      | components["schemas"]["LlmStreamChunkEvent"]
      | components["schemas"]["LlmThinkingChunkEvent"]
      | components["schemas"]["ReasoningStateEvent"]
      | components["schemas"]["ToolCallDeltaEvent"]
      | components["schemas"]["BuiltinToolResultEvent"]
      | components["schemas"]["UsageEvent"]
      | components["schemas"]["LlmResponseEvent"]
      | components["schemas"]["LlmRetryEvent"]
      | components["schemas"]["ToolSelectedEvent"]
      | components["schemas"]["ToolExecutingEvent"]
      | components["schemas"]["ToolDeferredEvent"]
      | components["schemas"]["ToolSuspendedEvent"]
      | components["schemas"]["ToolProgressEvent"]
      | components["schemas"]["ToolResultEvent"]
      | components["schemas"]["ToolErrorEvent"]
      | components["schemas"]["FileCreatedEvent"]
      | components["schemas"]["HookResultEvent"]
      | components["schemas"]["RemoteStartEvent"]
      | components["schemas"]["RemoteEndEvent"]
      | components["schemas"]["StateSnapshotEvent"]
      | components["schemas"]["StateDeltaEvent"]
      | components["schemas"]["CustomEvent"]
      | components["schemas"]["ExecutionPausedEvent"]
      | components["schemas"]["ExecutionResumedEvent"]
      | components["schemas"]["ExecutionSteeredEvent"]
      | components["schemas"]["SubagentPausedEvent"]
      | components["schemas"]["InfoEvent"]
      | components["schemas"]["WarningEvent"]
      | components["schemas"]["IterationLimitEvent"]
      | components["schemas"]["ExecutionErrorEvent"]
      | components["schemas"]["ExecutionCompleteEvent"];
    /** @description The fields that every event has, beside `kind` and its own. */
    EventEnvelope: {
      /**
       * Format: int64
       * @description 1, 2, 3… within the run.
       */
      seq: number;
      run_id: components["schemas"]["RunId"];
      /** Format: int32 */
      turn: number;
      time: components["schemas"]["Timestamp"];
    };
    /** @description The store loses its files after this many days without a search or a change. */
    ExpiresAfter: {
      /** @enum {string} */
      anchor: "last_active_at";
      /** Format: int32 */
      days: number;
    };
    File: components["schemas"]["Owned"] & {
      id: components["schemas"]["FileId"];
      filename: string;
      /** @description From the file's bytes, else from its label and name. */
      media_type: string;
      /**
       * Format: int64
       * @description In bytes.
       */
      size: number;
      /**
       * Format: int64
       * @description In seconds since 1970, which is what OpenAI's clients read here.
       */
      created_at: number;
      /**
       * Format: int64
       * @description Likewise. Null if the file is kept until it is deleted.
       */
      expires_at?: number | null;
    };
    /**
     * @example {
     *       "id": "019b7a4e-52cd-7e4b-9273-5b80af2d4e96",
     *       "object": "vector_store.files_batch",
     *       "vector_store_id": "019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85",
     *       "status": "completed",
     *       "file_counts": {
     *         "in_progress": 0,
     *         "completed": 1,
     *         "failed": 0,
     *         "cancelled": 0,
     *         "total": 1
     *       },
     *       "created_at": 1777627800
     *     }
     */
    FileBatch: {
      id: components["schemas"]["BatchId"];
      object: string;
      vector_store_id: components["schemas"]["StoreId"];
      /** @description `failed` only if all of its files have. */
      status: components["schemas"]["FileStatus"];
      file_counts: components["schemas"]["FileCounts"];
      /**
       * Format: int64
       * @description In seconds since 1970.
       */
      created_at: number;
    };
    FileCounts: {
      /** Format: int64 */
      in_progress: number;
      /** Format: int64 */
      completed: number;
      /** Format: int64 */
      failed: number;
      /** Format: int64 */
      cancelled: number;
      /** Format: int64 */
      total: number;
    };
    /** @description Why a file cannot be read or indexed. */
    FileError: { code: components["schemas"]["FileErrorCode"]; message: string };
    /** @enum {string} */
    FileErrorCode: "invalid_file" | "unsupported_file" | "server_error";
    /**
     * Format: uuid
     * @description A file's id, a UUIDv7.
     */
    FileId: string;
    /**
     * @description A file, with the further fields that OpenAI's clients expect.
     * @example {
     *       "id": "019b7a4e-52c9-7a05-9c27-d84b16f0e3a8",
     *       "owner": "default",
     *       "object": "file",
     *       "filename": "hello.txt",
     *       "media_type": "text/plain",
     *       "size": 6,
     *       "bytes": 6,
     *       "purpose": "user_data",
     *       "status": "processed",
     *       "created_at": 1777627800,
     *       "expires_at": null
     *     }
     */
    FileObject: components["schemas"]["File"] & {
      object: string;
      /**
       * Format: int64
       * @description The same as `size`.
       */
      bytes: number;
      purpose: string;
      status: string;
    };
    /** @enum {string} */
    FileStatus: "in_progress" | "completed" | "failed" | "cancelled";
    /** @description How many of a schedule's firings have had each status. */
    FiringCounts: {
      /** Format: int64 */
      started: number;
      /** Format: int64 */
      skipped: number;
      /** Format: int64 */
      failed: number;
    };
    /** @description What came of one of a schedule's times. */
    FiringOutcome: {
      status: components["schemas"]["FiringStatus"];
      /** @description The time that was due. After downtime, the first that was missed. */
      scheduled_at: components["schemas"]["Timestamp"];
      fired_at: components["schemas"]["Timestamp"];
      run_id?: components["schemas"]["RunId"] | null;
      run_status?: components["schemas"]["RunStatus"] | null;
      /** @description Why it started no run. */
      reason?: string | null;
    };
    /** @enum {string} */
    FiringStatus: "started" | "skipped" | "failed";
    ForkThread: {
      message_id?: components["schemas"]["MessageId"] | null;
      /** @description By default, the original's. */
      title?: string | null;
      /** @description By default, the original's. */
      metadata?: { [key: string]: unknown } | null;
    };
    /** @description What a trial's calls of one tool get: either `result` or `error`. */
    GivenResult: {
      name: string;
      /** @description Only for calls that have these, and maybe others. Such a result comes before one without them. */
      arguments?: { [key: string]: unknown } | null;
      /** @description Any JSON. The model sees a string as it is, and anything else serialized. */
      result?: unknown;
      error?: string | null;
    };
    /** @description What a tenant may use of the server's file. In each name, `*` stands for any text. */
    Grants: {
      /**
       * @description For its own agents and its runs. If null, the model of the file's agent `default`.
       * @default null
       */
      models?: string[] | null;
      /**
       * @description For its own agents: names from `[tools]` and `[mcp]`, single tools of MCP servers, `bash`, `web_search` and `code_execution`.
       * @default []
       */
      tools?: string[];
      /**
       * @description The operator's agents that it may run. Each brings its own models, tools and sub-agents.
       * @default []
       */
      agents?: string[];
      /**
       * @description The operator's skills that its own agents may have.
       * @default []
       */
      skills?: string[];
    };
    Health: {
      /** @example ok */
      status: string;
    };
    /** @enum {string} */
    HookAction: "allow" | "replace" | "block" | "ask";
    /** @enum {string} */
    HookPoint: "input" | "tool_call" | "tool_result" | "output";
    /** @description What one hook has decided. It never holds the content that the hook was sent. */
    HookVerdict: {
      hook: string;
      point: components["schemas"]["HookPoint"];
      action: components["schemas"]["HookAction"];
      /** @description The call whose arguments or result were checked. */
      tool_call_id?: string | null;
      /** @description In the hook's own words. */
      reason?: string | null;
      /** @description Why the hook gave no verdict. `action` is then its `on_error`. */
      error?: string | null;
      approver?: components["schemas"]["Approver"] | null;
    };
    Identity: components["schemas"]["Owned"] & {
      /** @description True for an admin key, for an admin of a tenant, and for everyone on a server without authentication. */
      admin: boolean;
      /** @description True for the bearer of a JWT who is no admin. */
      end_user: boolean;
      /** @description An end user's `allow` list. Null for others, whom it does not limit. */
      allow?: string[] | null;
      /** @description The server's clock. */
      time: components["schemas"]["Timestamp"];
    };
    ImportedCall: { id: string; name: string; arguments?: { [key: string]: unknown } };
    ImportedMessage: {
      role: components["schemas"]["Role"];
      content?: components["schemas"]["Input"] | null;
      /** @description On an assistant's message. A `tool` message for each must follow it. */
      tool_calls?: components["schemas"]["ImportedCall"][] | null;
      /** @description On a `tool` message. */
      tool_call_id?: string | null;
    };
    /** @description A string, or parts. */
    Input: string | components["schemas"]["InputPart"][];
    InputPart:
      | components["schemas"]["TextInputPart"]
      | components["schemas"]["ImageInputPart"]
      | components["schemas"]["FileInputPart"];
    /** @description What is known of a key that the API has made. The key itself cannot be read back. */
    Key: components["schemas"]["Owned"] & {
      id: components["schemas"]["KeyId"];
      admin: boolean;
      /** @description Null for all that are open to its tenant or, without a tenant, for those of the server's file. */
      agents?: string[] | null;
      expires_at?: components["schemas"]["Timestamp"] | null;
      created_at: components["schemas"]["Timestamp"];
    };
    /**
     * Format: uuid
     * @description The id of a key that the API has made, a UUIDv7.
     */
    KeyId: string;
    /** @description A page, with the further fields that OpenAI's clients expect. */
    List_Skill: {
      object: string;
      data: {
        id: components["schemas"]["SkillId"];
        object: string;
        /** @description What an agent's `skills` calls it. */
        name: string;
        /** @description Of the default version. */
        description: string;
        /** @description The one that new runs get. */
        default_version: string;
        latest_version: string;
        /**
         * Format: int64
         * @description In seconds since 1970.
         */
        created_at: number;
      }[];
      first_id: string | null;
      last_id: string | null;
      has_more: boolean;
      next_cursor: string | null;
    };
    /** @description A page, with the further fields that OpenAI's clients expect. */
    List_SkillVersion: {
      object: string;
      data: {
        id: components["schemas"]["SkillVersionId"];
        object: string;
        skill_id: components["schemas"]["SkillId"];
        version: string;
        name: string;
        description: string;
        /**
         * Format: int64
         * @description In seconds since 1970.
         */
        created_at: number;
      }[];
      first_id: string | null;
      last_id: string | null;
      has_more: boolean;
      next_cursor: string | null;
    };
    /** @description A page, with the further fields that OpenAI's clients expect. */
    List_VectorStore: {
      object: string;
      data: (components["schemas"]["Owned"] & {
        id: components["schemas"]["StoreId"];
        object: string;
        name: string;
        description?: string | null;
        /** @description `in_progress` while a file is being indexed, else `completed` or `expired`. */
        status: string;
        file_counts: components["schemas"]["FileCounts"];
        /**
         * Format: int64
         * @description What its index adds to `stored_bytes`.
         */
        usage_bytes: number;
        metadata: { [key: string]: unknown };
        /**
         * Format: int64
         * @description In seconds since 1970, as are the other times.
         */
        created_at: number;
        /** Format: int64 */
        last_active_at: number;
        expires_after?: components["schemas"]["ExpiresAfter"] | null;
        /** Format: int64 */
        expires_at?: number | null;
      })[];
      first_id: string | null;
      last_id: string | null;
      has_more: boolean;
      next_cursor: string | null;
    };
    /** @description A page, with the further fields that OpenAI's clients expect. */
    List_VectorStoreFile: {
      object: string;
      data: {
        id: components["schemas"]["FileId"];
        object: string;
        vector_store_id: components["schemas"]["StoreId"];
        filename: string;
        status: components["schemas"]["FileStatus"];
        last_error: components["schemas"]["FileError"] | null;
        attributes: { [key: string]: unknown };
        chunking_strategy: components["schemas"]["ChunkingStrategy"];
        /** Format: int64 */
        usage_bytes: number;
        /**
         * Format: int64
         * @description In seconds since 1970.
         */
        created_at: number;
      }[];
      first_id: string | null;
      last_id: string | null;
      has_more: boolean;
      next_cursor: string | null;
    };
    /**
     * @description One note.
     * @example {
     *       "id": "019b7a4e-52c8-7d13-8a6b-3f0c91e5b247",
     *       "owner": "default",
     *       "text": "Lives in Oslo",
     *       "run_id": null,
     *       "created_at": "2026-05-01T09:30:00.000Z",
     *       "updated_at": "2026-05-01T09:30:00.000Z"
     *     }
     */
    Memory: components["schemas"]["Owned"] & {
      id: components["schemas"]["MemoryId"];
      /** @description Whom it is about, as OpenAI's `safety_identifier` or `user` has named them. Left out if nobody was named. */
      user?: string | null;
      text: string;
      run_id: components["schemas"]["RunId"] | null;
      created_at: components["schemas"]["Timestamp"];
      updated_at: components["schemas"]["Timestamp"];
    };
    /**
     * Format: uuid
     * @description A note's id, a UUIDv7.
     */
    MemoryId: string;
    MemoryText: { text: string };
    /**
     * @example {
     *       "id": "019b7a4e-52c6-7f48-b1d9-25e4a80c37fb",
     *       "thread_id": "019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47",
     *       "run_id": "019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2",
     *       "turn": 1,
     *       "block_id": "m1",
     *       "content": "Hello",
     *       "role": "user",
     *       "parts": [
     *         {
     *           "type": "text",
     *           "text": "Hello"
     *         }
     *       ],
     *       "citations": [],
     *       "tool_call_id": null,
     *       "is_error": false,
     *       "incomplete": false,
     *       "parked": false,
     *       "created_at": "2026-05-01T09:30:00.000Z"
     *     }
     */
    Message: components["schemas"]["MessageBody"] & {
      id: components["schemas"]["MessageId"];
      thread_id: components["schemas"]["ThreadId"];
      run_id?: components["schemas"]["RunId"] | null;
      /**
       * Format: int32
       * @description 0 for imported and forked history.
       */
      turn: number;
      block_id: components["schemas"]["BlockId"];
      /** @description The visible text. */
      content: string;
      /** @description The pruner hides this message from the model. */
      parked: boolean;
      created_at: components["schemas"]["Timestamp"];
    };
    /** @description What a message says, apart from where it stands. */
    MessageBody: {
      role: components["schemas"]["Role"];
      /** @description Everything in the message, in order. */
      parts: components["schemas"]["Part"][];
      citations: components["schemas"]["Citation"][];
      /** @description The call that a `tool` message answers. */
      tool_call_id?: string | null;
      /** @description A `tool` message whose call failed. */
      is_error: boolean;
      /** @description What a `tool` message's call was made with, if an approval changed its arguments. */
      edited_arguments?: { [key: string]: unknown } | null;
      /** @description A `tool` message whose result a client has given. Left out unless it is true. */
      from_client?: boolean;
      /** @description A `tool` message whose result has sources that an answer may cite. Left out unless it is true. */
      has_sources?: boolean;
      /** @description The outputs of a `tool` message's call. Left out if there are none. */
      files?: components["schemas"]["OutputFile"][];
      /** @description With authentication on, the owner who has sent it. Left out for what a model or a tool has written. */
      author?: string | null;
      /** @description The operator has written it inside a tenant. Left out unless it is true. */
      by_operator?: boolean;
      /** @description A cancel or a hook cut this answer short. */
      incomplete: boolean;
    };
    /**
     * Format: uuid
     * @description A message's id, a UUIDv7.
     */
    MessageId: string;
    /**
     * @description What a new run does about an unfinished one on its thread.
     * @enum {string}
     */
    OnBusy: "queue" | "reject" | "interrupt" | "steer";
    /**
     * @description The fields that are read, beside `tools`, `tool_choice`, `response_format`, `safety_identifier`, `user`,
     *     `parallel_tool_calls`, `stop`, `top_p`, `seed` and the penalties.
     */
    OpenAiChatRequest: {
      /** @description An agent's name. */
      model: string;
      messages: { [key: string]: unknown }[];
      stream?: boolean | null;
      /** Format: double */
      temperature?: number | null;
      /** Format: int32 */
      max_tokens?: number | null;
      /** Format: int32 */
      max_completion_tokens?: number | null;
      reasoning_effort?: components["schemas"]["Effort"] | null;
      metadata?: { [key: string]: unknown } | null;
      /** @description With `false`, the thread is never listed, and is deleted soon after the run has ended. */
      store?: boolean | null;
    };
    OpenAiConversationRequest: {
      items?: { [key: string]: unknown }[] | null;
      metadata?: { [key: string]: unknown } | null;
    };
    /**
     * @description The fields that are read, beside `tools`, `tool_choice`, `text.format`, `safety_identifier`, `user`,
     *     `parallel_tool_calls` and `top_p`.
     */
    OpenAiResponseRequest: {
      /** @description An agent's name. */
      model: string;
      /** @description A string, or a list of items. */
      input?: unknown;
      /** @description Follows the agent's own. */
      instructions?: string | null;
      previous_response_id?: string | null;
      /** @description An id, or an object with one. */
      conversation?: unknown;
      /** Format: double */
      temperature?: number | null;
      /** Format: int32 */
      max_output_tokens?: number | null;
      reasoning?: { effort?: components["schemas"]["Effort"] | null } | null;
      metadata?: { [key: string]: unknown } | null;
      store?: boolean | null;
      background?: boolean | null;
      stream?: boolean | null;
    };
    /** @description A file that a run has written under `outputs/`. It is also a file of the run's owner, at `/v1/files/{id}`. */
    OutputFile: {
      id: components["schemas"]["FileId"];
      /** @description In the workspace. */
      path: string;
      filename: string;
      media_type: string;
      /**
       * Format: int64
       * @description In bytes.
       */
      size: number;
    };
    /**
     * @description An owner as the API shows it.
     * @example {
     *       "owner": "default"
     *     }
     */
    Owned: {
      owner: components["schemas"]["Owner"];
      /** @description The tenant within which the owner has its name. Left out if there is none. */
      tenant?: string | null;
    };
    /** @description Whose a thread is: the name of an API key's table, or `jwt:SUBJECT`. */
    Owner: string;
    PageText: {
      type: string;
      text: string;
      /**
       * Format: int32
       * @description Of a PDF, or a slide's number. Left out for the other formats.
       */
      page?: number | null;
    };
    Page_Agent: {
      data: components["schemas"]["Agent"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_AgentVersion: {
      data: components["schemas"]["AgentVersion"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Chat: {
      data: components["schemas"]["Chat"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Credential: {
      data: components["schemas"]["Credential"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_FileObject: {
      data: components["schemas"]["FileObject"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Key: {
      data: components["schemas"]["Key"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Memory: {
      data: components["schemas"]["Memory"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Message: {
      data: components["schemas"]["Message"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Run: {
      data: components["schemas"]["Run"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Schedule: {
      data: components["schemas"]["Schedule"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Tenant: {
      data: components["schemas"]["Tenant"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_TenantCredential: {
      data: components["schemas"]["TenantCredential"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_Thread: {
      data: components["schemas"]["Thread"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_UsageRow: {
      data: components["schemas"]["UsageRow"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Page_WorkspaceEntry: {
      data: components["schemas"]["WorkspaceEntry"][];
      /** @description Pass it as `cursor` for the next page. Null on the last. */
      next_cursor: string | null;
    };
    Part:
      | components["schemas"]["TextPart"]
      | components["schemas"]["ImagePart"]
      | components["schemas"]["FilePart"]
      | components["schemas"]["ReasoningPart"]
      | components["schemas"]["ToolCallPart"]
      | components["schemas"]["BuiltinToolPart"];
    PendingAction: {
      tool_call_id: string;
      tool_name: string;
      arguments: { [key: string]: unknown };
      type: components["schemas"]["ActionType"];
      approver?: components["schemas"]["Approver"] | null;
      /** @description Why a hook has asked for this approval. */
      reason?: string | null;
      /** @description With an authorization or an elicitation: what to tell the user. */
      message?: string | null;
      /** @description Where the user is to go, in a browser. */
      url?: string | null;
      /** @description The form of an elicitation, as a JSON Schema. */
      schema?: { [key: string]: unknown } | null;
      /** @description The credential that an authorization is for. */
      credential?: string | null;
      /** @description What the tool has found that credential's token to lack. */
      scope?: string | null;
      /** @description The id that a remote agent gave its interrupt. */
      interrupt_id?: string | null;
      run_id?: components["schemas"]["RunId"] | null;
      /** @description That sub-agent's name. */
      agent?: string | null;
      expires_at: components["schemas"]["Timestamp"];
    };
    /** @description One of `result`, `error` and `progress`. */
    PostCallback: {
      /** @description Any JSON. The model sees a string as it is, and anything else serialized. */
      result?: unknown;
      error?: string | null;
      /** Format: double */
      progress?: number | null;
      /**
       * Format: double
       * @description With `progress`.
       */
      total?: number | null;
      /** @description With `progress`. It is cut at 1 KiB. */
      message?: string | null;
    };
    PreviewSchedule: {
      /** @example 0 9 * * MON-FRI */
      cron: string;
      /**
       * @description By default, `UTC`.
       * @example Europe/Oslo
       */
      timezone?: string | null;
    };
    ProtectedResource: {
      resource: string;
      resource_name: string;
      /** @description The `issuer` of `[auth.jwt]`. */
      authorization_servers: string[];
      bearer_methods_supported: string[];
      /** @description The `mcp_scopes` of `[auth.jwt]`. Left out if there are none. */
      scopes_supported?: string[];
    };
    /** @description What a provider needs back, unchanged, to continue from a part. It goes to no other provider. */
    ProviderState: { provider: string; protocol: string; model: string; data: unknown };
    /** @enum {string} */
    PruneMethod: "curator" | "rules";
    PrunerDefinition: {
      enabled?: boolean | null;
      curator?: string | null;
      /** @description With `false`, parked messages leave only a stub. */
      summary?: boolean | null;
      /** @description Writes the summaries. By default, the run's own model does. */
      summary_model?: string | null;
    };
    PublishAgent: {
      /** Format: int32 */
      version: number;
    };
    /**
     * @description What a model was called for.
     * @enum {string}
     */
    Purpose: "agent" | "curator" | "summary";
    PutCredential: {
      /** @description Sent to tools as `Authorization: Bearer TOKEN`. */
      token: string;
      /** @description Traded for a new token at the credential's `token_url`. */
      refresh_token?: string | null;
      expires_at?: components["schemas"]["Timestamp"] | null;
    };
    PutTenantCredential: {
      /** @description The tenant's API key at the provider. */
      token: string;
    };
    /** @description What an MCP server asks of the user: to fill in a form, or to visit a URL. */
    Question: {
      /** @description The server's name for it. */
      key: string;
      message: string;
      /** @description The form, as a JSON Schema. */
      schema?: { [key: string]: unknown } | null;
      url?: string | null;
    };
    /** @description A limit that is null is the file's default, or none. Days and months are UTC's. */
    Quota: {
      /** Format: int64 */
      tokens_per_day?: number | null;
      /** Format: double */
      cost_usd_per_month?: number | null;
      /**
       * Format: int32
       * @description More wait in the queue. Paused runs and sub-agents do not count.
       */
      active_runs?: number | null;
      /**
       * Format: int64
       * @description Of threads, runs, files and schedules. For an end user it is 1 GiB unless the file has a default.
       */
      stored_bytes?: number | null;
    };
    /**
     * @description The limits that hold for an owner, with what has been used of them.
     * @example {
     *       "tokens_per_day": 1000000,
     *       "cost_usd_per_month": null,
     *       "active_runs": null,
     *       "tokens_today": 15,
     *       "cost_usd_this_month": 0.000045
     *     }
     */
    QuotaStatus: {
      /** Format: int64 */
      tokens_per_day?: number | null;
      /** Format: double */
      cost_usd_per_month?: number | null;
      /** Format: int32 */
      active_runs?: number | null;
      /** Format: int64 */
      stored_bytes?: number | null;
      /**
       * Format: int64
       * @description Null without `tokens_per_day`.
       */
      tokens_today?: number | null;
      /**
       * Format: double
       * @description Null without `cost_usd_per_month`.
       */
      cost_usd_this_month?: number | null;
      /**
       * Format: int64
       * @description Null without `stored_bytes`.
       */
      stored_bytes_now?: number | null;
    };
    /** @description A setting that is left out stays as the original run had it. */
    ReplayRun: {
      /** @description `PROVIDER/NAME`. */
      model?: string | null;
      instructions?: string | null;
      /**
       * Format: int32
       * @description Of an agent that the API has made.
       */
      agent_version?: number | null;
      tools?: components["schemas"]["ReplayTools"] | null;
      /** @description As when starting a run. */
      background?: boolean | null;
      /** @description As when starting a run. */
      stream?: boolean | null;
      /** @description The replay's own; the original's is not copied. At most 16 KiB. */
      metadata?: { [key: string]: unknown } | null;
    };
    /**
     * @description What answers a replay's tool calls.
     * @enum {string}
     */
    ReplayTools: "recorded" | "live";
    /** @enum {string} */
    ResumeReason: "action" | "recovery" | "handover";
    RetryRun: {
      thread_id?: components["schemas"]["ThreadId"] | null;
      input?: components["schemas"]["Input"] | null;
      /** @description As when starting a run. */
      background?: boolean | null;
      /** @description As when starting a run. */
      stream?: boolean | null;
    };
    /** @enum {string} */
    Role: "system" | "user" | "assistant" | "tool";
    /**
     * @example {
     *       "id": "019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2",
     *       "thread_id": "019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47",
     *       "turn": 1,
     *       "owner": "default",
     *       "agent": "default",
     *       "agent_version": null,
     *       "model": "openai/gpt-5",
     *       "input": "Hello",
     *       "status": "completed",
     *       "stop_reason": "stop",
     *       "output": "Hi!",
     *       "output_json": null,
     *       "pending_actions": [],
     *       "usage": {
     *         "prompt_tokens": 12,
     *         "completion_tokens": 3,
     *         "total_tokens": 15
     *       },
     *       "cost_usd": 0.000045,
     *       "error": null,
     *       "parent_run_id": null,
     *       "schedule_id": null,
     *       "metadata": {},
     *       "created_at": "2026-05-01T09:30:00.000Z",
     *       "started_at": "2026-05-01T09:30:00.000Z",
     *       "ended_at": "2026-05-01T09:30:00.850Z"
     *     }
     */
    Run: components["schemas"]["Owned"] &
      components["schemas"]["RunOutcome"] & {
        id: components["schemas"]["RunId"];
        thread_id: components["schemas"]["ThreadId"];
        /**
         * Format: int32
         * @description The run's number in its thread, from 1.
         */
        turn: number;
        /** @description Null for a message that was added by itself. */
        agent?: string | null;
        /**
         * Format: int32
         * @description Null for an agent of the server's file.
         */
        agent_version?: number | null;
        model?: string | null;
        input?: components["schemas"]["Input"] | null;
        status: components["schemas"]["RunStatus"];
        /** @description What the run needs and no running node has, such as `agent support`. It waits meanwhile. */
        waiting_for?: string[] | null;
        parent_run_id?: components["schemas"]["RunId"] | null;
        schedule_id?: components["schemas"]["ScheduleId"] | null;
        replay_of?: components["schemas"]["RunId"] | null;
        retry_of?: components["schemas"]["RunId"] | null;
        /** @description Its tool calls get given results. Left out unless it is true. */
        trial?: boolean;
        metadata: { [key: string]: unknown };
        created_at: components["schemas"]["Timestamp"];
        started_at?: components["schemas"]["Timestamp"] | null;
        ended_at?: components["schemas"]["Timestamp"] | null;
      };
    RunError: { error_type: components["schemas"]["ErrorType"]; message: string };
    /**
     * Format: uuid
     * @description A run's id, a UUIDv7.
     */
    RunId: string;
    /** @description What a run has produced so far. */
    RunOutcome: {
      stop_reason?: components["schemas"]["StopReason"] | null;
      /** @description The last answer's text. */
      output?: string | null;
      /** @description The answer, parsed and validated, if the run has a `response_schema`. */
      output_json?: unknown;
      /** @description The latest version of each file that it has written under `outputs/`. Left out if there are none. */
      files?: components["schemas"]["OutputFile"][];
      /** @description The run's own if it is `paused`, and its sub-agents' if it is `running`. */
      pending_actions: components["schemas"]["PendingAction"][];
      /** @description Includes broken calls and the pruner's, but not sub-agents, which are runs of their own. */
      usage: components["schemas"]["Usage"];
      /** Format: double */
      cost_usd?: number | null;
      error?: components["schemas"]["RunError"] | null;
    };
    /**
     * @description Each has the name that it has when a run is started, and is left out unless the request had it. That goes for
     *     `tool_choice`, `top_p` and the other settings of a model call too.
     */
    RunSettings: {
      context?: { [key: string]: unknown } | null;
      model?: string | null;
      instructions?: string | null;
      additional_instructions?: string | null;
      tools?: string[] | null;
      client_tools?: components["schemas"]["ToolSpec"][];
      response_schema?: { [key: string]: unknown } | null;
      /** Format: double */
      temperature?: number | null;
      /** Format: int32 */
      max_tokens?: number | null;
      /** Format: int32 */
      max_iterations?: number | null;
      reasoning?: components["schemas"]["Effort"] | null;
    };
    /** @enum {string} */
    RunStatus: "queued" | "running" | "paused" | "completed" | "failed" | "cancelled";
    /**
     * @example {
     *       "id": "019b7a4e-52ca-7b84-a2f1-6c7d05e38a19",
     *       "owner": "default",
     *       "cron": "0 9 * * MON",
     *       "timezone": "UTC",
     *       "at": null,
     *       "thread_id": null,
     *       "run": {
     *         "input": "Plan my week"
     *       },
     *       "by_end_user": false,
     *       "context": null,
     *       "metadata": {},
     *       "paused": true,
     *       "next_run_at": null,
     *       "last_outcome": null,
     *       "firings": {
     *         "started": 0,
     *         "skipped": 0,
     *         "failed": 0
     *       },
     *       "created_at": "2026-05-01T09:30:00.000Z",
     *       "updated_at": "2026-05-01T09:30:00.000Z"
     *     }
     */
    Schedule: components["schemas"]["Owned"] & {
      id: components["schemas"]["ScheduleId"];
      /** @description Null for a single time. */
      cron?: string | null;
      timezone?: string | null;
      at?: components["schemas"]["Timestamp"] | null;
      thread_id?: components["schemas"]["ThreadId"] | null;
      run: components["schemas"]["CreateRun"];
      /** @description Whether its runs have an end user's rights, and not a key's. */
      by_end_user: boolean;
      /** @description The trusted context of its runs. */
      context?: { [key: string]: unknown } | null;
      metadata: { [key: string]: unknown };
      paused: boolean;
      /** @description Why the server or the backend has paused it. Left out if its owner has. */
      paused_reason?: string | null;
      next_run_at?: components["schemas"]["Timestamp"] | null;
      last_outcome?: components["schemas"]["FiringOutcome"] | null;
      firings: components["schemas"]["FiringCounts"];
      created_at: components["schemas"]["Timestamp"];
      updated_at: components["schemas"]["Timestamp"];
    };
    /**
     * Format: uuid
     * @description A schedule's id, a UUIDv7.
     */
    ScheduleId: string;
    SchedulePreview: {
      /** @description The next five, earliest first. */
      times: components["schemas"]["Timestamp"][];
    };
    SearchResult: {
      file_id: components["schemas"]["FileId"];
      filename: string;
      /**
       * Format: double
       * @description From 0 to 1.
       */
      score: number;
      attributes: { [key: string]: unknown };
      /** @description One passage. */
      content: components["schemas"]["PageText"][];
    };
    /**
     * @example {
     *       "object": "vector_store.search_results.page",
     *       "search_query": [
     *         "hello"
     *       ],
     *       "data": [
     *         {
     *           "file_id": "019b7a4e-52c9-7a05-9c27-d84b16f0e3a8",
     *           "filename": "hello.txt",
     *           "score": 0.4,
     *           "attributes": {
     *             "year": 2026
     *           },
     *           "content": [
     *             {
     *               "type": "text",
     *               "text": "Hello"
     *             }
     *           ]
     *         }
     *       ],
     *       "has_more": false
     *     }
     */
    SearchResults: {
      object: string;
      search_query: string[];
      data: components["schemas"]["SearchResult"][];
      /** @description Why the search was by words alone, although the server has an `embedding_model`. Otherwise left out. */
      warning?: string | null;
      /** @description Always false. */
      has_more: boolean;
      next_page?: string | null;
    };
    SearchVectorStore: {
      /** @description Several are searched as one. */
      query: string | string[];
      /**
       * @description A comparison such as `{"type": "eq", "key": "year", "value": 2026}`, by `eq`, `ne`, `gt`, `gte`, `lt`, `lte`, `in`
       *     or `nin`. `and` and `or` take a list of `filters`.
       */
      filters?: { [key: string]: unknown } | null;
      /** @default 10 */
      max_num_results?: number | null;
      ranking_options?: {
        /**
         * Format: double
         * @description Passages with a lower `score` are left out.
         */
        score_threshold?: number | null;
        hybrid_search?: {
          /** Format: double */
          text_weight: number;
          /** Format: double */
          embedding_weight: number;
        } | null;
      } | null;
      /** @description Accepted, but a query is searched as it is, which `search_query` shows. */
      rewrite_query?: boolean | null;
    };
    SignIn: {
      /** @description The service's consent, for the user's browser. It lasts for 10 minutes. */
      url: string;
    };
    /**
     * @example {
     *       "id": "019b7a4e-52ca-7b18-8f40-2e5d7c9a1b63",
     *       "object": "skill",
     *       "name": "example",
     *       "description": "Greets a user by name.",
     *       "default_version": "1",
     *       "latest_version": "1",
     *       "created_at": 1777627800
     *     }
     */
    Skill: {
      id: components["schemas"]["SkillId"];
      object: string;
      /** @description What an agent's `skills` calls it. */
      name: string;
      /** @description Of the default version. */
      description: string;
      /** @description The one that new runs get. */
      default_version: string;
      latest_version: string;
      /**
       * Format: int64
       * @description In seconds since 1970.
       */
      created_at: number;
    };
    SkillFiles: {
      /**
       * Format: binary
       * @description One zip, or a part for each file, whose `filename` is its path.
       */
      files: string;
      /** @description Makes a further version the one that new runs get. */
      default?: boolean | null;
    };
    /**
     * Format: uuid
     * @description A skill's id, a UUIDv7.
     */
    SkillId: string;
    /**
     * @example {
     *       "id": "019b7a4e-52cb-7c29-b051-3f6e8d0b2c74",
     *       "object": "skill.version",
     *       "skill_id": "019b7a4e-52ca-7b18-8f40-2e5d7c9a1b63",
     *       "version": "1",
     *       "name": "example",
     *       "description": "Greets a user by name.",
     *       "created_at": 1777627800
     *     }
     */
    SkillVersion: {
      id: components["schemas"]["SkillVersionId"];
      object: string;
      skill_id: components["schemas"]["SkillId"];
      version: string;
      name: string;
      description: string;
      /**
       * Format: int64
       * @description In seconds since 1970.
       */
      created_at: number;
    };
    /**
     * Format: uuid
     * @description The id of one version of a skill.
     */
    SkillVersionId: string;
    /**
     * @description Why a model call or a run ended. `error`, `iteration_limit`, `budget`, `expired` and `held` are for runs only.
     * @enum {string}
     */
    StopReason:
      | "stop"
      | "tool_calls"
      | "length"
      | "refusal"
      | "content_filter"
      | "cancelled"
      | "pause"
      | "error"
      | "iteration_limit"
      | "budget"
      | "expired"
      | "held";
    /** @description The model stops before it writes one of these. A single one may be sent as a string. */
    StopSequences: string[];
    /**
     * Format: uuid
     * @description A vector store's id, a UUIDv7.
     */
    StoreId: string;
    Suspension:
      | {
          credential: string;
          /** @description What the tool has found the owner's token to lack. */
          scope?: string | null;
          /** @enum {string} */
          type: "authorization";
        }
      | {
          questions: components["schemas"]["Question"][];
          /** @description The server's own, which it gets back with the answers. */
          request_state?: string | null;
          /** @enum {string} */
          type: "elicitation";
        };
    /** @description A company. Its users, agents, keys and quota belong together. */
    Tenant: {
      name: string;
      /** @description Null for the model of the file's agent `default`. */
      models?: string[] | null;
      tools: string[];
      agents: string[];
      skills: string[];
      created_at: components["schemas"]["Timestamp"];
    };
    /** @description What is known of a tenant's key for a provider. The key itself cannot be read back. */
    TenantCredential: { name: string; updated_at: components["schemas"]["Timestamp"] };
    /**
     * @example {
     *       "id": "019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47",
     *       "owner": "default",
     *       "title": "Trip",
     *       "preview": "Hello",
     *       "external_id": null,
     *       "metadata": {},
     *       "parent_thread_id": null,
     *       "held": false,
     *       "resume_cursor": "2:0",
     *       "created_at": "2026-05-01T09:30:00.000Z",
     *       "updated_at": "2026-05-01T09:30:00.000Z"
     *     }
     */
    Thread: components["schemas"]["Owned"] & {
      id: components["schemas"]["ThreadId"];
      title?: string | null;
      /** @description The first 200 characters of its first message's text. */
      preview?: string | null;
      /** @description The caller's own name for the thread, unique per owner. */
      external_id?: string | null;
      metadata: { [key: string]: unknown };
      parent_thread_id?: components["schemas"]["ThreadId"] | null;
      /** @description An end user has chosen its `external_id` and its first messages. Left out unless it is true. */
      by_end_user?: boolean;
      /** @description It has been handed to a person: its messages are stored and sent to webhooks, and start no model call. */
      held: boolean;
      /** @description It was made for a trial run. Left out unless it is true. */
      trial?: boolean;
      /**
       * @description The start of the first unfinished turn, or of the next one. Show the messages of earlier turns,
       *     and follow the thread's stream from here.
       * @example 3:0
       */
      resume_cursor: string;
      created_at: components["schemas"]["Timestamp"];
      /** @description When the thread was last changed or given a turn. */
      updated_at: components["schemas"]["Timestamp"];
    };
    /**
     * Format: uuid
     * @description A thread's id, a UUIDv7.
     */
    ThreadId: string;
    Ticket: {
      /** @description Safe in a URL as it is. It is shown only this once. */
      ticket: string;
      expires_at: components["schemas"]["Timestamp"];
    };
    /**
     * Format: date-time
     * @description RFC 3339 in UTC, always with three decimals.
     */
    Timestamp: string;
    /** @description The short form of a call's usage. */
    Tokens: {
      /** Format: int64 */
      prompt_tokens?: number | null;
      /** Format: int64 */
      completion_tokens?: number | null;
      /** Format: int64 */
      total_tokens?: number | null;
    };
    ToolCall: {
      /** @description Unique within the thread. */
      id: string;
      name: string;
      arguments: { [key: string]: unknown };
      /** @description The model's text where it was not a whole JSON object. `arguments` is then empty, and the call never runs. */
      raw_arguments?: string | null;
    };
    /** @description `auto`, `none`, `required`, or the tool to call. A forced call holds for the run's first model call only. */
    ToolChoice: string | { name: string };
    /** @enum {string} */
    ToolErrorCode:
      | "failed"
      | "timeout"
      | "invalid_arguments"
      | "unknown_tool"
      | "denied"
      | "expired"
      | "cancelled"
      | "outcome_unknown"
      | "credential_required"
      | "not_recorded"
      | "blocked";
    /** @description A tool as the model is told of it. */
    ToolSpec: {
      name: string;
      description?: string;
      /** @description A JSON Schema for the arguments. */
      parameters?: { [key: string]: unknown };
    };
    UpdateChat: {
      /** @description Null clears it. */
      title?: string | null;
    };
    /** @description A field that is left out stays as it is, and null clears it. */
    UpdateRun: {
      /** @description Replaces the whole object, of at most 16 KiB. A chat's run keeps its `chat_id`. */
      metadata?: { [key: string]: unknown } | null;
    };
    /** @description A field that is left out stays as it is. */
    UpdateSchedule: {
      /** @description Replaces `at` too. */
      cron?: string | null;
      timezone?: string | null;
      at?: components["schemas"]["Timestamp"] | null;
      run?: components["schemas"]["CreateRun"] | null;
      thread_id?: components["schemas"]["ThreadId"] | null;
      /** @description The times of `cron` that pass during a pause do not fire. A single time fires on resuming. */
      paused?: boolean | null;
      metadata?: { [key: string]: unknown } | null;
    };
    UpdateSkill: { default_version: components["schemas"]["VersionNumber"] };
    /** @description A field that is left out stays as it is, and null clears it. */
    UpdateThread: {
      title?: string | null;
      /** @description Replaces the whole object. A chat's thread keeps its `chat_id`. */
      metadata?: { [key: string]: unknown } | null;
      /** @description For admins. While it is true, the user's messages are stored and sent to webhooks, and start no model call. */
      held?: boolean | null;
    };
    /** @description A field that is left out stays as it is, and null clears it. */
    UpdateVectorStore: {
      name?: string | null;
      metadata?: { [key: string]: unknown } | null;
      expires_after?: components["schemas"]["ExpiresAfter"] | null;
    };
    UpdateVectorStoreFile: { attributes: { [key: string]: unknown } | null };
    UploadFile: {
      /**
       * Format: binary
       * @description Text is UTF-8, unless it has a BOM or its part's Content-Type has a `charset`.
       */
      file: string;
    };
    /** @description The tokens of one model call, or of a whole run. */
    Usage: {
      /**
       * Format: int64
       * @description Includes cached tokens.
       */
      prompt_tokens?: number | null;
      /**
       * Format: int64
       * @description Includes reasoning.
       */
      completion_tokens?: number | null;
      /** Format: int64 */
      total_tokens?: number | null;
      /** Format: int64 */
      reasoning_tokens?: number | null;
      /** Format: int64 */
      cache_read_tokens?: number | null;
      /** Format: int64 */
      cache_write_tokens?: number | null;
      /**
       * Format: double
       * @description The provider's own figure, else computed from the model's `price`.
       */
      cost_usd?: number | null;
      /**
       * @description Some of the figures are Runwire's estimate, because the provider gave none or the call was cut off. Left out
       *     unless it is true.
       */
      estimated?: boolean;
    };
    /** @description A sum of `usage` events. It has only those of `tenant`, `owner`, `agent`, `model` and `day` that it is grouped by. */
    UsageRow: {
      /** @description Also in a row of an owner. Left out for those who have no tenant. */
      tenant?: string | null;
      owner?: components["schemas"]["Owner"] | null;
      agent?: string | null;
      model?: string | null;
      /** Format: date */
      day?: string | null;
      /**
       * Format: int64
       * @description Model calls.
       */
      calls: number;
      /**
       * Format: int64
       * @description Those of them whose figures are estimated.
       */
      estimated_calls: number;
      /** Format: int64 */
      prompt_tokens: number;
      /** Format: int64 */
      completion_tokens: number;
      /** Format: int64 */
      total_tokens: number;
      /** Format: int64 */
      reasoning_tokens: number;
      /** Format: int64 */
      cache_read_tokens: number;
      /** Format: int64 */
      cache_write_tokens: number;
      /**
       * Format: double
       * @description Of the calls whose cost is known; null if there are none.
       */
      cost_usd?: number | null;
    };
    /**
     * @example {
     *       "id": "019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85",
     *       "object": "vector_store",
     *       "owner": "default",
     *       "name": "handbook",
     *       "status": "completed",
     *       "file_counts": {
     *         "in_progress": 0,
     *         "completed": 1,
     *         "failed": 0,
     *         "cancelled": 0,
     *         "total": 1
     *       },
     *       "usage_bytes": 140,
     *       "metadata": {},
     *       "created_at": 1777627800,
     *       "last_active_at": 1777627800
     *     }
     */
    VectorStore: components["schemas"]["Owned"] & {
      id: components["schemas"]["StoreId"];
      object: string;
      name: string;
      description?: string | null;
      /** @description `in_progress` while a file is being indexed, else `completed` or `expired`. */
      status: string;
      file_counts: components["schemas"]["FileCounts"];
      /**
       * Format: int64
       * @description What its index adds to `stored_bytes`.
       */
      usage_bytes: number;
      metadata: { [key: string]: unknown };
      /**
       * Format: int64
       * @description In seconds since 1970, as are the other times.
       */
      created_at: number;
      /** Format: int64 */
      last_active_at: number;
      expires_after?: components["schemas"]["ExpiresAfter"] | null;
      /** Format: int64 */
      expires_at?: number | null;
    };
    /**
     * @example {
     *       "id": "019b7a4e-52c9-7a05-9c27-d84b16f0e3a8",
     *       "object": "vector_store.file",
     *       "vector_store_id": "019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85",
     *       "filename": "hello.txt",
     *       "status": "completed",
     *       "last_error": null,
     *       "attributes": {
     *         "year": 2026
     *       },
     *       "chunking_strategy": {
     *         "type": "static",
     *         "static": {
     *           "max_chunk_size_tokens": 400,
     *           "chunk_overlap_tokens": 50
     *         }
     *       },
     *       "usage_bytes": 140,
     *       "created_at": 1777627800
     *     }
     */
    VectorStoreFile: {
      id: components["schemas"]["FileId"];
      object: string;
      vector_store_id: components["schemas"]["StoreId"];
      filename: string;
      status: components["schemas"]["FileStatus"];
      last_error: components["schemas"]["FileError"] | null;
      attributes: { [key: string]: unknown };
      chunking_strategy: components["schemas"]["ChunkingStrategy"];
      /** Format: int64 */
      usage_bytes: number;
      /**
       * Format: int64
       * @description In seconds since 1970.
       */
      created_at: number;
    };
    /**
     * @example {
     *       "object": "vector_store.file_content.page",
     *       "file_id": "019b7a4e-52c9-7a05-9c27-d84b16f0e3a8",
     *       "filename": "hello.txt",
     *       "attributes": {
     *         "year": 2026
     *       },
     *       "data": [
     *         {
     *           "type": "text",
     *           "text": "Hello"
     *         }
     *       ],
     *       "has_more": false
     *     }
     */
    VectorStoreFileContent: {
      object: string;
      file_id: components["schemas"]["FileId"];
      filename: string;
      attributes: { [key: string]: unknown };
      data: components["schemas"]["PageText"][];
      /** @description Always false. */
      has_more: boolean;
      next_page?: string | null;
    };
    /** @description A version's number, which may be in a string. */
    VersionNumber: string | number;
    /**
     * @example {
     *       "path": "notes/hello.txt",
     *       "type": "file",
     *       "size": 6
     *     }
     */
    WorkspaceEntry: {
      path: string;
      /** @description `file`, `link`, or `folder` for one that is empty. */
      type: string;
      /**
       * Format: int64
       * @description In bytes.
       */
      size: number;
      /** @description Of a link. */
      target?: string | null;
    };
    TextPart: {
      text: string;
      state?: components["schemas"]["ProviderState"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "text";
    };
    /** @description An image or a file: exactly one of `data`, `url` and `file_id`. */
    ImagePart: {
      /** @description Required with `data`. */
      media_type?: string | null;
      /** @description Base64. */
      data?: string | null;
      /** @description Passed to the provider, never fetched by this server. */
      url?: string | null;
      filename?: string | null;
      file_id?: components["schemas"]["FileId"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "image";
    };
    /** @description An image or a file: exactly one of `data`, `url` and `file_id`. */
    FilePart: {
      /** @description Required with `data`. */
      media_type?: string | null;
      /** @description Base64. */
      data?: string | null;
      /** @description Passed to the provider, never fetched by this server. */
      url?: string | null;
      filename?: string | null;
      file_id?: components["schemas"]["FileId"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "file";
    };
    /** @description `text` is for display; a provider gets it back only if it demands it. */
    ReasoningPart: {
      text: string;
      state?: components["schemas"]["ProviderState"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "reasoning";
    };
    ToolCallPart: {
      /** @description Unique within the thread. */
      id: string;
      name: string;
      arguments: { [key: string]: unknown };
      /** @description The model's text where it was not a whole JSON object. `arguments` is then empty, and the call never runs. */
      raw_arguments?: string | null;
      state?: components["schemas"]["ProviderState"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "tool_call";
    };
    /** @description A tool that the provider ran itself. */
    BuiltinToolPart: {
      tool: string;
      result: unknown;
      state?: components["schemas"]["ProviderState"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "builtin_tool";
    };
    TextInputPart: {
      text: string;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "text";
    };
    /** @description An image or a file: exactly one of `data`, `url` and `file_id`. */
    ImageInputPart: {
      /** @description Required with `data`. */
      media_type?: string | null;
      /** @description Base64. */
      data?: string | null;
      /** @description Passed to the provider, never fetched by this server. */
      url?: string | null;
      filename?: string | null;
      file_id?: components["schemas"]["FileId"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "image";
    };
    /** @description An image or a file: exactly one of `data`, `url` and `file_id`. */
    FileInputPart: {
      /** @description Required with `data`. */
      media_type?: string | null;
      /** @description Base64. */
      data?: string | null;
      /** @description Passed to the provider, never fetched by this server. */
      url?: string | null;
      filename?: string | null;
      file_id?: components["schemas"]["FileId"] | null;
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      type: "file";
    };
    /** @description The run must wait: for an earlier run, or for capacity if `behind_run_id` is null. */
    ExecutionQueuedEvent: components["schemas"]["EventEnvelope"] & {
      behind_run_id?: components["schemas"]["RunId"] | null;
      /** @enum {string} */
      kind: "execution_queued";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "execution_queued";
    };
    /**
     * @description The run begins. `provider` and `model` are null for a remote agent, and `agent` too for a message that was
     *     added by itself.
     */
    ExecutionStartEvent: components["schemas"]["EventEnvelope"] & {
      thread_id: components["schemas"]["ThreadId"];
      agent?: string | null;
      provider?: string | null;
      model?: string | null;
      pruner_on: boolean;
      /** @enum {string} */
      kind: "execution_start";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "execution_start";
    };
    /** @description A message joined the thread. */
    MessageCreatedEvent: components["schemas"]["EventEnvelope"] & {
      message: components["schemas"]["Message"];
      /** @enum {string} */
      kind: "message_created";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "message_created";
    };
    /** @description One round of asking the model and running its calls begins. */
    IterationStartEvent: components["schemas"]["EventEnvelope"] & {
      /** Format: int32 */
      iteration_number: number;
      /** Format: int32 */
      max_iterations: number;
      /** @enum {string} */
      kind: "iteration_start";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "iteration_start";
    };
    /** @description The context, estimated at `before` tokens, is being pruned. */
    PruneStartEvent: components["schemas"]["EventEnvelope"] & {
      /** Format: int64 */
      before: number;
      /** @description The model that is asked what to park. */
      curator?: string | null;
      /**
       * Format: int64
       * @description Of the question to that model.
       */
      estimated_tokens?: number | null;
      /** @enum {string} */
      kind: "prune_start";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "prune_start";
    };
    /** @description A model is asked to summarise what is about to be parked, or the next part of it. */
    SummaryRequestEvent: components["schemas"]["EventEnvelope"] & {
      model: string;
      /**
       * Format: int64
       * @description Of the question to that model.
       */
      estimated_tokens?: number | null;
      /** @enum {string} */
      kind: "summary_request";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "summary_request";
    };
    /**
     * @description `parked` blocks are now hidden from the model. `rejected` ones were named by the curator, but are
     *     protected or unknown.
     */
    PruneEndEvent: components["schemas"]["EventEnvelope"] & {
      /** Format: int64 */
      before: number;
      /** Format: int64 */
      after: number;
      parked: components["schemas"]["BlockId"][];
      rejected: string[];
      method: components["schemas"]["PruneMethod"];
      /** @description What all parked messages have established. It replaces the previous one, which stays if this is left out. */
      summary?: string | null;
      /** @enum {string} */
      kind: "prune_end";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "prune_end";
    };
    /** @description A model call begins. `attempt` counts from 1. */
    LlmRequestEvent: components["schemas"]["EventEnvelope"] & {
      model: string;
      message_count: number;
      /** Format: double */
      temperature?: number | null;
      /** Format: int32 */
      attempt: number;
      /**
       * Format: int64
       * @description Of the prompt. It is metered if the provider gives no figure.
       */
      estimated_tokens?: number | null;
      /** @enum {string} */
      kind: "llm_request";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "llm_request";
    };
    /** @description A piece of the answer. */
    LlmStreamChunkEvent: components["schemas"]["EventEnvelope"] & {
      content_chunk: string;
      /** @enum {string} */
      kind: "llm_stream_chunk";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "llm_stream_chunk";
    };
    /** @description A piece of the model's reasoning, for display only. */
    LlmThinkingChunkEvent: components["schemas"]["EventEnvelope"] & {
      thinking_chunk: string;
      /** @enum {string} */
      kind: "llm_thinking_chunk";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "llm_thinking_chunk";
    };
    /** @description Opaque state, which the server stores and replays. */
    ReasoningStateEvent: components["schemas"]["EventEnvelope"] & {
      provider: string;
      state: unknown;
      /** @enum {string} */
      kind: "reasoning_state";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "reasoning_state";
    };
    /** @description The next piece of a call's arguments. `tool_name` may still be partial. */
    ToolCallDeltaEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      tool_name: string;
      arguments_fragment: string;
      /** @enum {string} */
      kind: "tool_call_delta";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_call_delta";
    };
    /** @description The provider ran a tool of its own. */
    BuiltinToolResultEvent: components["schemas"]["EventEnvelope"] & {
      tool: string;
      result: unknown;
      /** @enum {string} */
      kind: "builtin_tool_result";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "builtin_tool_result";
    };
    /** @description What one model call used. */
    UsageEvent: components["schemas"]["EventEnvelope"] & {
      /**
       * Format: int64
       * @description Includes cached tokens.
       */
      prompt_tokens?: number | null;
      /**
       * Format: int64
       * @description Includes reasoning.
       */
      completion_tokens?: number | null;
      /** Format: int64 */
      total_tokens?: number | null;
      /** Format: int64 */
      reasoning_tokens?: number | null;
      /** Format: int64 */
      cache_read_tokens?: number | null;
      /** Format: int64 */
      cache_write_tokens?: number | null;
      /**
       * Format: double
       * @description The provider's own figure, else computed from the model's `price`.
       */
      cost_usd?: number | null;
      /**
       * @description Some of the figures are Runwire's estimate, because the provider gave none or the call was cut off. Left out
       *     unless it is true.
       */
      estimated?: boolean;
      model: string;
      purpose: components["schemas"]["Purpose"];
      /** @enum {string} */
      kind: "usage";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "usage";
    };
    /** @description The model call ended with this answer. */
    LlmResponseEvent: components["schemas"]["EventEnvelope"] & {
      content: string;
      tool_calls: components["schemas"]["ToolCall"][];
      tokens: components["schemas"]["Tokens"];
      /** Format: int64 */
      latency_ms: number;
      stop_reason: components["schemas"]["StopReason"];
      /** @enum {string} */
      kind: "llm_response";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "llm_response";
    };
    /** @description Attempt number `attempt` broke, and its deltas are withdrawn. `model` is tried next. */
    LlmRetryEvent: components["schemas"]["EventEnvelope"] & {
      /** Format: int32 */
      attempt: number;
      /** Format: int64 */
      delay_ms: number;
      reason: string;
      model: string;
      /** @enum {string} */
      kind: "llm_retry";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "llm_retry";
    };
    /** @description The model asked for a call. */
    ToolSelectedEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      tool_name: string;
      arguments: { [key: string]: unknown };
      /** @description The model's text, if it did not parse. */
      raw_arguments?: string | null;
      /** @enum {string} */
      kind: "tool_selected";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_selected";
    };
    /** @description The tool is about to be called. */
    ToolExecutingEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      tool_name: string;
      child_run_id?: components["schemas"]["RunId"] | null;
      /** @enum {string} */
      kind: "tool_executing";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_executing";
    };
    /** @description The call goes on without a request, and its tool has until `expires_at` to post the result. */
    ToolDeferredEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      tool_name: string;
      expires_at: components["schemas"]["Timestamp"];
      /** @enum {string} */
      kind: "tool_deferred";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_deferred";
    };
    /** @description The call has come back without a result. It is made again after a pause that gets what it needs. */
    ToolSuspendedEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      tool_name: string;
      cause: components["schemas"]["Suspension"];
      /** @enum {string} */
      kind: "tool_suspended";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_suspended";
    };
    /** @description A running tool reports how far it is. */
    ToolProgressEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      /** Format: double */
      progress: number;
      /** Format: double */
      total?: number | null;
      message?: string | null;
      /** @enum {string} */
      kind: "tool_progress";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_progress";
    };
    /** @description The call succeeded. */
    ToolResultEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      tool_name: string;
      result: string;
      /** Format: int64 */
      duration_ms: number;
      block_id: components["schemas"]["BlockId"];
      /** @enum {string} */
      kind: "tool_result";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_result";
    };
    /** @description The call did not succeed. The model is told, and the run goes on. */
    ToolErrorEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      tool_name: string;
      error: string;
      code: components["schemas"]["ToolErrorCode"];
      block_id: components["schemas"]["BlockId"];
      /** @enum {string} */
      kind: "tool_error";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "tool_error";
    };
    /** @description The call that has just ended has written a file under `outputs/`. */
    FileCreatedEvent: components["schemas"]["EventEnvelope"] & {
      tool_call_id: string;
      file: components["schemas"]["OutputFile"];
      /** @enum {string} */
      kind: "file_created";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "file_created";
    };
    /** @description A hook has given its verdict, or has failed to. */
    HookResultEvent: components["schemas"]["EventEnvelope"] & {
      hook: string;
      point: components["schemas"]["HookPoint"];
      action: components["schemas"]["HookAction"];
      /** @description The call whose arguments or result were checked. */
      tool_call_id?: string | null;
      /** @description In the hook's own words. */
      reason?: string | null;
      /** @description Why the hook gave no verdict. `action` is then its `on_error`. */
      error?: string | null;
      approver?: components["schemas"]["Approver"] | null;
      /** @enum {string} */
      kind: "hook_result";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "hook_result";
    };
    /** @description A request to a remote agent begins. */
    RemoteStartEvent: components["schemas"]["EventEnvelope"] & {
      /**
       * Format: int64
       * @description Of the messages. It is metered if the agent gives no figure.
       */
      estimated_tokens?: number | null;
      /** @enum {string} */
      kind: "remote_start";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "remote_start";
    };
    /** @description The remote agent has finished that request. */
    RemoteEndEvent: components["schemas"]["EventEnvelope"] & {
      /** @enum {string} */
      kind: "remote_end";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "remote_end";
    };
    /** @description A remote agent's whole state. */
    StateSnapshotEvent: components["schemas"]["EventEnvelope"] & {
      state: unknown;
      /** @enum {string} */
      kind: "state_snapshot";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "state_snapshot";
    };
    /** @description A JSON Patch to that state. */
    StateDeltaEvent: components["schemas"]["EventEnvelope"] & {
      patch: unknown[];
      /** @enum {string} */
      kind: "state_delta";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "state_delta";
    };
    /** @description An event of a remote agent's own. */
    CustomEvent: components["schemas"]["EventEnvelope"] & {
      name: string;
      value: unknown;
      /** @enum {string} */
      kind: "custom";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "custom";
    };
    /** @description The run waits for answers to its pending actions. */
    ExecutionPausedEvent: components["schemas"]["EventEnvelope"] & {
      pending_actions: components["schemas"]["PendingAction"][];
      /** @enum {string} */
      kind: "execution_paused";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "execution_paused";
    };
    /** @description The run goes on after a pause, a crash or a deploy. `actions` is empty unless a pause was answered. */
    ExecutionResumedEvent: components["schemas"]["EventEnvelope"] & {
      reason: components["schemas"]["ResumeReason"];
      actions: components["schemas"]["Action"][];
      /** @enum {string} */
      kind: "execution_resumed";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "execution_resumed";
    };
    /** @description The message that follows was sent with `"on_busy": "steer"`. */
    ExecutionSteeredEvent: components["schemas"]["EventEnvelope"] & {
      /** @enum {string} */
      kind: "execution_steered";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "execution_steered";
    };
    /** @description All that this run's sub-agents, and theirs, wait for now. Empty once none is paused. */
    SubagentPausedEvent: components["schemas"]["EventEnvelope"] & {
      pending_actions: components["schemas"]["PendingAction"][];
      /** @enum {string} */
      kind: "subagent_paused";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "subagent_paused";
    };
    /** @description A remark for whoever is watching. */
    InfoEvent: components["schemas"]["EventEnvelope"] & {
      message: string;
      /** @enum {string} */
      kind: "info";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "info";
    };
    /** @description Something failed, and the run goes on. */
    WarningEvent: components["schemas"]["EventEnvelope"] & {
      message: string;
      /** @enum {string} */
      kind: "warning";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "warning";
    };
    /** @description The model still wanted more when `max_iterations` was reached. */
    IterationLimitEvent: components["schemas"]["EventEnvelope"] & {
      /** Format: int32 */
      iterations_used: number;
      /** @enum {string} */
      kind: "iteration_limit";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "iteration_limit";
    };
    /** @description The run failed. `traceback` is the chain of causes. */
    ExecutionErrorEvent: components["schemas"]["EventEnvelope"] & {
      error_type: components["schemas"]["ErrorType"];
      message: string;
      traceback?: string | null;
      /** @enum {string} */
      kind: "execution_error";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "execution_error";
    };
    /** @description The last event of every run. */
    ExecutionCompleteEvent: components["schemas"]["EventEnvelope"] & {
      status: components["schemas"]["RunStatus"];
      stop_reason: components["schemas"]["StopReason"];
      /** Format: int64 */
      duration_ms: number;
      /** Format: int64 */
      total_tokens?: number | null;
      /** Format: double */
      cost_usd?: number | null;
      /** @enum {string} */
      kind: "execution_complete";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "execution_complete";
    };
    OpenAiError: { error: { message: string; type: string; param: string | null; code: string } };
  };
  responses: {
    /** @description An error */
    Error: {
      headers: {
        /** @description On a 429 or 503: the seconds to wait */
        "Retry-After"?: number;
        /** @description On a 401 */
        "WWW-Authenticate"?: string;
        [name: string]: unknown;
      };
      content: { "application/json": components["schemas"]["Error"] };
    };
    /** @description An error, in OpenAI's shape */
    OpenAiError: {
      headers: { [name: string]: unknown };
      content: { "application/json": components["schemas"]["OpenAiError"] };
    };
  };
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type Action = components["schemas"]["Action"];
export type ActionType = components["schemas"]["ActionType"];
export type AddFileBatch = components["schemas"]["AddFileBatch"];
export type AddMessage = components["schemas"]["AddMessage"];
export type AddVectorStoreFile = components["schemas"]["AddVectorStoreFile"];
export type AgUiContext = components["schemas"]["AgUiContext"];
export type AgUiHistory = components["schemas"]["AgUiHistory"];
export type AgUiRequest = components["schemas"]["AgUiRequest"];
export type AgUiResumeEntry = components["schemas"]["AgUiResumeEntry"];
export type AgUiTool = components["schemas"]["AgUiTool"];
export type Agent = components["schemas"]["Agent"];
export type AgentDefinition = components["schemas"]["AgentDefinition"];
export type AgentTool = components["schemas"]["AgentTool"];
export type AgentVersion = components["schemas"]["AgentVersion"];
export type AiSdkHistory = components["schemas"]["AiSdkHistory"];
export type AiSdkMessage = components["schemas"]["AiSdkMessage"];
export type AiSdkRequest = components["schemas"]["AiSdkRequest"];
export type AnswerActions = components["schemas"]["AnswerActions"];
export type Approver = components["schemas"]["Approver"];
export type Attachment = components["schemas"]["Attachment"];
export type BatchId = components["schemas"]["BatchId"];
export type Block = components["schemas"]["Block"];
export type BlockId = components["schemas"]["BlockId"];
export type BuiltinTool = components["schemas"]["BuiltinTool"];
export type CallbackReceipt = components["schemas"]["CallbackReceipt"];
export type CallbackStatus = components["schemas"]["CallbackStatus"];
export type Chat = components["schemas"]["Chat"];
export type Chunking = components["schemas"]["Chunking"];
export type ChunkingStrategy = components["schemas"]["ChunkingStrategy"];
export type Citation = components["schemas"]["Citation"];
export type ConfirmSignIn = components["schemas"]["ConfirmSignIn"];
export type CreateKey = components["schemas"]["CreateKey"];
export type CreateMemory = components["schemas"]["CreateMemory"];
export type CreateRun = components["schemas"]["CreateRun"];
export type CreateSchedule = components["schemas"]["CreateSchedule"];
export type CreateThread = components["schemas"]["CreateThread"];
export type CreateTicket = components["schemas"]["CreateTicket"];
export type CreateTrial = components["schemas"]["CreateTrial"];
export type CreateVectorStore = components["schemas"]["CreateVectorStore"];
export type CreatedKey = components["schemas"]["CreatedKey"];
export type Credential = components["schemas"]["Credential"];
export type DeletedFile = components["schemas"]["DeletedFile"];
export type DeletedSkill = components["schemas"]["DeletedSkill"];
export type DeletedSkillVersion = components["schemas"]["DeletedSkillVersion"];
export type DeletedVectorStore = components["schemas"]["DeletedVectorStore"];
export type DeletedVectorStoreFile = components["schemas"]["DeletedVectorStoreFile"];
export type Effort = components["schemas"]["Effort"];
export type Error = components["schemas"]["Error"];
export type ErrorCode = components["schemas"]["ErrorCode"];
export type ErrorDetail = components["schemas"]["ErrorDetail"];
export type ErrorType = components["schemas"]["ErrorType"];
export type Event = components["schemas"]["Event"];
export type EventEnvelope = components["schemas"]["EventEnvelope"];
export type ExpiresAfter = components["schemas"]["ExpiresAfter"];
export type File = components["schemas"]["File"];
export type FileBatch = components["schemas"]["FileBatch"];
export type FileCounts = components["schemas"]["FileCounts"];
export type FileError = components["schemas"]["FileError"];
export type FileErrorCode = components["schemas"]["FileErrorCode"];
export type FileId = components["schemas"]["FileId"];
export type FileObject = components["schemas"]["FileObject"];
export type FileStatus = components["schemas"]["FileStatus"];
export type FiringCounts = components["schemas"]["FiringCounts"];
export type FiringOutcome = components["schemas"]["FiringOutcome"];
export type FiringStatus = components["schemas"]["FiringStatus"];
export type ForkThread = components["schemas"]["ForkThread"];
export type GivenResult = components["schemas"]["GivenResult"];
export type Grants = components["schemas"]["Grants"];
export type Health = components["schemas"]["Health"];
export type HookAction = components["schemas"]["HookAction"];
export type HookPoint = components["schemas"]["HookPoint"];
export type HookVerdict = components["schemas"]["HookVerdict"];
export type Identity = components["schemas"]["Identity"];
export type ImportedCall = components["schemas"]["ImportedCall"];
export type ImportedMessage = components["schemas"]["ImportedMessage"];
export type Input = components["schemas"]["Input"];
export type InputPart = components["schemas"]["InputPart"];
export type Key = components["schemas"]["Key"];
export type KeyId = components["schemas"]["KeyId"];
export type ListSkill = components["schemas"]["List_Skill"];
export type ListSkillVersion = components["schemas"]["List_SkillVersion"];
export type ListVectorStore = components["schemas"]["List_VectorStore"];
export type ListVectorStoreFile = components["schemas"]["List_VectorStoreFile"];
export type Memory = components["schemas"]["Memory"];
export type MemoryId = components["schemas"]["MemoryId"];
export type MemoryText = components["schemas"]["MemoryText"];
export type Message = components["schemas"]["Message"];
export type MessageBody = components["schemas"]["MessageBody"];
export type MessageId = components["schemas"]["MessageId"];
export type OnBusy = components["schemas"]["OnBusy"];
export type OpenAiChatRequest = components["schemas"]["OpenAiChatRequest"];
export type OpenAiConversationRequest = components["schemas"]["OpenAiConversationRequest"];
export type OpenAiResponseRequest = components["schemas"]["OpenAiResponseRequest"];
export type OutputFile = components["schemas"]["OutputFile"];
export type Owned = components["schemas"]["Owned"];
export type Owner = components["schemas"]["Owner"];
export type PageText = components["schemas"]["PageText"];
export type PageAgent = components["schemas"]["Page_Agent"];
export type PageAgentVersion = components["schemas"]["Page_AgentVersion"];
export type PageChat = components["schemas"]["Page_Chat"];
export type PageCredential = components["schemas"]["Page_Credential"];
export type PageFileObject = components["schemas"]["Page_FileObject"];
export type PageKey = components["schemas"]["Page_Key"];
export type PageMemory = components["schemas"]["Page_Memory"];
export type PageMessage = components["schemas"]["Page_Message"];
export type PageRun = components["schemas"]["Page_Run"];
export type PageSchedule = components["schemas"]["Page_Schedule"];
export type PageTenant = components["schemas"]["Page_Tenant"];
export type PageTenantCredential = components["schemas"]["Page_TenantCredential"];
export type PageThread = components["schemas"]["Page_Thread"];
export type PageUsageRow = components["schemas"]["Page_UsageRow"];
export type PageWorkspaceEntry = components["schemas"]["Page_WorkspaceEntry"];
export type Part = components["schemas"]["Part"];
export type PendingAction = components["schemas"]["PendingAction"];
export type PostCallback = components["schemas"]["PostCallback"];
export type PreviewSchedule = components["schemas"]["PreviewSchedule"];
export type ProtectedResource = components["schemas"]["ProtectedResource"];
export type ProviderState = components["schemas"]["ProviderState"];
export type PruneMethod = components["schemas"]["PruneMethod"];
export type PrunerDefinition = components["schemas"]["PrunerDefinition"];
export type PublishAgent = components["schemas"]["PublishAgent"];
export type Purpose = components["schemas"]["Purpose"];
export type PutCredential = components["schemas"]["PutCredential"];
export type PutTenantCredential = components["schemas"]["PutTenantCredential"];
export type Question = components["schemas"]["Question"];
export type Quota = components["schemas"]["Quota"];
export type QuotaStatus = components["schemas"]["QuotaStatus"];
export type ReplayRun = components["schemas"]["ReplayRun"];
export type ReplayTools = components["schemas"]["ReplayTools"];
export type ResumeReason = components["schemas"]["ResumeReason"];
export type RetryRun = components["schemas"]["RetryRun"];
export type Role = components["schemas"]["Role"];
export type Run = components["schemas"]["Run"];
export type RunError = components["schemas"]["RunError"];
export type RunId = components["schemas"]["RunId"];
export type RunOutcome = components["schemas"]["RunOutcome"];
export type RunSettings = components["schemas"]["RunSettings"];
export type RunStatus = components["schemas"]["RunStatus"];
export type Schedule = components["schemas"]["Schedule"];
export type ScheduleId = components["schemas"]["ScheduleId"];
export type SchedulePreview = components["schemas"]["SchedulePreview"];
export type SearchResult = components["schemas"]["SearchResult"];
export type SearchResults = components["schemas"]["SearchResults"];
export type SearchVectorStore = components["schemas"]["SearchVectorStore"];
export type SignIn = components["schemas"]["SignIn"];
export type Skill = components["schemas"]["Skill"];
export type SkillFiles = components["schemas"]["SkillFiles"];
export type SkillId = components["schemas"]["SkillId"];
export type SkillVersion = components["schemas"]["SkillVersion"];
export type SkillVersionId = components["schemas"]["SkillVersionId"];
export type StopReason = components["schemas"]["StopReason"];
export type StopSequences = components["schemas"]["StopSequences"];
export type StoreId = components["schemas"]["StoreId"];
export type Suspension = components["schemas"]["Suspension"];
export type Tenant = components["schemas"]["Tenant"];
export type TenantCredential = components["schemas"]["TenantCredential"];
export type Thread = components["schemas"]["Thread"];
export type ThreadId = components["schemas"]["ThreadId"];
export type Ticket = components["schemas"]["Ticket"];
export type Timestamp = components["schemas"]["Timestamp"];
export type Tokens = components["schemas"]["Tokens"];
export type ToolCall = components["schemas"]["ToolCall"];
export type ToolChoice = components["schemas"]["ToolChoice"];
export type ToolErrorCode = components["schemas"]["ToolErrorCode"];
export type ToolSpec = components["schemas"]["ToolSpec"];
export type UpdateChat = components["schemas"]["UpdateChat"];
export type UpdateRun = components["schemas"]["UpdateRun"];
export type UpdateSchedule = components["schemas"]["UpdateSchedule"];
export type UpdateSkill = components["schemas"]["UpdateSkill"];
export type UpdateThread = components["schemas"]["UpdateThread"];
export type UpdateVectorStore = components["schemas"]["UpdateVectorStore"];
export type UpdateVectorStoreFile = components["schemas"]["UpdateVectorStoreFile"];
export type UploadFile = components["schemas"]["UploadFile"];
export type Usage = components["schemas"]["Usage"];
export type UsageRow = components["schemas"]["UsageRow"];
export type VectorStore = components["schemas"]["VectorStore"];
export type VectorStoreFile = components["schemas"]["VectorStoreFile"];
export type VectorStoreFileContent = components["schemas"]["VectorStoreFileContent"];
export type VersionNumber = components["schemas"]["VersionNumber"];
export type WorkspaceEntry = components["schemas"]["WorkspaceEntry"];
export type TextPart = components["schemas"]["TextPart"];
export type ImagePart = components["schemas"]["ImagePart"];
export type FilePart = components["schemas"]["FilePart"];
export type ReasoningPart = components["schemas"]["ReasoningPart"];
export type ToolCallPart = components["schemas"]["ToolCallPart"];
export type BuiltinToolPart = components["schemas"]["BuiltinToolPart"];
export type TextInputPart = components["schemas"]["TextInputPart"];
export type ImageInputPart = components["schemas"]["ImageInputPart"];
export type FileInputPart = components["schemas"]["FileInputPart"];
export type ExecutionQueuedEvent = components["schemas"]["ExecutionQueuedEvent"];
export type ExecutionStartEvent = components["schemas"]["ExecutionStartEvent"];
export type MessageCreatedEvent = components["schemas"]["MessageCreatedEvent"];
export type IterationStartEvent = components["schemas"]["IterationStartEvent"];
export type PruneStartEvent = components["schemas"]["PruneStartEvent"];
export type SummaryRequestEvent = components["schemas"]["SummaryRequestEvent"];
export type PruneEndEvent = components["schemas"]["PruneEndEvent"];
export type LlmRequestEvent = components["schemas"]["LlmRequestEvent"];
export type LlmStreamChunkEvent = components["schemas"]["LlmStreamChunkEvent"];
export type LlmThinkingChunkEvent = components["schemas"]["LlmThinkingChunkEvent"];
export type ReasoningStateEvent = components["schemas"]["ReasoningStateEvent"];
export type ToolCallDeltaEvent = components["schemas"]["ToolCallDeltaEvent"];
export type BuiltinToolResultEvent = components["schemas"]["BuiltinToolResultEvent"];
export type UsageEvent = components["schemas"]["UsageEvent"];
export type LlmResponseEvent = components["schemas"]["LlmResponseEvent"];
export type LlmRetryEvent = components["schemas"]["LlmRetryEvent"];
export type ToolSelectedEvent = components["schemas"]["ToolSelectedEvent"];
export type ToolExecutingEvent = components["schemas"]["ToolExecutingEvent"];
export type ToolDeferredEvent = components["schemas"]["ToolDeferredEvent"];
export type ToolSuspendedEvent = components["schemas"]["ToolSuspendedEvent"];
export type ToolProgressEvent = components["schemas"]["ToolProgressEvent"];
export type ToolResultEvent = components["schemas"]["ToolResultEvent"];
export type ToolErrorEvent = components["schemas"]["ToolErrorEvent"];
export type FileCreatedEvent = components["schemas"]["FileCreatedEvent"];
export type HookResultEvent = components["schemas"]["HookResultEvent"];
export type RemoteStartEvent = components["schemas"]["RemoteStartEvent"];
export type RemoteEndEvent = components["schemas"]["RemoteEndEvent"];
export type StateSnapshotEvent = components["schemas"]["StateSnapshotEvent"];
export type StateDeltaEvent = components["schemas"]["StateDeltaEvent"];
export type CustomEvent = components["schemas"]["CustomEvent"];
export type ExecutionPausedEvent = components["schemas"]["ExecutionPausedEvent"];
export type ExecutionResumedEvent = components["schemas"]["ExecutionResumedEvent"];
export type ExecutionSteeredEvent = components["schemas"]["ExecutionSteeredEvent"];
export type SubagentPausedEvent = components["schemas"]["SubagentPausedEvent"];
export type InfoEvent = components["schemas"]["InfoEvent"];
export type WarningEvent = components["schemas"]["WarningEvent"];
export type IterationLimitEvent = components["schemas"]["IterationLimitEvent"];
export type ExecutionErrorEvent = components["schemas"]["ExecutionErrorEvent"];
export type ExecutionCompleteEvent = components["schemas"]["ExecutionCompleteEvent"];
export type OpenAiError = components["schemas"]["OpenAiError"];
export type ResponseError = components["responses"]["Error"];
export type ResponseOpenAiError = components["responses"]["OpenAiError"];
export type $defs = Record<string, never>;
export interface operations {
  list_threads: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        external_id?: string;
        /** @description Only threads whose title and preview hold each of these words, in any case, also as part of a longer word. */
        q?: string;
        /** @description Only threads that have been handed to a person, or only the others. */
        held?: boolean;
        /** @description Only what has these values. */
        metadata?: { [key: string]: string };
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of threads */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Thread"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_thread: {
    parameters: {
      query?: never;
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "title": "Trip"
         *     }
         */
        "application/json": components["schemas"]["CreateThread"];
      };
    };
    responses: {
      /** @description The thread that already has this `external_id` */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Thread"] };
      };
      /** @description The new thread */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Thread"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_thread: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The thread */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Thread"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_thread: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  update_thread: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "title": "Trip to Oslo"
         *     }
         */
        "application/json": components["schemas"]["UpdateThread"];
      };
    };
    responses: {
      /** @description The changed thread */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Thread"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  fork_thread: {
    parameters: {
      query?: never;
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: { content: { "application/json": components["schemas"]["ForkThread"] } };
    responses: {
      /** @description The new thread */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Thread"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_messages: {
    parameters: {
      query?: { limit?: number; cursor?: string; order?: "asc" | "desc" };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description A page of messages */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Message"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  add_message: {
    parameters: {
      query?: never;
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "role": "user",
         *       "content": "Hello"
         *     }
         */
        "application/json": components["schemas"]["AddMessage"];
      };
    };
    responses: {
      /** @description The new message */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Message"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_runs: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        status?: components["schemas"]["RunStatus"];
        /** @description Only the runs that this schedule has started. */
        schedule_id?: components["schemas"]["ScheduleId"];
        /** @description The agent's name. */
        agent?: string;
        /** @description Only runs that failed with this. */
        error_type?: components["schemas"]["ErrorType"];
        /** @description Only trials, or none. */
        trial?: boolean;
        /** @description Only the runs that this one started, such as its sub-agents'. */
        parent_run_id?: components["schemas"]["RunId"];
        /** @description Only runs created later than this. */
        created_after?: components["schemas"]["Timestamp"];
        /** @description Only runs created earlier than this. */
        created_before?: components["schemas"]["Timestamp"];
        /** @description Only what has these values. */
        metadata?: { [key: string]: string };
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of runs */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_run: {
    parameters: {
      query?: {
        /** @description Send only these kinds, separated by commas. */
        kinds?: string;
        /** @description Add `event: KIND` to each frame, for `addEventListener`. */
        named?: boolean;
        /** @description Also send the events of sub-agents, and of theirs. Ids then say where each of them stands. */
        subagents?: boolean;
        /** @description Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts. */
        compact?: boolean;
      };
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "input": "Hello",
         *       "stream": false
         *     }
         */
        "application/json": components["schemas"]["CreateRun"];
      };
    };
    responses: {
      /** @description The run's events, or the run once it has ended or paused */
      200: {
        headers: { [name: string]: unknown };
        content: {
          "application/json": components["schemas"]["Run"];
          /**
           * @example id: 6
           *     data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
           */
          "text/event-stream": {
            /** @description `SEQ`, or `TURN:SEQ` in a thread's stream. Send the last one as `Last-Event-ID` or `?after=` to resume. */
            id?: string;
            /** @description The event's `kind`. Only with `?named=true`. */
            event?: string;
            /** @description One event, as a line of JSON. */
            data: string;
          };
        };
      };
      /** @description The run, which goes on in the background */
      202: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_thread_runs: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        status?: components["schemas"]["RunStatus"];
        /** @description Only the runs that this schedule has started. */
        schedule_id?: components["schemas"]["ScheduleId"];
        /** @description The agent's name. */
        agent?: string;
        /** @description Only runs that failed with this. */
        error_type?: components["schemas"]["ErrorType"];
        /** @description Only trials, or none. */
        trial?: boolean;
        /** @description Only the runs that this one started, such as its sub-agents'. */
        parent_run_id?: components["schemas"]["RunId"];
        /** @description Only runs created later than this. */
        created_after?: components["schemas"]["Timestamp"];
        /** @description Only runs created earlier than this. */
        created_before?: components["schemas"]["Timestamp"];
        /** @description Only what has these values. */
        metadata?: { [key: string]: string };
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description A page of runs */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_thread_run: {
    parameters: {
      query?: {
        /** @description Send only these kinds, separated by commas. */
        kinds?: string;
        /** @description Add `event: KIND` to each frame, for `addEventListener`. */
        named?: boolean;
        /** @description Also send the events of sub-agents, and of theirs. Ids then say where each of them stands. */
        subagents?: boolean;
        /** @description Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts. */
        compact?: boolean;
      };
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "input": "Hello"
         *     }
         */
        "application/json": components["schemas"]["CreateRun"];
      };
    };
    responses: {
      /** @description The run's events, or the run once it has ended or paused */
      200: {
        headers: { [name: string]: unknown };
        content: {
          "application/json": components["schemas"]["Run"];
          /**
           * @example id: 6
           *     data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
           */
          "text/event-stream": {
            /** @description `SEQ`, or `TURN:SEQ` in a thread's stream. Send the last one as `Last-Event-ID` or `?after=` to resume. */
            id?: string;
            /** @description The event's `kind`. Only with `?named=true`. */
            event?: string;
            /** @description One event, as a line of JSON. */
            data: string;
          };
        };
      };
      /** @description The run, which goes on in the background */
      202: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  retry_run: {
    parameters: {
      query?: {
        /** @description Send only these kinds, separated by commas. */
        kinds?: string;
        /** @description Add `event: KIND` to each frame, for `addEventListener`. */
        named?: boolean;
        /** @description Also send the events of sub-agents, and of theirs. Ids then say where each of them stands. */
        subagents?: boolean;
        /** @description Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts. */
        compact?: boolean;
      };
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "stream": false
         *     }
         */
        "application/json": components["schemas"]["RetryRun"];
      };
    };
    responses: {
      /** @description The new run's events, or that run once it has ended or paused */
      200: {
        headers: { [name: string]: unknown };
        content: {
          "application/json": components["schemas"]["Run"];
          /**
           * @example id: 6
           *     data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
           */
          "text/event-stream": {
            /** @description `SEQ`, or `TURN:SEQ` in a thread's stream. Send the last one as `Last-Event-ID` or `?after=` to resume. */
            id?: string;
            /** @description The event's `kind`. Only with `?named=true`. */
            event?: string;
            /** @description One event, as a line of JSON. */
            data: string;
          };
        };
      };
      /** @description The new run, which goes on in the background */
      202: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_run: {
    parameters: {
      query?: {
        /** @description Hold the answer for up to this many seconds, until the run ends or pauses. */
        wait?: number;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The run */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  update_run: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "metadata": {
         *         "rating": 5
         *       }
         *     }
         */
        "application/json": components["schemas"]["UpdateRun"];
      };
    };
    responses: {
      /** @description The changed run */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  cancel_run: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The run */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_run_settings: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The settings */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /**
           * @example {
           *       "context": {
           *         "customer": 7
           *       }
           *     }
           */
          "application/json": components["schemas"]["RunSettings"];
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_model_request: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        id: string;
        /**
         * @description Counts the run's `llm_request` events, from 1
         * @example 1
         */
        n: number;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The request's body */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /**
           * @example {
           *       "model": "gpt-5",
           *       "messages": [
           *         {
           *           "role": "user",
           *           "content": "Hello"
           *         }
           *       ],
           *       "stream": true
           *     }
           */
          "application/json": { [key: string]: unknown };
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  replay_run: {
    parameters: {
      query?: {
        /** @description Send only these kinds, separated by commas. */
        kinds?: string;
        /** @description Add `event: KIND` to each frame, for `addEventListener`. */
        named?: boolean;
        /** @description Also send the events of sub-agents, and of theirs. Ids then say where each of them stands. */
        subagents?: boolean;
        /** @description Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts. */
        compact?: boolean;
      };
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "instructions": "Be brief.",
         *       "stream": false
         *     }
         */
        "application/json": components["schemas"]["ReplayRun"];
      };
    };
    responses: {
      /** @description The new run's events, or that run once it has ended or paused */
      200: {
        headers: { [name: string]: unknown };
        content: {
          "application/json": components["schemas"]["Run"];
          /**
           * @example id: 6
           *     data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
           */
          "text/event-stream": {
            /** @description `SEQ`, or `TURN:SEQ` in a thread's stream. Send the last one as `Last-Event-ID` or `?after=` to resume. */
            id?: string;
            /** @description The event's `kind`. Only with `?named=true`. */
            event?: string;
            /** @description One event, as a line of JSON. */
            data: string;
          };
        };
      };
      /** @description The new run, which goes on in the background */
      202: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_trial: {
    parameters: {
      query?: {
        /** @description Send only these kinds, separated by commas. */
        kinds?: string;
        /** @description Add `event: KIND` to each frame, for `addEventListener`. */
        named?: boolean;
        /** @description Also send the events of sub-agents, and of theirs. Ids then say where each of them stands. */
        subagents?: boolean;
        /** @description Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts. */
        compact?: boolean;
      };
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "run": {
         *         "input": "Hello",
         *         "stream": false
         *       },
         *       "tools": [
         *         {
         *           "name": "weather",
         *           "result": "Snow"
         *         }
         *       ]
         *     }
         */
        "application/json": components["schemas"]["CreateTrial"];
      };
    };
    responses: {
      /** @description The run's events, or the run once it has ended */
      200: {
        headers: { [name: string]: unknown };
        content: {
          "application/json": components["schemas"]["Run"];
          /**
           * @example id: 6
           *     data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
           */
          "text/event-stream": { id?: string; event?: string; data: string };
        };
      };
      /** @description The run, which goes on in the background */
      202: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  answer_actions: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "actions": [
         *         {
         *           "tool_call_id": "$TOOL_CALL_ID",
         *           "approved": true
         *         }
         *       ]
         *     }
         */
        "application/json": components["schemas"]["AnswerActions"];
      };
    };
    responses: {
      /** @description The run */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Run"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  post_callback: {
    parameters: { query?: never; header?: never; path: { id: string } };
    requestBody: {
      content: {
        /**
         * @example {
         *       "result": "Done"
         *     }
         */
        "application/json": components["schemas"]["PostCallback"];
      };
    };
    responses: {
      /** @description What became of the post */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["CallbackReceipt"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  stream_run: {
    parameters: {
      query?: {
        /** @description Start after the event with this id. `Last-Event-ID` overrides it. */
        after?: string;
        /** @description Send only these kinds, separated by commas. */
        kinds?: string;
        /** @description Add `event: KIND` to each frame, for `addEventListener`. */
        named?: boolean;
        /** @description Also send the events of sub-agents, and of theirs. Ids then say where each of them stands. */
        subagents?: boolean;
        /** @description Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts. */
        compact?: boolean;
        /** @description In place of `Authorization`: from `POST /v1/threads/{id}/tickets`. */
        ticket?: string;
      };
      header?: {
        "Last-Event-ID"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The run's events */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /**
           * @example id: 6
           *     data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
           */
          "text/event-stream": {
            /** @description `SEQ`, or `TURN:SEQ` in a thread's stream. Send the last one as `Last-Event-ID` or `?after=` to resume. */
            id?: string;
            /** @description The event's `kind`. Only with `?named=true`. */
            event?: string;
            /** @description One event, as a line of JSON. */
            data: string;
          };
        };
      };
      /** @description The run has ended, and nothing is left to send */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  stream_thread: {
    parameters: {
      query?: {
        /** @description Start after the event with this id. `Last-Event-ID` overrides it. */
        after?: string;
        /** @description Send only these kinds, separated by commas. */
        kinds?: string;
        /** @description Add `event: KIND` to each frame, for `addEventListener`. */
        named?: boolean;
        /** @description Also send the events of sub-agents, and of theirs. Ids then say where each of them stands. */
        subagents?: boolean;
        /** @description Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts. */
        compact?: boolean;
        /** @description In place of `Authorization`: from `POST /v1/threads/{id}/tickets`. */
        ticket?: string;
      };
      header?: {
        "Last-Event-ID"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The thread's events */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /**
           * @example id: 1:6
           *     data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
           */
          "text/event-stream": {
            /** @description `SEQ`, or `TURN:SEQ` in a thread's stream. Send the last one as `Last-Event-ID` or `?after=` to resume. */
            id?: string;
            /** @description The event's `kind`. Only with `?named=true`. */
            event?: string;
            /** @description One event, as a line of JSON. */
            data: string;
          };
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_ticket: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: { content: { "application/json": components["schemas"]["CreateTicket"] | null } };
    responses: {
      /** @description The new ticket */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Ticket"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_chats: {
    parameters: {
      query?: {
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of chats */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Chat"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_chat: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        chat_id: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The chat */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Chat"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_chat: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        chat_id: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  update_chat: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        chat_id: string;
      };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "title": "Trip"
         *     }
         */
        "application/json": components["schemas"]["UpdateChat"];
      };
    };
    responses: {
      /** @description The changed chat */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Chat"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_workspace: {
    parameters: {
      query?: {
        /** @description A message's `id` or `block_id`, for the workspace as it was after that message and before the next. */
        at?: string;
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description A page of files */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_WorkspaceEntry"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_workspace_file: {
    parameters: {
      query?: {
        /** @description A message's `id` or `block_id`, for the workspace as it was after that message and before the next. */
        at?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        id: string;
        /** @example notes/hello.txt */
        path: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The file's bytes */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example Hello */
          "*/*": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  put_workspace_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        id: string;
        /** @example notes/hello.txt */
        path: string;
      };
    };
    requestBody: { content: { "application/octet-stream": string } };
    responses: {
      /** @description The file */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["WorkspaceEntry"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_workspace_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        id: string;
        /** @example notes/hello.txt */
        path: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_linked_file: {
    parameters: { query?: never; header?: never; path?: never };
    requestBody?: never;
    responses: {
      /** @description The file's bytes */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example Hello */
          "*/*": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_schedules: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        /** @description Only what has these values. */
        metadata?: { [key: string]: string };
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of schedules */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Schedule"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_schedule: {
    parameters: {
      query?: never;
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "cron": "0 9 * * MON",
         *       "run": {
         *         "input": "Plan my week"
         *       },
         *       "paused": true
         *     }
         */
        "application/json": components["schemas"]["CreateSchedule"];
      };
    };
    responses: {
      /** @description The schedule */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Schedule"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  preview_schedule: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "cron": "0 9 * * MON",
         *       "timezone": "Europe/Oslo"
         *     }
         */
        "application/json": components["schemas"]["PreviewSchedule"];
      };
    };
    responses: {
      /** @description The times */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["SchedulePreview"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_schedule: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The schedule */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Schedule"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_schedule: {
    parameters: {
      query?: never;
      header?: {
        /** @description An `ETag`. Any but the current one is a 412 */
        "If-Match"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description It is gone */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  update_schedule: {
    parameters: {
      query?: never;
      header?: {
        /** @description An `ETag`. Any but the current one is a 412 */
        "If-Match"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "cron": "0 8 * * MON"
         *     }
         */
        "application/json": components["schemas"]["UpdateSchedule"];
      };
    };
    responses: {
      /** @description The schedule */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Schedule"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_files: {
    parameters: {
      query?: {
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of files */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_FileObject"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  upload_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody: { content: { "multipart/form-data": components["schemas"]["UploadFile"] } };
    responses: {
      /** @description The new file */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["FileObject"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The file */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["FileObject"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  delete_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted, for `Accept: application/json`, which OpenAI's SDKs send */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /**
           * @example {
           *       "id": "019b7a4e-52c9-7a05-9c27-d84b16f0e3a8",
           *       "object": "file",
           *       "deleted": true
           *     }
           */
          "application/json": components["schemas"]["DeletedFile"];
        };
      };
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  download_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The bytes that were uploaded */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example Hello */
          "*/*": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_linked_attachment: {
    parameters: { query?: never; header?: never; path?: never };
    requestBody?: never;
    responses: {
      /** @description The attachment's bytes */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example Hello */
          "*/*": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_memories: {
    parameters: {
      query?: {
        /** @description Only the notes that have any of these words, the best matches first, as `search_memory` finds them. */
        query?: string;
        /** @description Whether `query` also finds the notes that hold it as part of a word, for a search while someone types. */
        partial?: boolean;
        /** @description Only the notes about this person, or with an empty value those about nobody in particular. */
        user?: string;
        limit?: number;
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of notes */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Memory"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_memory: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "text": "Lives in Oslo"
         *     }
         */
        "application/json": components["schemas"]["CreateMemory"];
      };
    };
    responses: {
      /** @description The note that already has this text */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Memory"] };
      };
      /** @description The new note */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Memory"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_memory: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The note */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Memory"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_memory: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  update_memory: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "text": "Lives in Bergen"
         *     }
         */
        "application/json": components["schemas"]["MemoryText"];
      };
    };
    responses: {
      /** @description The changed note */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Memory"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_agents: {
    parameters: {
      query?: {
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
        /** @description For admins: instead of the live agents, those whose latest version is a draft. */
        drafts?: boolean;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of agents */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Agent"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_agent: {
    parameters: {
      query?: {
        /** @description For admins: this version or draft, instead of the live one. */
        version?: number;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example default */
        name: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The agent */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Agent"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  put_agent: {
    parameters: {
      query?: {
        /** @description Store a version that only admins can start, and leave the live one as it is. */
        draft?: boolean;
      };
      header?: {
        /** @description An `ETag`. Any but the current one is a 412 */
        "If-Match"?: string | null;
        /** @description With `*`, an agent that exists is a 412 */
        "If-None-Match"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        name: string;
      };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "instructions": "Be brief."
         *     }
         */
        "application/json": components["schemas"]["AgentDefinition"];
      };
    };
    responses: {
      /** @description The agent, with its version */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Agent"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_agent: {
    parameters: {
      query?: never;
      header?: {
        /** @description An `ETag`. Any but the current one is a 412 */
        "If-Match"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        name: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  publish_agent: {
    parameters: {
      query?: never;
      header?: {
        /** @description An `ETag`. Any but the live version's is a 412 */
        "If-Match"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { name: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "version": 1
         *     }
         */
        "application/json": components["schemas"]["PublishAgent"];
      };
    };
    responses: {
      /** @description The agent */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Agent"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_agent_versions: {
    parameters: {
      query?: {
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        name: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description A page of versions */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_AgentVersion"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_skills: {
    parameters: {
      query?: {
        limit?: number;
        /** @description The id of the last item of the previous page. `cursor` is the same. */
        after?: string;
        /** @description By default, newest first. */
        order?: "asc" | "desc";
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of skills */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["List_Skill"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  create_skill: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody: { content: { "multipart/form-data": components["schemas"]["SkillFiles"] } };
    responses: {
      /** @description The new skill */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Skill"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_skill: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The skill */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Skill"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  update_skill: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "default_version": "1"
         *     }
         */
        "application/json": components["schemas"]["UpdateSkill"];
      };
    };
    responses: {
      /** @description The skill */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Skill"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  delete_skill: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["DeletedSkill"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  download_skill: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description A zip with one top folder */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example PK… */
          "application/zip": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  list_skill_versions: {
    parameters: {
      query?: {
        limit?: number;
        /** @description The id of the last item of the previous page. `cursor` is the same. */
        after?: string;
        /** @description By default, newest first. */
        order?: "asc" | "desc";
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description A page of versions */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["List_SkillVersion"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  create_skill_version: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: { content: { "multipart/form-data": components["schemas"]["SkillFiles"] } };
    responses: {
      /** @description The new version */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["SkillVersion"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_skill_version: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        id: string;
        /** @example 1 */
        version: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The version */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["SkillVersion"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  delete_skill_version: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        id: string;
        /** @example 1 */
        version: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["DeletedSkillVersion"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  download_skill_version: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        id: string;
        /** @example 1 */
        version: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description A zip with one top folder */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example PK… */
          "application/zip": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  list_vector_stores: {
    parameters: {
      query?: {
        limit?: number;
        /** @description The id of the last item of the previous page. `cursor` is the same. */
        after?: string;
        /** @description The id of the first item of the next page. */
        before?: string;
        /** @description By default, newest first. */
        order?: "asc" | "desc";
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of stores */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["List_VectorStore"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  create_vector_store: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "name": "handbook"
         *     }
         */
        "application/json": components["schemas"]["CreateVectorStore"];
      };
    };
    responses: {
      /** @description The new store */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["VectorStore"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_vector_store: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The store */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["VectorStore"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  update_vector_store: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "metadata": {
         *         "team": "support"
         *       }
         *     }
         */
        "application/json": components["schemas"]["UpdateVectorStore"];
      };
    };
    responses: {
      /** @description The store */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["VectorStore"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  delete_vector_store: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["DeletedVectorStore"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  search_vector_store: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "query": "hello"
         *     }
         */
        "application/json": components["schemas"]["SearchVectorStore"];
      };
    };
    responses: {
      /** @description The best passages first */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["SearchResults"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  list_vector_store_files: {
    parameters: {
      query?: {
        limit?: number;
        /** @description The id of the last item of the previous page. `cursor` is the same. */
        after?: string;
        /** @description The id of the first item of the next page. */
        before?: string;
        /** @description By default, newest first. */
        order?: "asc" | "desc";
        /** @description Only the files with this status. */
        filter?: components["schemas"]["FileStatus"];
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description A page of files */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["List_VectorStoreFile"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  add_vector_store_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "file_id": "$FILE_ID",
         *       "attributes": {
         *         "year": 2026
         *       }
         *     }
         */
        "application/json": components["schemas"]["AddVectorStoreFile"];
      };
    };
    responses: {
      /** @description The file */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["VectorStoreFile"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_vector_store_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string; file_id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The file */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["VectorStoreFile"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  update_vector_store_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string; file_id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "attributes": {
         *         "year": 2026
         *       }
         *     }
         */
        "application/json": components["schemas"]["UpdateVectorStoreFile"];
      };
    };
    responses: {
      /** @description The file */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["VectorStoreFile"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  remove_vector_store_file: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string; file_id: string };
    };
    requestBody?: never;
    responses: {
      /** @description Removed */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["DeletedVectorStoreFile"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_vector_store_file_content: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string; file_id: string };
    };
    requestBody?: never;
    responses: {
      /** @description All of its text, by page */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["VectorStoreFileContent"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  add_file_batch: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "file_ids": [
         *         "$FILE_ID"
         *       ]
         *     }
         */
        "application/json": components["schemas"]["AddFileBatch"];
      };
    };
    responses: {
      /** @description The batch */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["FileBatch"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_file_batch: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string; batch_id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The batch */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["FileBatch"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  cancel_file_batch: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string; batch_id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The batch */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["FileBatch"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  list_files_of_batch: {
    parameters: {
      query?: {
        limit?: number;
        /** @description The id of the last item of the previous page. `cursor` is the same. */
        after?: string;
        /** @description The id of the first item of the next page. */
        before?: string;
        /** @description By default, newest first. */
        order?: "asc" | "desc";
        /** @description Only the files with this status. */
        filter?: components["schemas"]["FileStatus"];
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string; batch_id: string };
    };
    requestBody?: never;
    responses: {
      /** @description A page of files */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["List_VectorStoreFile"] };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  get_me: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The caller */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Identity"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_credentials: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description All of them, on one page, without their tokens */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Credential"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  put_credential: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @description A table of `[credentials]` */
        name: string;
      };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "token": "a-users-token"
         *     }
         */
        "application/json": components["schemas"]["PutCredential"];
      };
    };
    responses: {
      /** @description The credential, without its tokens */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Credential"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_credential: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @description A table of `[credentials]` */
        name: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  follow_sign_in_link: {
    parameters: { query: { run_id: components["schemas"]["RunId"] }; header?: never; path: { name: string } };
    requestBody?: never;
    responses: {
      /** @description To the service's consent */
      303: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  begin_sign_in: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @description A credential with an `authorization_url`, or an MCP server with `oauth` */
        name: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Where to send the user */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["SignIn"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  confirm_sign_in: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { name: string };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "confirmation": "$CONFIRMATION"
         *     }
         */
        "application/json": components["schemas"]["ConfirmSignIn"];
      };
    };
    responses: {
      /** @description The credential, without its tokens */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Credential"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_usage: {
    parameters: {
      query?: {
        /** @description The first day, in UTC. */
        from?: string;
        /** @description The last day, which is included. */
        to?: string;
        /** @description Some of `tenant`, `owner`, `agent`, `model` and `day`, separated by commas. Without any, there is one row. */
        group_by?: string;
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Up to 10,000 rows, earliest day first */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_UsageRow"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_quota: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        owner: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The limits that hold, and their use */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["QuotaStatus"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  put_quota: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        owner: string;
      };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "tokens_per_day": 1000000
         *     }
         */
        "application/json": components["schemas"]["Quota"];
      };
    };
    responses: {
      /** @description The limits that now hold, and their use */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["QuotaStatus"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  export_owner: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        owner: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description JSON lines */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example {"type":"end","data":{"owner":"example"}} */
          "application/x-ndjson": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  erase_owner: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        owner: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Not done within 10 seconds. It goes on by itself; repeat the request to wait for it */
      202: { headers: { [name: string]: unknown }; content?: never };
      /** @description Erased */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_keys: {
    parameters: {
      query?: {
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of keys, without their secrets */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Key"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  create_key: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "owner": "billing"
         *     }
         */
        "application/json": components["schemas"]["CreateKey"];
      };
    };
    responses: {
      /** @description The new key, which is shown only this once */
      201: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["CreatedKey"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_key: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_block: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example example */
        owner: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Whether the owner is blocked */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Block"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  block_owner: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example jwt:mallory */
        owner: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Blocked */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  unblock_owner: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example jwt:mallory */
        owner: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The owner is not blocked */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_tenants: {
    parameters: {
      query?: {
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of tenants */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_Tenant"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_tenant: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The tenant */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Tenant"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  put_tenant: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
      };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "agents": [
         *         "default"
         *       ]
         *     }
         */
        "application/json": components["schemas"]["Grants"];
      };
    };
    responses: {
      /** @description The tenant */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Tenant"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  erase_tenant: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Not done within 10 seconds. It goes on by itself; repeat the request until it is a 204 or a 404 */
      202: { headers: { [name: string]: unknown }; content?: never };
      /** @description Erased */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_tenant_quota: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description The limits that hold, and their use */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["QuotaStatus"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  put_tenant_quota: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
      };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "tokens_per_day": 10000000
         *     }
         */
        "application/json": components["schemas"]["Quota"];
      };
    };
    responses: {
      /** @description The limits that now hold, and their use */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["QuotaStatus"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  list_tenant_credentials: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description All of them, on one page, without their keys */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Page_TenantCredential"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  put_tenant_credential: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
        /** @description A provider's `credential` */
        name: string;
      };
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "token": "the-tenants-key"
         *     }
         */
        "application/json": components["schemas"]["PutTenantCredential"];
      };
    };
    responses: {
      /** @description The credential, without its key */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["TenantCredential"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  delete_tenant_credential: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
        /** @description A provider's `credential` */
        name: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  export_tenant: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With the operator's admin key: act inside this tenant. Percent-encoded UTF-8. */
        "Runwire-Tenant"?: string;
      };
      path: {
        /** @example acme */
        tenant: string;
      };
    };
    requestBody?: never;
    responses: {
      /** @description JSON lines */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example {"type":"end","data":{"tenant":"acme"}} */
          "application/x-ndjson": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  liveness: {
    parameters: { query?: never; header?: never; path?: never };
    requestBody?: never;
    responses: {
      /** @description It is */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Health"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  readiness: {
    parameters: { query?: never; header?: never; path?: never };
    requestBody?: never;
    responses: {
      /** @description It is */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/json": components["schemas"]["Health"] };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  get_metrics: {
    parameters: { query?: never; header?: never; path?: never };
    requestBody?: never;
    responses: {
      /** @description In Prometheus's text format */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example runwire_unfinished_runs{status="running"} 3 */
          "text/plain": string;
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  spec_as_yaml: {
    parameters: { query?: never; header?: never; path?: never };
    requestBody?: never;
    responses: {
      /** @description The document */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /** @example openapi: 3.1.0 */
          "application/yaml": unknown;
          "application/octet-stream": string;
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
  spec_as_json: {
    parameters: { query?: never; header?: never; path?: never };
    requestBody?: never;
    responses: {
      /** @description The document */
      200: {
        headers: { [name: string]: unknown };
        content: {
          /**
           * @example {
           *       "openapi": "3.1.0",
           *       "paths": {}
           *     }
           */
          "application/json": { [key: string]: unknown };
        };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
}
