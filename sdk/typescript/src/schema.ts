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
  "/v1/runs/{id}": {
    parameters: { query?: never; header?: never; path?: never };
    /** Get a run */
    get: operations["get_run"];
  };
  "/v1/runs/{id}/cancel": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Cancel a run
     * @description From any node, in any state, any number of times. Waits for the run's end, for at most one lease.
     */
    post: operations["cancel_run"];
  };
  "/v1/runs/{id}/actions": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Answer a paused run
     * @description One request answers all of a pause's actions. The first answer wins, and a later one is a 409.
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
     *     stays open for later runs.
     */
    get: operations["stream_thread"];
  };
  "/v1/threads/{id}/tickets": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Create a ticket
     * @description `?ticket=` reads this thread's and its runs' event streams and nothing else, on any node, any number
     *     of times, for 12 hours.
     */
    post: operations["create_ticket"];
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
     * @description For admins. New runs on every node get it at once. An unchanged body makes no new version, and an
     *     agent of the server's file is a 409.
     */
    put: operations["put_agent"];
    /**
     * Delete an agent
     * @description For admins. Its unfinished runs go on.
     */
    delete: operations["delete_agent"];
  };
  "/v1/agents/{name}/versions": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * List an agent's versions
     * @description For admins. Newest first.
     */
    get: operations["list_agent_versions"];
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
  "/v1/usage": {
    parameters: { query?: never; header?: never; path?: never };
    /**
     * Get usage
     * @description The sum of the `usage` events, deleted threads' included: the caller's own, or everyone's for an admin.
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
    /** @description The answer to one pending action: `approved` for an approval, `result` or `error` for a client tool. */
    Action: {
      tool_call_id: string;
      approved?: boolean | null;
      /** @description With an approval: run the tool with these instead. */
      arguments?: { [key: string]: unknown } | null;
      /** @description With a denial: what the model is told. */
      reason?: string | null;
      /** @description Any JSON. The model sees a string as it is, and anything else serialized. */
      result?: unknown;
      error?: string | null;
    };
    /** @enum {string} */
    ActionType: "approval" | "client_tool";
    AddMessage: {
      /** @description `user`, `assistant` or `system`. */
      role: components["schemas"]["Role"];
      content: components["schemas"]["Input"];
    };
    AgUiContext: { description: string; value: string };
    /** @description AG-UI's `RunAgentInput`. Other fields, `state` and `forwardedProps` among them, are ignored. */
    AgUiRequest: {
      /** @description The chat's id. */
      threadId: string;
      runId: string;
      /** @description The whole history. */
      messages: { [key: string]: unknown }[];
      /** @description Tools that the client runs. */
      tools?: components["schemas"]["AgUiTool"][] | null;
      /** @description Follows the agent's instructions. */
      context?: components["schemas"]["AgUiContext"][] | null;
      resume?: components["schemas"]["AgUiResumeEntry"][] | null;
    };
    AgUiResumeEntry: {
      interruptId: string;
      /** @enum {string} */
      status: "resolved" | "cancelled";
      /** @description With `resolved`: `approved`, and optionally a `reason` or edited `arguments`. */
      payload?: { [key: string]: unknown } | null;
    };
    AgUiTool: { name: string; description?: string | null; parameters?: { [key: string]: unknown } | null };
    Agent: {
      name: string;
      description?: string | null;
      model: string;
      /** Format: int32 */
      max_iterations: number;
      /** @description An MCP server that is down has none here. */
      tools: components["schemas"]["AgentTool"][];
      builtin_tools: components["schemas"]["BuiltinTool"][];
      subagents: string[];
      /**
       * Format: int32
       * @description Null for an agent of the server's file.
       */
      version?: number | null;
      definition?: components["schemas"]["AgentDefinition"] | null;
    };
    /** @description The keys of `[agents.NAME]`. It can name only providers and tools of the server's file. */
    AgentDefinition: {
      /** @description `PROVIDER/NAME`. By default, that of the agent `default`. */
      model?: string | null;
      fallback_models?: string[] | null;
      description?: string | null;
      instructions?: string | null;
      /** @description In place of `instructions`: a minijinja template that sees `context` and `today`. */
      instructions_template?: string | null;
      /** @description Names from the file's `[tools]` and `[mcp]`. */
      tools?: string[] | null;
      builtin_tools?: components["schemas"]["BuiltinTool"][] | null;
      subagents?: string[] | null;
      /** Format: int32 */
      max_iterations?: number | null;
      /** Format: double */
      temperature?: number | null;
      /** Format: int32 */
      max_tokens?: number | null;
      reasoning?: components["schemas"]["Effort"] | null;
      provider_options?: { [key: string]: unknown } | null;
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
      created_at: components["schemas"]["Timestamp"];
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
      messages: components["schemas"]["AiSdkMessage"][];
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
    Approver: "owner" | "backend";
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
    Citation: {
      url?: string | null;
      title?: string | null;
      /** @description The passage that is cited, where the provider gives it. */
      text?: string | null;
    };
    CreateRun: {
      input?: components["schemas"]["Input"] | null;
      /** @description By default, `default`. */
      agent?: string | null;
      /**
       * Format: int32
       * @description Of an agent that the API has made. By default, its latest.
       */
      agent_version?: number | null;
      /** @description Answer at once, with 202 and the run. */
      background?: boolean | null;
      /**
       * @description Answer with the run's events. By default, the opposite of `background`. With neither, the answer
       *     waits for the run's end or a pause.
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
      /** @description Tools that the caller runs. A call pauses the run until its result is posted. */
      client_tools?: components["schemas"]["ToolSpec"][] | null;
      /** @description A JSON Schema. The validated answer is the run's `output_json`. */
      response_schema?: { [key: string]: unknown } | null;
      /** @description At most 16 KiB. */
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
    /** @description What is known of a stored credential. Its tokens cannot be read back. */
    Credential: {
      name: string;
      owner: components["schemas"]["Owner"];
      expires_at: components["schemas"]["Timestamp"] | null;
      /** @description The OAuth server has refused the refresh token, so the user must sign in again. */
      revoked: boolean;
      /** @description When it was last stored or refreshed. */
      updated_at: components["schemas"]["Timestamp"];
    };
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
      | "unauthorized"
      | "forbidden"
      | "forbidden_origin"
      | "forbidden_host"
      | "not_found"
      | "method_not_allowed"
      | "request_timeout"
      | "thread_busy"
      | "idempotency_conflict"
      | "not_paused"
      | "call_finished"
      | "call_timed_out"
      | "call_cancelled"
      | "read_only_agent"
      | "events_expired"
      | "body_too_large"
      | "rate_limited"
      | "queue_full"
      | "quota_exceeded"
      | "internal"
      | "unavailable"
      | "too_many_streams";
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
      | "provider"
      | "invalid_output"
      | "crashed"
      | "internal";
    /** @description The `data` of a frame. Ignore kinds and fields that you do not know. */
    Event:
      | components["schemas"]["ExecutionQueuedEvent"]
      | components["schemas"]["ExecutionStartEvent"]
      | components["schemas"]["MessageCreatedEvent"]
      | components["schemas"]["IterationStartEvent"]
      | components["schemas"]["PruneStartEvent"]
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
      | components["schemas"]["ToolProgressEvent"]
      | components["schemas"]["ToolResultEvent"]
      | components["schemas"]["ToolErrorEvent"]
      | components["schemas"]["ExecutionPausedEvent"]
      | components["schemas"]["ExecutionResumedEvent"]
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
    File: {
      id: components["schemas"]["FileId"];
      owner: components["schemas"]["Owner"];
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
     * Format: uuid
     * @description A file's id, a UUIDv7.
     */
    FileId: string;
    /** @description A file, with the further fields that OpenAI's clients expect. */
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
    ForkThread: {
      message_id?: components["schemas"]["MessageId"] | null;
      /** @description By default, the original's. */
      title?: string | null;
      /** @description By default, the original's. */
      metadata?: { [key: string]: unknown } | null;
    };
    Health: {
      /** @example ok */
      status: string;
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
      /** @description A cancel cut this answer short. */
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
    OnBusy: "queue" | "reject" | "interrupt";
    /** @description The fields that are read, beside `tools`, `tool_choice` and `response_format`. */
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
    };
    OpenAiConversationRequest: {
      items?: { [key: string]: unknown }[] | null;
      metadata?: { [key: string]: unknown } | null;
    };
    /** @description The fields that are read, beside `tools`, `tool_choice` and `text.format`. */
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
    /** @description Whose a thread is: the name of an API key's table, or `jwt:SUBJECT`. */
    Owner: string;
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
    /** @description What a provider needs back, unchanged, to continue from a part. It goes to no other provider. */
    ProviderState: { provider: string; protocol: string; model: string; data: unknown };
    /** @enum {string} */
    PruneMethod: "curator" | "rules";
    PrunerDefinition: { enabled?: boolean | null; curator?: string | null };
    /**
     * @description What a model was called for.
     * @enum {string}
     */
    Purpose: "agent" | "curator";
    PutCredential: {
      /** @description Sent to tools as `Authorization: Bearer TOKEN`. */
      token: string;
      /** @description Traded for a new token at the credential's `token_url`. */
      refresh_token?: string | null;
      expires_at?: components["schemas"]["Timestamp"] | null;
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
    };
    /** @description The limits that hold for an owner, with what has been used of them. */
    QuotaStatus: {
      /** Format: int64 */
      tokens_per_day?: number | null;
      /** Format: double */
      cost_usd_per_month?: number | null;
      /** Format: int32 */
      active_runs?: number | null;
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
    };
    /** @enum {string} */
    ResumeReason: "action" | "recovery" | "handover";
    /** @enum {string} */
    Role: "system" | "user" | "assistant" | "tool";
    Run: components["schemas"]["RunOutcome"] & {
      id: components["schemas"]["RunId"];
      thread_id: components["schemas"]["ThreadId"];
      /**
       * Format: int32
       * @description The run's number in its thread, from 1.
       */
      turn: number;
      owner: components["schemas"]["Owner"];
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
      pending_actions: components["schemas"]["PendingAction"][];
      /** @description Includes broken calls and the curator, but not sub-agents, which are runs of their own. */
      usage: components["schemas"]["Usage"];
      /** Format: double */
      cost_usd?: number | null;
      error?: components["schemas"]["RunError"] | null;
    };
    /** @enum {string} */
    RunStatus: "queued" | "running" | "paused" | "completed" | "failed" | "cancelled";
    /**
     * @description Why a model call or a run ended. `error`, `iteration_limit` and `budget` are for runs only.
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
      | "budget";
    Thread: {
      id: components["schemas"]["ThreadId"];
      owner: components["schemas"]["Owner"];
      title?: string | null;
      /** @description The caller's own name for the thread, unique per owner. */
      external_id?: string | null;
      metadata: { [key: string]: unknown };
      parent_thread_id?: components["schemas"]["ThreadId"] | null;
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
      | "credential_required";
    /** @description A tool as the model is told of it. */
    ToolSpec: {
      name: string;
      description?: string;
      /** @description A JSON Schema for the arguments. */
      parameters?: { [key: string]: unknown };
    };
    /** @description A field that is left out stays as it is, and null clears it. */
    UpdateThread: {
      title?: string | null;
      /** @description Replaces the whole object. */
      metadata?: { [key: string]: unknown } | null;
    };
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
    };
    /** @description A sum of `usage` events. It has only those of `owner`, `agent`, `model` and `day` that it is grouped by. */
    UsageRow: {
      owner?: components["schemas"]["Owner"] | null;
      agent?: string | null;
      model?: string | null;
      /** Format: date */
      day?: string | null;
      /**
       * Format: int64
       * @description Model calls that reported their usage.
       */
      calls: number;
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
    /** @description The run begins. `agent`, `provider` and `model` are null for a message that was added by itself. */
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
      /** @enum {string} */
      kind: "prune_start";
    } & {
      /**
       * @description discriminator enum property added by openapi-typescript
       * @enum {string}
       */
      kind: "prune_start";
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
export type AddMessage = components["schemas"]["AddMessage"];
export type AgUiContext = components["schemas"]["AgUiContext"];
export type AgUiRequest = components["schemas"]["AgUiRequest"];
export type AgUiResumeEntry = components["schemas"]["AgUiResumeEntry"];
export type AgUiTool = components["schemas"]["AgUiTool"];
export type Agent = components["schemas"]["Agent"];
export type AgentDefinition = components["schemas"]["AgentDefinition"];
export type AgentTool = components["schemas"]["AgentTool"];
export type AgentVersion = components["schemas"]["AgentVersion"];
export type AiSdkMessage = components["schemas"]["AiSdkMessage"];
export type AiSdkRequest = components["schemas"]["AiSdkRequest"];
export type AnswerActions = components["schemas"]["AnswerActions"];
export type Approver = components["schemas"]["Approver"];
export type Attachment = components["schemas"]["Attachment"];
export type BlockId = components["schemas"]["BlockId"];
export type BuiltinTool = components["schemas"]["BuiltinTool"];
export type CallbackReceipt = components["schemas"]["CallbackReceipt"];
export type CallbackStatus = components["schemas"]["CallbackStatus"];
export type Citation = components["schemas"]["Citation"];
export type CreateRun = components["schemas"]["CreateRun"];
export type CreateThread = components["schemas"]["CreateThread"];
export type Credential = components["schemas"]["Credential"];
export type Effort = components["schemas"]["Effort"];
export type Error = components["schemas"]["Error"];
export type ErrorCode = components["schemas"]["ErrorCode"];
export type ErrorDetail = components["schemas"]["ErrorDetail"];
export type ErrorType = components["schemas"]["ErrorType"];
export type Event = components["schemas"]["Event"];
export type EventEnvelope = components["schemas"]["EventEnvelope"];
export type File = components["schemas"]["File"];
export type FileId = components["schemas"]["FileId"];
export type FileObject = components["schemas"]["FileObject"];
export type ForkThread = components["schemas"]["ForkThread"];
export type Health = components["schemas"]["Health"];
export type ImportedCall = components["schemas"]["ImportedCall"];
export type ImportedMessage = components["schemas"]["ImportedMessage"];
export type Input = components["schemas"]["Input"];
export type InputPart = components["schemas"]["InputPart"];
export type Message = components["schemas"]["Message"];
export type MessageBody = components["schemas"]["MessageBody"];
export type MessageId = components["schemas"]["MessageId"];
export type OnBusy = components["schemas"]["OnBusy"];
export type OpenAiChatRequest = components["schemas"]["OpenAiChatRequest"];
export type OpenAiConversationRequest = components["schemas"]["OpenAiConversationRequest"];
export type OpenAiResponseRequest = components["schemas"]["OpenAiResponseRequest"];
export type Owner = components["schemas"]["Owner"];
export type PageAgent = components["schemas"]["Page_Agent"];
export type PageAgentVersion = components["schemas"]["Page_AgentVersion"];
export type PageCredential = components["schemas"]["Page_Credential"];
export type PageFileObject = components["schemas"]["Page_FileObject"];
export type PageMessage = components["schemas"]["Page_Message"];
export type PageRun = components["schemas"]["Page_Run"];
export type PageThread = components["schemas"]["Page_Thread"];
export type PageUsageRow = components["schemas"]["Page_UsageRow"];
export type Part = components["schemas"]["Part"];
export type PendingAction = components["schemas"]["PendingAction"];
export type PostCallback = components["schemas"]["PostCallback"];
export type ProviderState = components["schemas"]["ProviderState"];
export type PruneMethod = components["schemas"]["PruneMethod"];
export type PrunerDefinition = components["schemas"]["PrunerDefinition"];
export type Purpose = components["schemas"]["Purpose"];
export type PutCredential = components["schemas"]["PutCredential"];
export type Quota = components["schemas"]["Quota"];
export type QuotaStatus = components["schemas"]["QuotaStatus"];
export type ResumeReason = components["schemas"]["ResumeReason"];
export type Role = components["schemas"]["Role"];
export type Run = components["schemas"]["Run"];
export type RunError = components["schemas"]["RunError"];
export type RunId = components["schemas"]["RunId"];
export type RunOutcome = components["schemas"]["RunOutcome"];
export type RunStatus = components["schemas"]["RunStatus"];
export type StopReason = components["schemas"]["StopReason"];
export type Thread = components["schemas"]["Thread"];
export type ThreadId = components["schemas"]["ThreadId"];
export type Ticket = components["schemas"]["Ticket"];
export type Timestamp = components["schemas"]["Timestamp"];
export type Tokens = components["schemas"]["Tokens"];
export type ToolCall = components["schemas"]["ToolCall"];
export type ToolErrorCode = components["schemas"]["ToolErrorCode"];
export type ToolSpec = components["schemas"]["ToolSpec"];
export type UpdateThread = components["schemas"]["UpdateThread"];
export type UploadFile = components["schemas"]["UploadFile"];
export type Usage = components["schemas"]["Usage"];
export type UsageRow = components["schemas"]["UsageRow"];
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
export type ToolProgressEvent = components["schemas"]["ToolProgressEvent"];
export type ToolResultEvent = components["schemas"]["ToolResultEvent"];
export type ToolErrorEvent = components["schemas"]["ToolErrorEvent"];
export type ExecutionPausedEvent = components["schemas"]["ExecutionPausedEvent"];
export type ExecutionResumedEvent = components["schemas"]["ExecutionResumedEvent"];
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
        /** @description Only what has these values. */
        metadata?: { [key: string]: string };
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
      };
      path?: never;
    };
    requestBody: { content: { "application/json": components["schemas"]["CreateThread"] } };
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
      };
      path: { id: string };
    };
    requestBody: { content: { "application/json": components["schemas"]["UpdateThread"] } };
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
      };
      path: { id: string };
    };
    requestBody: { content: { "application/json": components["schemas"]["AddMessage"] } };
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
        /** @description Only what has these values. */
        metadata?: { [key: string]: string };
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
      };
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path?: never;
    };
    requestBody: { content: { "application/json": components["schemas"]["CreateRun"] } };
    responses: {
      /** @description The run's events, or the run once it has ended or paused */
      200: {
        headers: { [name: string]: unknown };
        content: {
          "application/json": components["schemas"]["Run"];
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
  list_thread_runs: {
    parameters: {
      query?: {
        limit?: number;
        cursor?: string;
        status?: components["schemas"]["RunStatus"];
        /** @description Only what has these values. */
        metadata?: { [key: string]: string };
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
      };
      header?: {
        "Idempotency-Key"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
        /** @description With a key: the run's `context`, as a percent-encoded JSON object. */
        "Runwire-Context"?: string;
      };
      path: { id: string };
    };
    requestBody: { content: { "application/json": components["schemas"]["CreateRun"] } };
    responses: {
      /** @description The run's events, or the run once it has ended or paused */
      200: {
        headers: { [name: string]: unknown };
        content: {
          "application/json": components["schemas"]["Run"];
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
  get_run: {
    parameters: {
      query?: {
        /** @description Hold the answer for up to this many seconds, until the run ends or pauses. */
        wait?: number;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
  cancel_run: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
  answer_actions: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
      };
      path: { id: string };
    };
    requestBody: { content: { "application/json": components["schemas"]["AnswerActions"] } };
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
    requestBody: { content: { "application/json": components["schemas"]["PostCallback"] } };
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
        /** @description In place of `Authorization`: from `POST /v1/threads/{id}/tickets`. */
        ticket?: string;
      };
      header?: {
        "Last-Event-ID"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The run's events */
      200: {
        headers: { [name: string]: unknown };
        content: { "text/event-stream": { id?: string; event?: string; data: string } };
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
        /** @description In place of `Authorization`: from `POST /v1/threads/{id}/tickets`. */
        ticket?: string;
      };
      header?: {
        "Last-Event-ID"?: string | null;
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The thread's events */
      200: {
        headers: { [name: string]: unknown };
        content: { "text/event-stream": { id?: string; event?: string; data: string } };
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
      };
      path: { id: string };
    };
    requestBody?: never;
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
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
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
      };
      path: { id: string };
    };
    requestBody?: never;
    responses: {
      /** @description The bytes that were uploaded */
      200: {
        headers: { [name: string]: unknown };
        content: { "*/*": unknown; "application/octet-stream": string };
      };
      "4XX": components["responses"]["OpenAiError"];
      "5XX": components["responses"]["OpenAiError"];
    };
  };
  list_agents: {
    parameters: {
      query?: {
        limit?: number;
        /** @description OpenAI's clients call it `after`. */
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
      };
      path: { name: string };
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
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
      };
      path: { name: string };
    };
    requestBody: { content: { "application/json": components["schemas"]["AgentDefinition"] } };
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
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
      };
      path: { name: string };
    };
    requestBody?: never;
    responses: {
      /** @description Deleted */
      204: { headers: { [name: string]: unknown }; content?: never };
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
      };
      path: { name: string };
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
  list_credentials: {
    parameters: {
      query?: never;
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
      };
      path: {
        /** @description A table of `[credentials]` */
        name: string;
      };
    };
    requestBody: { content: { "application/json": components["schemas"]["PutCredential"] } };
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
  get_usage: {
    parameters: {
      query?: {
        /** @description The first day, in UTC. */
        from?: string;
        /** @description The last day, which is included. */
        to?: string;
        /** @description Some of `owner`, `agent`, `model` and `day`, separated by commas. Without any, there is one row. */
        group_by?: string;
        cursor?: string;
      };
      header?: {
        /** @description With an admin key: act as this owner. Percent-encoded UTF-8. */
        "Runwire-Owner"?: string;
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
      };
      path: { owner: string };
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
      };
      path: { owner: string };
    };
    requestBody: { content: { "application/json": components["schemas"]["Quota"] } };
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
      };
      path: { owner: string };
    };
    requestBody?: never;
    responses: {
      /** @description JSON lines */
      200: {
        headers: { [name: string]: unknown };
        content: { "application/x-ndjson": unknown; "application/octet-stream": string };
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
      };
      path: { owner: string };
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
      200: { headers: { [name: string]: unknown }; content: { "text/plain": string } };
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
        content: { "application/yaml": unknown; "application/octet-stream": string };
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
        content: { "application/json": { [key: string]: unknown } };
      };
      "4XX": components["responses"]["Error"];
      "5XX": components["responses"]["Error"];
    };
  };
}
