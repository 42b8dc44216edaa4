# The document's examples. /docs makes up the rest from the schemas, and a test runs every request that it shows.

schemas:
  Thread:
    id: &thread 019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
    owner: default
    title: Trip
    preview: Hello
    external_id: null
    metadata: {}
    parent_thread_id: null
    held: false
    resume_cursor: "2:0"
    created_at: &time "2026-05-01T09:30:00.000Z"
    updated_at: *time
  Run:
    id: &run 019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2
    thread_id: *thread
    turn: 1
    owner: default
    agent: default
    agent_version: null
    model: openai/gpt-5
    input: Hello
    status: completed
    stop_reason: stop
    output: Hi!
    output_json: null
    pending_actions: []
    usage: { prompt_tokens: 12, completion_tokens: 3, total_tokens: 15 }
    cost_usd: 0.000045
    error: null
    parent_run_id: null
    schedule_id: null
    metadata: {}
    created_at: *time
    started_at: *time
    ended_at: "2026-05-01T09:30:00.850Z"
  Message:
    id: 019b7a4e-52c6-7f48-b1d9-25e4a80c37fb
    thread_id: *thread
    run_id: *run
    turn: 1
    block_id: m1
    content: Hello
    role: user
    parts: [{ type: text, text: Hello }]
    citations: []
    tool_call_id: null
    is_error: false
    incomplete: false
    parked: false
    created_at: *time
  Agent:
    name: default
    description: null
    model: openai/gpt-5
    max_iterations: 10
    tools: []
    builtin_tools: []
    subagents: []
    memory: false
  Memory:
    id: 019b7a4e-52c8-7d13-8a6b-3f0c91e5b247
    owner: default
    text: Lives in Oslo
    run_id: null
    created_at: *time
    updated_at: *time
  Schedule:
    id: 019b7a4e-52ca-7b84-a2f1-6c7d05e38a19
    owner: default
    cron: 0 9 * * MON
    timezone: UTC
    at: null
    thread_id: null
    run: { input: Plan my week }
    by_end_user: false
    context: null
    metadata: {}
    paused: true
    next_run_at: null
    last_outcome: null
    firings: { started: 0, skipped: 0, failed: 0 }
    created_at: *time
    updated_at: *time
  FileObject:
    id: &file 019b7a4e-52c9-7a05-9c27-d84b16f0e3a8
    owner: default
    object: file
    filename: hello.txt
    media_type: text/plain
    size: 6
    bytes: 6
    purpose: user_data
    status: processed
    created_at: &seconds 1777627800
    expires_at: null
  Skill:
    id: &skill 019b7a4e-52ca-7b18-8f40-2e5d7c9a1b63
    object: skill
    name: example
    description: &greets Greets a user by name.
    default_version: "1"
    latest_version: "1"
    created_at: *seconds
  SkillVersion:
    id: &skill_version 019b7a4e-52cb-7c29-b051-3f6e8d0b2c74
    object: skill.version
    skill_id: *skill
    version: "1"
    name: example
    description: *greets
    created_at: *seconds
  DeletedSkill: { id: *skill, object: skill.deleted, deleted: true }
  DeletedSkillVersion: { id: *skill_version, object: skill.version.deleted, version: "1", deleted: true }
  VectorStore:
    id: &store 019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85
    object: vector_store
    owner: default
    name: handbook
    status: completed
    file_counts: &counts { in_progress: 0, completed: 1, failed: 0, cancelled: 0, total: 1 }
    usage_bytes: 140
    metadata: {}
    created_at: *seconds
    last_active_at: *seconds
  VectorStoreFile:
    id: *file
    object: vector_store.file
    vector_store_id: *store
    filename: hello.txt
    status: completed
    last_error: null
    attributes: &attributes { year: 2026 }
    chunking_strategy: { type: static, static: { max_chunk_size_tokens: 400, chunk_overlap_tokens: 50 } }
    usage_bytes: 140
    created_at: *seconds
  VectorStoreFileContent:
    object: vector_store.file_content.page
    file_id: *file
    filename: hello.txt
    attributes: *attributes
    data: &passages [{ type: text, text: Hello }]
    has_more: false
  FileBatch:
    id: 019b7a4e-52cd-7e4b-9273-5b80af2d4e96
    object: vector_store.files_batch
    vector_store_id: *store
    status: completed
    file_counts: *counts
    created_at: *seconds
  SearchResults:
    object: vector_store.search_results.page
    search_query: [hello]
    data: [{ file_id: *file, filename: hello.txt, score: 0.4, attributes: *attributes, content: *passages }]
    has_more: false
  DeletedVectorStore: { id: *store, object: vector_store.deleted, deleted: true }
  DeletedVectorStoreFile: { id: *file, object: vector_store.file.deleted, deleted: true }
  WorkspaceEntry: { path: notes/hello.txt, type: file, size: 6 }
  Chat: { id: example, agent: default, thread_id: *thread, title: Trip, preview: Hello, updated_at: *time }
  Owned: { owner: default }
  QuotaStatus:
    { tokens_per_day: 1000000, cost_usd_per_month: null, active_runs: null, tokens_today: 15, cost_usd_this_month: 0.000045 }

# By operation id:
#   path     values for the path's parameters. Any other is the id that a POST to the path before it gives
#   after    the operation that makes what this one acts on
#   needs    what no request can make, for the reader to supply
#   body     the request's body
#   answer   by media type, the successful answer
operations:
  create_thread: { body: { title: Trip } }
  update_thread: { body: { title: Trip to Oslo } }
  add_message: { body: { role: user, content: Hello } }
  create_run:
    body: { input: Hello, stream: false }
    answer: &events
      text/event-stream: |
        id: 6
        data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
  create_thread_run: { body: { input: Hello }, answer: *events }
  update_run: { body: { metadata: { rating: 5 } } }
  replay_run: { body: { instructions: Be brief., stream: false }, answer: *events }
  create_trial:
    body: { run: { input: Hello, stream: false }, tools: [{ name: weather, result: Snow }] }
    answer: *events
  retry_run:
    needs: Set RUN_ID to that of a run that has failed or been cancelled.
    body: { stream: false }
    answer: *events
  get_run_settings:
    needs: Set RUN_ID to that of a run which was started with a context.
    answer: { application/json: { context: { customer: 7 } } }
  get_model_request:
    path: { n: 1 }
    answer:
      application/json: { model: gpt-5, messages: [{ role: user, content: Hello }], stream: true }
  answer_actions:
    needs: Set RUN_ID and TOOL_CALL_ID to those of a run that waits for an approval.
    body: { actions: [{ tool_call_id: $TOOL_CALL_ID, approved: true }] }
  post_callback:
    needs: Set RUN_ID and TOKEN to those in the Runwire-Callback header of a deferred tool's call.
    body: { result: Done }
  stream_run: { answer: *events }
  stream_thread:
    answer:
      text/event-stream: |
        id: 1:6
        data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}

  get_chat: &chat { after: send_ai_sdk_chat, path: { chat_id: example } }
  delete_chat: *chat
  update_chat: { after: send_ai_sdk_chat, path: { chat_id: example }, body: { title: Trip } }
  download_file: { answer: &bytes { "*/*": Hello } }
  delete_file: { answer: { application/json: { id: *file, object: file, deleted: true } } }

  put_workspace_file: { path: &note { path: notes/hello.txt } }
  get_workspace_file: { after: put_workspace_file, path: *note, answer: *bytes }
  delete_workspace_file: { after: put_workspace_file, path: *note }
  get_linked_file:
    needs: Set TOKEN to that in the URL which a tool has got for a file.
    answer: *bytes
  get_linked_attachment:
    needs: Set TOKEN to that in the URL which a hook has got for an attachment.
    answer: *bytes

  # The shell's process id keeps the name from being taken.
  create_skill: &upload
    file: { field: files, name: SKILL.md, text: "---\nname: example-$$\ndescription: Greets a user by name.\n---\nSay hello." }
  create_skill_version: *upload
  update_skill: { body: { default_version: "1" } }
  download_skill: { answer: &zip { application/zip: PK… } }
  get_skill_version: &first { path: { version: "1" } }
  delete_skill_version: *first
  download_skill_version: { path: { version: "1" }, answer: *zip }

  create_vector_store: { body: { name: handbook } }
  update_vector_store: { body: { metadata: { team: support } } }
  search_vector_store: { body: { query: hello } }
  add_vector_store_file:
    needs: &uploaded Set VECTOR_STORE_ID to a store's id, and FILE_ID to that of an uploaded file.
    body: { file_id: $FILE_ID, attributes: *attributes }
  add_file_batch: { needs: *uploaded, body: { file_ids: [$FILE_ID] } }
  get_vector_store_file: &indexed
    needs: &in_store Set VECTOR_STORE_ID and FILE_ID to those of a store and of a completed file in it.
  update_vector_store_file: { needs: *in_store, body: { attributes: *attributes } }
  remove_vector_store_file: *indexed
  get_vector_store_file_content: *indexed
  get_file_batch: &batch
    needs: Set VECTOR_STORE_ID and BATCH_ID to those of a store and of a batch in it.
  cancel_file_batch: *batch
  list_files_of_batch: *batch

  get_agent: { path: { name: default } }
  put_agent: { path: { name: example }, body: { instructions: Be brief. } }
  delete_agent: &agent { after: put_agent, path: { name: example } }
  publish_agent:
    needs: Set NAME to that of a stored agent, and give one of its versions.
    body: { version: 1 }
  list_agent_versions: *agent
  put_credential:
    needs: &credential Set NAME to that of a table under [credentials] in the server's file.
    body: { token: a-users-token }
  delete_credential: { needs: *credential, after: put_credential }
  begin_sign_in:
    needs: Set NAME to that of a credential with an authorization_url, or of an MCP server with oauth.
  follow_sign_in_link:
    needs: Set NAME and RUN_ID to those in the url of an authorization action.
    variables: { run_id: RUN_ID }
  take_consent:
    needs: Set NAME, STATE and CODE to those that the service sends the user back with.
    variables: { state: STATE, code: CODE }
    answer: { text/plain: Your account is connected. You can close this page. }
  confirm_sign_in:
    needs: Set NAME and CONFIRMATION to the credential and the confirmation in the address of your page.
    body: { confirmation: $CONFIRMATION }
  get_mcp_resource_metadata:
    answer:
      application/json:
        resource: https://agents.example.com/mcp
        resource_name: Runwire
        authorization_servers: [https://id.example.com]
        bearer_methods_supported: [header]
  get_client_metadata:
    answer:
      application/json:
        client_id: https://agents.example.com/client-metadata.json
        client_name: Runwire
        redirect_uris: [https://agents.example.com/v1/credentials/tracker/callback]
  get_quota: &owner { path: { owner: example } }
  put_quota: { path: { owner: example }, body: { tokens_per_day: 1000000 } }
  export_owner:
    path: { owner: example }
    answer: { application/x-ndjson: '{"type":"end","data":{"owner":"example"}}' }
  erase_owner: *owner
  get_block: *owner
  block_owner: { path: { owner: jwt:mallory } }
  unblock_owner: { path: { owner: jwt:mallory } }
  create_key: { body: { owner: billing } }

  put_tenant: { path: &acme { tenant: acme }, body: { agents: [default] } }
  get_tenant: &tenant { path: *acme, after: put_tenant }
  erase_tenant: *tenant
  get_tenant_quota: *tenant
  put_tenant_quota: { path: *acme, after: put_tenant, body: { tokens_per_day: 10000000 } }
  list_tenant_credentials: *tenant
  put_tenant_credential:
    needs: &provider Set NAME to a provider's `credential` in the server's file.
    path: *acme
    after: put_tenant
    body: { token: the-tenants-key }
  delete_tenant_credential: { needs: *provider, path: *acme, after: put_tenant_credential }
  export_tenant:
    path: *acme
    after: put_tenant
    answer: { application/x-ndjson: '{"type":"end","data":{"tenant":"acme"}}' }

  create_schedule: { body: { cron: 0 9 * * MON, run: { input: Plan my week }, paused: true } }
  preview_schedule: { body: { cron: 0 9 * * MON, timezone: Europe/Oslo } }
  update_schedule: { body: { cron: 0 8 * * MON } }
  create_memory: { body: { text: Lives in Oslo } }
  update_memory: { body: { text: Lives in Bergen } }

  send_ai_sdk_chat:
    path: { name: default }
    body: { id: example, messages: [{ id: "1", role: user, parts: [{ type: text, text: Hello }] }] }
    answer: &chunks
      text/event-stream: |
        data: {"type":"text-delta","id":"6","delta":"Hi!"}
  resume_ai_sdk_chat: { after: send_ai_sdk_chat, path: &of_chat { name: default, chat_id: example }, answer: *chunks }
  list_ai_sdk_messages:
    after: send_ai_sdk_chat
    path: *of_chat
    answer:
      application/json:
        { data: [{ id: "1", role: user, parts: [{ type: text, text: Hello }] }], next_cursor: null, active_run_id: null }
  send_mcp_message:
    body: { jsonrpc: "2.0", id: 1, method: tools/call, params: { name: default, arguments: { input: Hello } } }
    answer: &mcp_result
      application/json: { jsonrpc: "2.0", id: 1, result: { content: [{ type: text, text: Hello }], isError: false } }
  resume_mcp_call:
    needs: Set EVENT_ID to the id of the last event that a call has sent.
    variables: { Last-Event-ID: EVENT_ID }
    answer: *mcp_result
  call_a2a:
    path: { name: default }
    body:
      jsonrpc: "2.0"
      id: 1
      method: SendMessage
      params: { message: { messageId: "1", role: ROLE_USER, parts: [{ text: Hello }] } }
    answer:
      application/json:
        jsonrpc: "2.0"
        id: 1
        result:
          task:
            status: { state: TASK_STATE_COMPLETED }
            artifacts: [{ artifactId: answer, parts: [{ text: Hello }] }]
  get_a2a_card:
    path: { name: default }
    answer:
      application/json: { name: default, capabilities: { streaming: true, pushNotifications: false } }
  run_ag_ui_agent:
    path: { name: default }
    body: { threadId: example-2, runId: "1", messages: [{ id: "1", role: user, content: Hello }] }
    answer:
      text/event-stream: |
        data: {"type":"RUN_STARTED","threadId":"example-2","runId":"1"}
  list_ag_ui_messages:
    after: run_ag_ui_agent
    path: { name: default, chat_id: example-2 }
    answer:
      application/json: { data: [{ id: "1", role: user, content: Hello }], next_cursor: null, active_run_id: null, interrupts: [] }

  get_model:
    path: { name: default }
    answer: { application/json: &model { id: default, object: model, created: 0, owned_by: runwire } }
  list_models: { answer: { application/json: { object: list, data: [*model] } } }
  create_chat_completion:
    body: { model: default, messages: [{ role: user, content: Hello }] }
    answer:
      application/json:
        id: chatcmpl-019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2-0
        object: chat.completion
        created: *seconds
        model: default
        choices: [{ index: 0, message: { role: assistant, content: Hi! }, finish_reason: stop }]
        usage: { prompt_tokens: 12, completion_tokens: 3, total_tokens: 15 }
  create_response:
    body: { model: default, input: Hello }
    answer: &response
      application/json:
        id: &response_id resp_019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2_0
        object: response
        created_at: *seconds
        status: completed
        model: default
        output: [{ type: message, role: assistant, status: completed, content: [{ type: output_text, text: Hi! }] }]
        usage: { input_tokens: 12, output_tokens: 3, total_tokens: 15 }
  get_response: { answer: *response }
  cancel_response: { answer: *response }
  delete_response: { answer: { application/json: { id: *response_id, object: response, deleted: true } } }
  create_conversation:
    body: { metadata: { topic: trip } }
    answer: &conversation
      application/json:
        id: &conversation_id conv_019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
        object: conversation
        created_at: *seconds
        metadata: { topic: trip }
  get_conversation: { answer: *conversation }
  update_conversation: { body: { metadata: { topic: trip } }, answer: *conversation }
  delete_conversation:
    answer: { application/json: { id: *conversation_id, object: conversation.deleted, deleted: true } }
  get_conversation_item:
    answer:
      application/json: &item
        type: message
        id: &item_id msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
        role: user
        status: completed
        content: [{ type: input_text, text: Hello }]
  add_conversation_items:
    body: { items: [{ role: user, content: Hello }] }
    answer: &items
      application/json: { object: list, first_id: *item_id, last_id: *item_id, has_more: false, data: [*item] }
  list_conversation_items: { answer: *items }
  list_input_items: { answer: *items }

  get_metrics: { answer: { text/plain: 'runwire_unfinished_runs{status="running"} 3' } }
  spec_as_yaml: { answer: { application/yaml: "openapi: 3.1.0" } }
  spec_as_json: { answer: { application/json: { openapi: 3.1.0, paths: {} } } }
