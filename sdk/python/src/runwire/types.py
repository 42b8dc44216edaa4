# Generated from openapi.yaml by sdk/generate.sh. Do not edit.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

ActionType: TypeAlias = Literal["approval", "client_tool", "authorization", "elicitation"]


class AgUiContext(TypedDict):
    description: str
    value: str


class AgUiResumeEntry(TypedDict):
    interruptId: str
    status: Literal["resolved", "cancelled"]
    payload: NotRequired[dict[str, Any] | None]


class AgUiTool(TypedDict):
    name: str
    description: NotRequired[str | None]
    parameters: NotRequired[dict[str, Any] | None]


class AgentTool(TypedDict):
    name: str
    description: str
    parameters: dict[str, Any]
    approval: bool
    idempotent: bool
    client: bool


class AiSdkMessage(TypedDict):
    id: str
    role: Literal["system", "user", "assistant"]
    parts: list[dict[str, Any]]


Approver: TypeAlias = Literal["owner", "backend", "tenant_admin"]


BatchId: TypeAlias = str


class Block(TypedDict):
    blocked: bool


BlockId: TypeAlias = str


BuiltinTool: TypeAlias = Literal["web_search", "code_execution"]


CallbackStatus: TypeAlias = Literal["accepted", "repeated", "dropped"]


class Chunking(TypedDict):
    max_chunk_size_tokens: int
    chunk_overlap_tokens: int


class ChunkingStrategy1(TypedDict):
    type: Literal["auto"]


class ChunkingStrategy2(TypedDict):
    static: Chunking
    type: Literal["static"]


ChunkingStrategy: TypeAlias = ChunkingStrategy1 | ChunkingStrategy2


class ConfirmSignIn(TypedDict):
    confirmation: str


class CreateMemory(TypedDict):
    text: str
    user: NotRequired[str | None]


class CreateTicket(TypedDict):
    provider_errors: NotRequired[bool | None]


Effort: TypeAlias = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]


ErrorCode: TypeAlias = Literal[
    "invalid_json",
    "invalid_request",
    "unknown_agent",
    "invalid_cursor",
    "blocked",
    "unauthorized",
    "forbidden",
    "forbidden_origin",
    "forbidden_host",
    "not_found",
    "method_not_allowed",
    "request_timeout",
    "thread_busy",
    "idempotency_conflict",
    "external_id_taken",
    "not_paused",
    "not_retryable",
    "call_finished",
    "call_timed_out",
    "call_cancelled",
    "memory_full",
    "read_only_agent",
    "skill_conflict",
    "erasure_under_way",
    "events_expired",
    "precondition_failed",
    "body_too_large",
    "rate_limited",
    "queue_full",
    "quota_exceeded",
    "too_many_schedules",
    "internal",
    "unavailable",
    "too_many_streams",
    "hook_failed",
    "sign_in_failed",
]


class ErrorDetail(TypedDict):
    code: ErrorCode
    message: str


ErrorType: TypeAlias = Literal[
    "authentication",
    "quota",
    "unknown_model",
    "context_length",
    "content_filter",
    "provider",
    "invalid_output",
    "hook",
    "crashed",
    "internal",
]


class ExpiresAfter(TypedDict):
    anchor: Literal["last_active_at"]
    days: int


class FileCounts(TypedDict):
    in_progress: int
    completed: int
    failed: int
    cancelled: int
    total: int


FileErrorCode: TypeAlias = Literal["invalid_file", "unsupported_file", "server_error"]


FileId: TypeAlias = str


FileStatus: TypeAlias = Literal["in_progress", "completed", "failed", "cancelled"]


class FiringCounts(TypedDict):
    started: int
    skipped: int
    failed: int


FiringStatus: TypeAlias = Literal["started", "skipped", "failed"]


class GivenResult(TypedDict):
    name: str
    arguments: NotRequired[dict[str, Any] | None]
    result: NotRequired[Any]
    error: NotRequired[str | None]


class Grants(TypedDict):
    models: NotRequired[list[str] | None]
    tools: NotRequired[list[str]]
    agents: NotRequired[list[str]]
    skills: NotRequired[list[str]]


class Health(TypedDict):
    status: str


HookAction: TypeAlias = Literal["allow", "replace", "block", "ask"]


HookPoint: TypeAlias = Literal["input", "tool_call", "tool_result", "output"]


class HookVerdict(TypedDict):
    hook: str
    point: HookPoint
    action: HookAction
    tool_call_id: NotRequired[str | None]
    reason: NotRequired[str | None]
    error: NotRequired[str | None]
    approver: NotRequired[Approver | None]


class ImportedCall(TypedDict):
    id: str
    name: str
    arguments: NotRequired[dict[str, Any]]


KeyId: TypeAlias = str


MemoryId: TypeAlias = str


class MemoryText(TypedDict):
    text: str


MessageId: TypeAlias = str


OnBusy: TypeAlias = Literal["queue", "reject", "interrupt", "steer"]


class OpenAiChatRequest(TypedDict):
    model: str
    messages: list[dict[str, Any]]
    stream: NotRequired[bool | None]
    temperature: NotRequired[float | None]
    max_tokens: NotRequired[int | None]
    max_completion_tokens: NotRequired[int | None]
    reasoning_effort: NotRequired[Effort | None]
    metadata: NotRequired[dict[str, Any] | None]
    store: NotRequired[bool | None]


class OpenAiConversationRequest(TypedDict):
    items: NotRequired[list[dict[str, Any]] | None]
    metadata: NotRequired[dict[str, Any] | None]


class Reasoning(TypedDict):
    effort: NotRequired[Effort | None]


class OpenAiResponseRequest(TypedDict):
    model: str
    input: NotRequired[Any]
    instructions: NotRequired[str | None]
    previous_response_id: NotRequired[str | None]
    conversation: NotRequired[Any]
    temperature: NotRequired[float | None]
    max_output_tokens: NotRequired[int | None]
    reasoning: NotRequired[Reasoning | None]
    metadata: NotRequired[dict[str, Any] | None]
    store: NotRequired[bool | None]
    background: NotRequired[bool | None]
    stream: NotRequired[bool | None]


class OutputFile(TypedDict):
    id: FileId
    path: str
    filename: str
    media_type: str
    size: int


Owner: TypeAlias = str


class PageText(TypedDict):
    type: str
    text: str
    page: NotRequired[int | None]


class PostCallback(TypedDict):
    result: NotRequired[Any]
    error: NotRequired[str | None]
    progress: NotRequired[float | None]
    total: NotRequired[float | None]
    message: NotRequired[str | None]


class PreviewSchedule(TypedDict):
    cron: str
    timezone: NotRequired[str | None]


class ProtectedResource(TypedDict):
    resource: str
    resource_name: str
    authorization_servers: list[str]
    bearer_methods_supported: list[str]
    scopes_supported: NotRequired[list[str]]


class ProviderState(TypedDict):
    provider: str
    protocol: str
    model: str
    data: Any


PruneMethod: TypeAlias = Literal["curator", "rules"]


class PrunerDefinition(TypedDict):
    enabled: NotRequired[bool | None]
    curator: NotRequired[str | None]
    summary: NotRequired[bool | None]
    summary_model: NotRequired[str | None]


class PublishAgent(TypedDict):
    version: int


Purpose: TypeAlias = Literal["agent", "curator", "summary"]


class PutTenantCredential(TypedDict):
    token: str


class Question(TypedDict):
    key: str
    message: str
    schema: NotRequired[dict[str, Any] | None]
    url: NotRequired[str | None]


class Quota(TypedDict):
    tokens_per_day: NotRequired[int | None]
    cost_usd_per_month: NotRequired[float | None]
    active_runs: NotRequired[int | None]
    stored_bytes: NotRequired[int | None]


class QuotaStatus(TypedDict):
    tokens_per_day: NotRequired[int | None]
    cost_usd_per_month: NotRequired[float | None]
    active_runs: NotRequired[int | None]
    stored_bytes: NotRequired[int | None]
    tokens_today: NotRequired[int | None]
    cost_usd_this_month: NotRequired[float | None]
    stored_bytes_now: NotRequired[int | None]


ReplayTools: TypeAlias = Literal["recorded", "live"]


ResumeReason: TypeAlias = Literal["action", "recovery", "handover"]


Role: TypeAlias = Literal["system", "user", "assistant", "tool"]


class RunError(TypedDict):
    error_type: ErrorType
    message: str


RunId: TypeAlias = str


RunStatus: TypeAlias = Literal["queued", "running", "paused", "completed", "failed", "cancelled"]


ScheduleId: TypeAlias = str


class SearchResult(TypedDict):
    file_id: FileId
    filename: str
    score: float
    attributes: dict[str, Any]
    content: list[PageText]


class SearchResults(TypedDict):
    object: str
    search_query: list[str]
    data: list[SearchResult]
    warning: NotRequired[str | None]
    has_more: bool
    next_page: NotRequired[str | None]


class HybridSearch(TypedDict):
    text_weight: float
    embedding_weight: float


class RankingOptions(TypedDict):
    score_threshold: NotRequired[float | None]
    hybrid_search: NotRequired[HybridSearch | None]


class SearchVectorStore(TypedDict):
    query: str | list[str]
    filters: NotRequired[dict[str, Any] | None]
    max_num_results: NotRequired[int | None]
    ranking_options: NotRequired[RankingOptions | None]
    rewrite_query: NotRequired[bool | None]


class SignIn(TypedDict):
    url: str


class SkillFiles(TypedDict):
    files: bytes
    default: NotRequired[bool | None]


SkillId: TypeAlias = str


SkillVersionId: TypeAlias = str


StopReason: TypeAlias = Literal[
    "stop",
    "tool_calls",
    "length",
    "refusal",
    "content_filter",
    "cancelled",
    "pause",
    "error",
    "iteration_limit",
    "budget",
    "expired",
    "held",
]


StopSequences: TypeAlias = list[str]


StoreId: TypeAlias = str


class Suspension1(TypedDict):
    credential: str
    scope: NotRequired[str | None]
    type: Literal["authorization"]


class Suspension2(TypedDict):
    questions: list[Question]
    request_state: NotRequired[str | None]
    type: Literal["elicitation"]


Suspension: TypeAlias = Suspension1 | Suspension2


ThreadId: TypeAlias = str


Timestamp: TypeAlias = str


class Tokens(TypedDict):
    prompt_tokens: NotRequired[int | None]
    completion_tokens: NotRequired[int | None]
    total_tokens: NotRequired[int | None]


class ToolCall(TypedDict):
    id: str
    name: str
    arguments: dict[str, Any]
    raw_arguments: NotRequired[str | None]


class ToolChoice1(TypedDict):
    name: str


ToolChoice: TypeAlias = str | ToolChoice1


ToolErrorCode: TypeAlias = Literal[
    "failed",
    "timeout",
    "invalid_arguments",
    "unknown_tool",
    "denied",
    "expired",
    "cancelled",
    "outcome_unknown",
    "credential_required",
    "not_recorded",
    "blocked",
]


class ToolSpec(TypedDict):
    name: str
    description: NotRequired[str]
    parameters: NotRequired[dict[str, Any]]


class UpdateChat(TypedDict):
    title: NotRequired[str | None]


class UpdateRun(TypedDict):
    metadata: NotRequired[dict[str, Any] | None]


class UpdateThread(TypedDict):
    title: NotRequired[str | None]
    metadata: NotRequired[dict[str, Any] | None]
    held: NotRequired[bool | None]


class UpdateVectorStore(TypedDict):
    name: NotRequired[str | None]
    metadata: NotRequired[dict[str, Any] | None]
    expires_after: NotRequired[ExpiresAfter | None]


class UpdateVectorStoreFile(TypedDict):
    attributes: dict[str, Any] | None


class UploadFile(TypedDict):
    file: bytes


class Usage(TypedDict):
    prompt_tokens: NotRequired[int | None]
    completion_tokens: NotRequired[int | None]
    total_tokens: NotRequired[int | None]
    reasoning_tokens: NotRequired[int | None]
    cache_read_tokens: NotRequired[int | None]
    cache_write_tokens: NotRequired[int | None]
    cost_usd: NotRequired[float | None]
    estimated: NotRequired[bool]


class UsageRow(TypedDict):
    tenant: NotRequired[str | None]
    owner: NotRequired[Owner | None]
    agent: NotRequired[str | None]
    model: NotRequired[str | None]
    day: NotRequired[str | None]
    calls: int
    estimated_calls: int
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    reasoning_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    cost_usd: NotRequired[float | None]


class VectorStoreFileContent(TypedDict):
    object: str
    file_id: FileId
    filename: str
    attributes: dict[str, Any]
    data: list[PageText]
    has_more: bool
    next_page: NotRequired[str | None]


VersionNumber: TypeAlias = str | int


class WorkspaceEntry(TypedDict):
    path: str
    type: str
    size: int
    target: NotRequired[str | None]


class TextPart(TypedDict):
    text: str
    state: NotRequired[ProviderState | None]
    type: Literal["text"]


class ImagePart(TypedDict):
    media_type: NotRequired[str | None]
    data: NotRequired[str | None]
    url: NotRequired[str | None]
    filename: NotRequired[str | None]
    file_id: NotRequired[FileId | None]
    type: Literal["image"]


class FilePart(TypedDict):
    media_type: NotRequired[str | None]
    data: NotRequired[str | None]
    url: NotRequired[str | None]
    filename: NotRequired[str | None]
    file_id: NotRequired[FileId | None]
    type: Literal["file"]


class ReasoningPart(TypedDict):
    text: str
    state: NotRequired[ProviderState | None]
    type: Literal["reasoning"]


class ToolCallPart(TypedDict):
    id: str
    name: str
    arguments: dict[str, Any]
    raw_arguments: NotRequired[str | None]
    state: NotRequired[ProviderState | None]
    type: Literal["tool_call"]


class BuiltinToolPart(TypedDict):
    tool: str
    result: Any
    state: NotRequired[ProviderState | None]
    type: Literal["builtin_tool"]


class TextInputPart(TypedDict):
    text: str
    type: Literal["text"]


class ImageInputPart(TypedDict):
    media_type: NotRequired[str | None]
    data: NotRequired[str | None]
    url: NotRequired[str | None]
    filename: NotRequired[str | None]
    file_id: NotRequired[FileId | None]
    type: Literal["image"]


class FileInputPart(TypedDict):
    media_type: NotRequired[str | None]
    data: NotRequired[str | None]
    url: NotRequired[str | None]
    filename: NotRequired[str | None]
    file_id: NotRequired[FileId | None]
    type: Literal["file"]


class Error1(TypedDict):
    message: str
    type: str
    param: str | None
    code: str


class OpenAiError(TypedDict):
    error: Error1


class Action(TypedDict):
    tool_call_id: str
    approved: NotRequired[bool | None]
    arguments: NotRequired[dict[str, Any] | None]
    reason: NotRequired[str | None]
    content: NotRequired[dict[str, Any] | None]
    expires_at: NotRequired[Timestamp | None]
    result: NotRequired[Any]
    error: NotRequired[str | None]
    answered_by: NotRequired[str | None]


class AddVectorStoreFile(TypedDict):
    file_id: FileId
    attributes: NotRequired[dict[str, Any] | None]
    chunking_strategy: NotRequired[ChunkingStrategy | None]


class AgUiHistory(TypedDict):
    data: list[dict[str, Any]]
    next_cursor: str | None
    active_run_id: RunId | None
    interrupts: list[dict[str, Any]]


class AgUiRequest(TypedDict):
    threadId: str
    runId: str
    messages: list[dict[str, Any]]
    tools: NotRequired[list[AgUiTool] | None]
    context: NotRequired[list[AgUiContext] | None]
    resume: NotRequired[list[AgUiResumeEntry] | None]
    metadata: NotRequired[dict[str, Any] | None]
    forwardedProps: NotRequired[dict[str, Any] | None]


class AgentDefinition(TypedDict):
    model: NotRequired[str | None]
    fallback_models: NotRequired[list[str] | None]
    title_model: NotRequired[str | None]
    description: NotRequired[str | None]
    instructions: NotRequired[str | None]
    instructions_template: NotRequired[str | None]
    tools: NotRequired[list[str] | None]
    tool_search: NotRequired[bool | None]
    always_load: NotRequired[list[str] | None]
    builtin_tools: NotRequired[list[BuiltinTool] | None]
    subagents: NotRequired[list[str] | None]
    skills: NotRequired[list[str] | None]
    knowledge: NotRequired[list[str] | None]
    hooks: NotRequired[list[str] | None]
    memory: NotRequired[bool | None]
    workspace: NotRequired[bool | None]
    sandbox: NotRequired[bool | None]
    max_iterations: NotRequired[int | None]
    temperature: NotRequired[float | None]
    max_tokens: NotRequired[int | None]
    reasoning: NotRequired[Effort | None]
    tool_choice: NotRequired[ToolChoice | None]
    parallel_tool_calls: NotRequired[bool | None]
    stop: NotRequired[StopSequences | None]
    top_p: NotRequired[float | None]
    seed: NotRequired[int | None]
    presence_penalty: NotRequired[float | None]
    frequency_penalty: NotRequired[float | None]
    provider_options: NotRequired[dict[str, Any] | None]
    response_schema: NotRequired[dict[str, Any] | None]
    max_total_tokens: NotRequired[int | None]
    max_cost_usd: NotRequired[float | None]
    action_timeout_secs: NotRequired[float | None]
    pruner: NotRequired[PrunerDefinition | None]


class AgentVersion(TypedDict):
    name: str
    version: int
    definition: AgentDefinition
    draft: NotRequired[bool]
    created_at: Timestamp


class AiSdkHistory(TypedDict):
    data: list[AiSdkMessage]
    next_cursor: str | None
    active_run_id: RunId | None


class AiSdkRequest(TypedDict):
    id: str
    messages: NotRequired[list[AiSdkMessage] | None]
    message: NotRequired[AiSdkMessage | None]
    metadata: NotRequired[dict[str, Any] | None]
    trigger: NotRequired[Literal["submit-message", "regenerate-message"]]
    messageId: NotRequired[str | None]
    client_tools: NotRequired[list[ToolSpec] | None]


class AnswerActions(TypedDict):
    actions: list[Action]


class Attachment(TypedDict):
    media_type: NotRequired[str | None]
    data: NotRequired[str | None]
    url: NotRequired[str | None]
    filename: NotRequired[str | None]
    file_id: NotRequired[FileId | None]


class CallbackReceipt(TypedDict):
    status: CallbackStatus


class Chat(TypedDict):
    id: str
    agent: str
    thread_id: ThreadId
    title: NotRequired[str | None]
    preview: NotRequired[str | None]
    updated_at: Timestamp


class Citation(TypedDict):
    url: NotRequired[str | None]
    title: NotRequired[str | None]
    text: NotRequired[str | None]
    file_id: NotRequired[FileId | None]
    page: NotRequired[int | None]
    marker: NotRequired[str | None]
    start_index: NotRequired[int | None]
    end_index: NotRequired[int | None]


class CreateKey(TypedDict):
    owner: str
    admin: NotRequired[bool | None]
    agents: NotRequired[list[str] | None]
    expires_at: NotRequired[Timestamp | None]


class CreateVectorStore(TypedDict):
    name: NotRequired[str | None]
    description: NotRequired[str | None]
    metadata: NotRequired[dict[str, Any] | None]
    expires_after: NotRequired[ExpiresAfter | None]
    file_ids: NotRequired[list[FileId] | None]
    chunking_strategy: NotRequired[ChunkingStrategy | None]


class DeletedFile(TypedDict):
    id: FileId
    object: str
    deleted: bool


class DeletedSkill(TypedDict):
    id: SkillId
    object: str
    deleted: bool


class DeletedSkillVersion(TypedDict):
    id: SkillVersionId
    object: str
    version: str
    deleted: bool


class DeletedVectorStore(TypedDict):
    id: StoreId
    object: str
    deleted: bool


class DeletedVectorStoreFile(TypedDict):
    id: FileId
    object: str
    deleted: bool


class Error(TypedDict):
    error: ErrorDetail


class EventEnvelope(TypedDict):
    seq: int
    run_id: RunId
    turn: int
    time: Timestamp


class FileBatch(TypedDict):
    id: BatchId
    object: str
    vector_store_id: StoreId
    status: FileStatus
    file_counts: FileCounts
    created_at: int


class FileError(TypedDict):
    code: FileErrorCode
    message: str


class FiringOutcome(TypedDict):
    status: FiringStatus
    scheduled_at: Timestamp
    fired_at: Timestamp
    run_id: NotRequired[RunId | None]
    run_status: NotRequired[RunStatus | None]
    reason: NotRequired[str | None]


class ForkThread(TypedDict):
    message_id: NotRequired[MessageId | None]
    title: NotRequired[str | None]
    metadata: NotRequired[dict[str, Any] | None]


InputPart: TypeAlias = TextInputPart | ImageInputPart | FileInputPart


class Datum(TypedDict):
    id: SkillId
    object: str
    name: str
    description: str
    default_version: str
    latest_version: str
    created_at: int


class ListSkill(TypedDict):
    object: str
    data: list[Datum]
    first_id: str | None
    last_id: str | None
    has_more: bool
    next_cursor: str | None


class Datum1(TypedDict):
    id: SkillVersionId
    object: str
    skill_id: SkillId
    version: str
    name: str
    description: str
    created_at: int


class ListSkillVersion(TypedDict):
    object: str
    data: list[Datum1]
    first_id: str | None
    last_id: str | None
    has_more: bool
    next_cursor: str | None


class Datum3(TypedDict):
    id: FileId
    object: str
    vector_store_id: StoreId
    filename: str
    status: FileStatus
    last_error: FileError | None
    attributes: dict[str, Any]
    chunking_strategy: ChunkingStrategy
    usage_bytes: int
    created_at: int


class ListVectorStoreFile(TypedDict):
    object: str
    data: list[Datum3]
    first_id: str | None
    last_id: str | None
    has_more: bool
    next_cursor: str | None


class Owned(TypedDict):
    owner: Owner
    tenant: NotRequired[str | None]


class PageAgentVersion(TypedDict):
    data: list[AgentVersion]
    next_cursor: str | None


class PageChat(TypedDict):
    data: list[Chat]
    next_cursor: str | None


class PageUsageRow(TypedDict):
    data: list[UsageRow]
    next_cursor: str | None


class PageWorkspaceEntry(TypedDict):
    data: list[WorkspaceEntry]
    next_cursor: str | None


Part: TypeAlias = TextPart | ImagePart | FilePart | ReasoningPart | ToolCallPart | BuiltinToolPart


class PendingAction(TypedDict):
    tool_call_id: str
    tool_name: str
    arguments: dict[str, Any]
    type: ActionType
    approver: NotRequired[Approver | None]
    reason: NotRequired[str | None]
    message: NotRequired[str | None]
    url: NotRequired[str | None]
    schema: NotRequired[dict[str, Any] | None]
    credential: NotRequired[str | None]
    scope: NotRequired[str | None]
    interrupt_id: NotRequired[str | None]
    run_id: NotRequired[RunId | None]
    agent: NotRequired[str | None]
    expires_at: Timestamp


class PutCredential(TypedDict):
    token: str
    refresh_token: NotRequired[str | None]
    expires_at: NotRequired[Timestamp | None]


class ReplayRun(TypedDict):
    model: NotRequired[str | None]
    instructions: NotRequired[str | None]
    agent_version: NotRequired[int | None]
    tools: NotRequired[ReplayTools | None]
    background: NotRequired[bool | None]
    stream: NotRequired[bool | None]
    metadata: NotRequired[dict[str, Any] | None]


class RunOutcome(TypedDict):
    stop_reason: NotRequired[StopReason | None]
    output: NotRequired[str | None]
    output_json: NotRequired[Any]
    files: NotRequired[list[OutputFile]]
    pending_actions: list[PendingAction]
    usage: Usage
    cost_usd: NotRequired[float | None]
    error: NotRequired[RunError | None]


class RunSettings(TypedDict):
    context: NotRequired[dict[str, Any] | None]
    model: NotRequired[str | None]
    instructions: NotRequired[str | None]
    additional_instructions: NotRequired[str | None]
    tools: NotRequired[list[str] | None]
    client_tools: NotRequired[list[ToolSpec]]
    response_schema: NotRequired[dict[str, Any] | None]
    temperature: NotRequired[float | None]
    max_tokens: NotRequired[int | None]
    max_iterations: NotRequired[int | None]
    reasoning: NotRequired[Effort | None]


class SchedulePreview(TypedDict):
    times: list[Timestamp]


class Skill(TypedDict):
    id: SkillId
    object: str
    name: str
    description: str
    default_version: str
    latest_version: str
    created_at: int


class SkillVersion(TypedDict):
    id: SkillVersionId
    object: str
    skill_id: SkillId
    version: str
    name: str
    description: str
    created_at: int


class Tenant(TypedDict):
    name: str
    models: NotRequired[list[str] | None]
    tools: list[str]
    agents: list[str]
    skills: list[str]
    created_at: Timestamp


class TenantCredential(TypedDict):
    name: str
    updated_at: Timestamp


class Thread(Owned):
    id: ThreadId
    title: NotRequired[str | None]
    preview: NotRequired[str | None]
    external_id: NotRequired[str | None]
    metadata: dict[str, Any]
    parent_thread_id: NotRequired[ThreadId | None]
    by_end_user: NotRequired[bool]
    held: bool
    trial: NotRequired[bool]
    resume_cursor: str
    created_at: Timestamp
    updated_at: Timestamp


class Ticket(TypedDict):
    ticket: str
    expires_at: Timestamp


class UpdateSkill(TypedDict):
    default_version: VersionNumber


class VectorStore(Owned):
    id: StoreId
    object: str
    name: str
    description: NotRequired[str | None]
    status: str
    file_counts: FileCounts
    usage_bytes: int
    metadata: dict[str, Any]
    created_at: int
    last_active_at: int
    expires_after: NotRequired[ExpiresAfter | None]
    expires_at: NotRequired[int | None]


class VectorStoreFile(TypedDict):
    id: FileId
    object: str
    vector_store_id: StoreId
    filename: str
    status: FileStatus
    last_error: FileError | None
    attributes: dict[str, Any]
    chunking_strategy: ChunkingStrategy
    usage_bytes: int
    created_at: int


class ExecutionQueuedEvent(EventEnvelope):
    behind_run_id: NotRequired[RunId | None]
    kind: Literal["execution_queued"]


class ExecutionStartEvent(EventEnvelope):
    thread_id: ThreadId
    agent: NotRequired[str | None]
    provider: NotRequired[str | None]
    model: NotRequired[str | None]
    pruner_on: bool
    kind: Literal["execution_start"]


class IterationStartEvent(EventEnvelope):
    iteration_number: int
    max_iterations: int
    kind: Literal["iteration_start"]


class PruneStartEvent(EventEnvelope):
    before: int
    curator: NotRequired[str | None]
    estimated_tokens: NotRequired[int | None]
    kind: Literal["prune_start"]


class SummaryRequestEvent(EventEnvelope):
    model: str
    estimated_tokens: NotRequired[int | None]
    kind: Literal["summary_request"]


class PruneEndEvent(EventEnvelope):
    before: int
    after: int
    parked: list[BlockId]
    rejected: list[str]
    method: PruneMethod
    summary: NotRequired[str | None]
    kind: Literal["prune_end"]


class LlmRequestEvent(EventEnvelope):
    model: str
    message_count: int
    temperature: NotRequired[float | None]
    attempt: int
    estimated_tokens: NotRequired[int | None]
    kind: Literal["llm_request"]


class LlmStreamChunkEvent(EventEnvelope):
    content_chunk: str
    kind: Literal["llm_stream_chunk"]


class LlmThinkingChunkEvent(EventEnvelope):
    thinking_chunk: str
    kind: Literal["llm_thinking_chunk"]


class ReasoningStateEvent(EventEnvelope):
    provider: str
    state: Any
    kind: Literal["reasoning_state"]


class ToolCallDeltaEvent(EventEnvelope):
    tool_call_id: str
    tool_name: str
    arguments_fragment: str
    kind: Literal["tool_call_delta"]


class BuiltinToolResultEvent(EventEnvelope):
    tool: str
    result: Any
    kind: Literal["builtin_tool_result"]


class UsageEvent(EventEnvelope):
    prompt_tokens: NotRequired[int | None]
    completion_tokens: NotRequired[int | None]
    total_tokens: NotRequired[int | None]
    reasoning_tokens: NotRequired[int | None]
    cache_read_tokens: NotRequired[int | None]
    cache_write_tokens: NotRequired[int | None]
    cost_usd: NotRequired[float | None]
    estimated: NotRequired[bool]
    model: str
    purpose: Purpose
    kind: Literal["usage"]


class LlmResponseEvent(EventEnvelope):
    content: str
    tool_calls: list[ToolCall]
    tokens: Tokens
    latency_ms: int
    stop_reason: StopReason
    kind: Literal["llm_response"]


class LlmRetryEvent(EventEnvelope):
    attempt: int
    delay_ms: int
    reason: str
    model: str
    kind: Literal["llm_retry"]


class ToolSelectedEvent(EventEnvelope):
    tool_call_id: str
    tool_name: str
    arguments: dict[str, Any]
    raw_arguments: NotRequired[str | None]
    kind: Literal["tool_selected"]


class ToolExecutingEvent(EventEnvelope):
    tool_call_id: str
    tool_name: str
    child_run_id: NotRequired[RunId | None]
    kind: Literal["tool_executing"]


class ToolDeferredEvent(EventEnvelope):
    tool_call_id: str
    tool_name: str
    expires_at: Timestamp
    kind: Literal["tool_deferred"]


class ToolSuspendedEvent(EventEnvelope):
    tool_call_id: str
    tool_name: str
    cause: Suspension
    kind: Literal["tool_suspended"]


class ToolProgressEvent(EventEnvelope):
    tool_call_id: str
    progress: float
    total: NotRequired[float | None]
    message: NotRequired[str | None]
    kind: Literal["tool_progress"]


class ToolResultEvent(EventEnvelope):
    tool_call_id: str
    tool_name: str
    result: str
    duration_ms: int
    block_id: BlockId
    kind: Literal["tool_result"]


class ToolErrorEvent(EventEnvelope):
    tool_call_id: str
    tool_name: str
    error: str
    code: ToolErrorCode
    block_id: BlockId
    kind: Literal["tool_error"]


class FileCreatedEvent(EventEnvelope):
    tool_call_id: str
    file: OutputFile
    kind: Literal["file_created"]


class HookResultEvent(EventEnvelope):
    hook: str
    point: HookPoint
    action: HookAction
    tool_call_id: NotRequired[str | None]
    reason: NotRequired[str | None]
    error: NotRequired[str | None]
    approver: NotRequired[Approver | None]
    kind: Literal["hook_result"]


class RemoteStartEvent(EventEnvelope):
    estimated_tokens: NotRequired[int | None]
    kind: Literal["remote_start"]


class RemoteEndEvent(EventEnvelope):
    kind: Literal["remote_end"]


class StateSnapshotEvent(EventEnvelope):
    state: Any
    kind: Literal["state_snapshot"]


class StateDeltaEvent(EventEnvelope):
    patch: list[Any]
    kind: Literal["state_delta"]


class CustomEvent(EventEnvelope):
    name: str
    value: Any
    kind: Literal["custom"]


class ExecutionPausedEvent(EventEnvelope):
    pending_actions: list[PendingAction]
    kind: Literal["execution_paused"]


class ExecutionResumedEvent(EventEnvelope):
    reason: ResumeReason
    actions: list[Action]
    kind: Literal["execution_resumed"]


class ExecutionSteeredEvent(EventEnvelope):
    kind: Literal["execution_steered"]


class SubagentPausedEvent(EventEnvelope):
    pending_actions: list[PendingAction]
    kind: Literal["subagent_paused"]


class InfoEvent(EventEnvelope):
    message: str
    kind: Literal["info"]


class WarningEvent(EventEnvelope):
    message: str
    kind: Literal["warning"]


class IterationLimitEvent(EventEnvelope):
    iterations_used: int
    kind: Literal["iteration_limit"]


class ExecutionErrorEvent(EventEnvelope):
    error_type: ErrorType
    message: str
    traceback: NotRequired[str | None]
    kind: Literal["execution_error"]


class ExecutionCompleteEvent(EventEnvelope):
    status: RunStatus
    stop_reason: StopReason
    duration_ms: int
    total_tokens: NotRequired[int | None]
    cost_usd: NotRequired[float | None]
    kind: Literal["execution_complete"]


class AddFileBatch(TypedDict):
    file_ids: NotRequired[list[FileId] | None]
    files: NotRequired[list[AddVectorStoreFile] | None]
    attributes: NotRequired[dict[str, Any] | None]
    chunking_strategy: NotRequired[ChunkingStrategy | None]


class Agent(TypedDict):
    name: str
    description: NotRequired[str | None]
    model: str
    max_iterations: int
    tools: list[AgentTool]
    builtin_tools: list[BuiltinTool]
    subagents: list[str]
    skills: NotRequired[list[str]]
    knowledge: NotRequired[list[str]]
    memory: bool
    version: NotRequired[int | None]
    draft: NotRequired[bool]
    definition: NotRequired[AgentDefinition | None]


class Credential(Owned):
    name: str
    expires_at: Timestamp | None
    revoked: bool
    updated_at: Timestamp


class File(Owned):
    id: FileId
    filename: str
    media_type: str
    size: int
    created_at: int
    expires_at: NotRequired[int | None]


class FileObject(File):
    object: str
    bytes: int
    purpose: str
    status: str


class Identity(Owned):
    admin: bool
    end_user: bool
    allow: NotRequired[list[str] | None]
    time: Timestamp


Input: TypeAlias = str | list[InputPart]


class Key(Owned):
    id: KeyId
    admin: bool
    agents: NotRequired[list[str] | None]
    expires_at: NotRequired[Timestamp | None]
    created_at: Timestamp


class Datum2(Owned):
    id: StoreId
    object: str
    name: str
    description: NotRequired[str | None]
    status: str
    file_counts: FileCounts
    usage_bytes: int
    metadata: dict[str, Any]
    created_at: int
    last_active_at: int
    expires_after: NotRequired[ExpiresAfter | None]
    expires_at: NotRequired[int | None]


class ListVectorStore(TypedDict):
    object: str
    data: list[Datum2]
    first_id: str | None
    last_id: str | None
    has_more: bool
    next_cursor: str | None


class Memory(Owned):
    id: MemoryId
    user: NotRequired[str | None]
    text: str
    run_id: RunId | None
    created_at: Timestamp
    updated_at: Timestamp


class MessageBody(TypedDict):
    role: Role
    parts: list[Part]
    citations: list[Citation]
    tool_call_id: NotRequired[str | None]
    is_error: bool
    edited_arguments: NotRequired[dict[str, Any] | None]
    from_client: NotRequired[bool]
    has_sources: NotRequired[bool]
    files: NotRequired[list[OutputFile]]
    author: NotRequired[str | None]
    by_operator: NotRequired[bool]
    incomplete: bool


class PageAgent(TypedDict):
    data: list[Agent]
    next_cursor: str | None


class PageCredential(TypedDict):
    data: list[Credential]
    next_cursor: str | None


class PageFileObject(TypedDict):
    data: list[FileObject]
    next_cursor: str | None


class PageKey(TypedDict):
    data: list[Key]
    next_cursor: str | None


class PageMemory(TypedDict):
    data: list[Memory]
    next_cursor: str | None


class PageTenant(TypedDict):
    data: list[Tenant]
    next_cursor: str | None


class PageTenantCredential(TypedDict):
    data: list[TenantCredential]
    next_cursor: str | None


class PageThread(TypedDict):
    data: list[Thread]
    next_cursor: str | None


class RetryRun(TypedDict):
    thread_id: NotRequired[ThreadId | None]
    input: NotRequired[Input | None]
    background: NotRequired[bool | None]
    stream: NotRequired[bool | None]


class Run(Owned, RunOutcome):
    id: RunId
    thread_id: ThreadId
    turn: int
    agent: NotRequired[str | None]
    agent_version: NotRequired[int | None]
    model: NotRequired[str | None]
    input: NotRequired[Input | None]
    status: RunStatus
    waiting_for: NotRequired[list[str] | None]
    parent_run_id: NotRequired[RunId | None]
    schedule_id: NotRequired[ScheduleId | None]
    replay_of: NotRequired[RunId | None]
    retry_of: NotRequired[RunId | None]
    trial: NotRequired[bool]
    metadata: dict[str, Any]
    created_at: Timestamp
    started_at: NotRequired[Timestamp | None]
    ended_at: NotRequired[Timestamp | None]


class AddMessage(TypedDict):
    role: Role
    content: Input


class CreateRun(TypedDict):
    input: NotRequired[Input | None]
    agent: NotRequired[str | None]
    agent_version: NotRequired[int | None]
    background: NotRequired[bool | None]
    stream: NotRequired[bool | None]
    on_busy: NotRequired[OnBusy | None]
    model: NotRequired[str | None]
    instructions: NotRequired[str | None]
    additional_instructions: NotRequired[str | None]
    tools: NotRequired[list[str] | None]
    context: NotRequired[dict[str, Any] | None]
    temperature: NotRequired[float | None]
    max_tokens: NotRequired[int | None]
    max_iterations: NotRequired[int | None]
    reasoning: NotRequired[Effort | None]
    tool_choice: NotRequired[ToolChoice | None]
    parallel_tool_calls: NotRequired[bool | None]
    stop: NotRequired[StopSequences | None]
    top_p: NotRequired[float | None]
    seed: NotRequired[int | None]
    presence_penalty: NotRequired[float | None]
    frequency_penalty: NotRequired[float | None]
    client_tools: NotRequired[list[ToolSpec] | None]
    response_schema: NotRequired[dict[str, Any] | None]
    metadata: NotRequired[dict[str, Any] | None]


class CreateSchedule(TypedDict):
    cron: NotRequired[str | None]
    timezone: NotRequired[str | None]
    at: NotRequired[Timestamp | None]
    run: CreateRun
    thread_id: NotRequired[ThreadId | None]
    paused: NotRequired[bool | None]
    metadata: NotRequired[dict[str, Any] | None]


class CreatedKey(Key):
    key: str


class ImportedMessage(TypedDict):
    role: Role
    content: NotRequired[Input | None]
    tool_calls: NotRequired[list[ImportedCall] | None]
    tool_call_id: NotRequired[str | None]


class Message(MessageBody):
    id: MessageId
    thread_id: ThreadId
    run_id: NotRequired[RunId | None]
    turn: int
    block_id: BlockId
    content: str
    parked: bool
    created_at: Timestamp


class PageMessage(TypedDict):
    data: list[Message]
    next_cursor: str | None


class PageRun(TypedDict):
    data: list[Run]
    next_cursor: str | None


class Schedule(Owned):
    id: ScheduleId
    cron: NotRequired[str | None]
    timezone: NotRequired[str | None]
    at: NotRequired[Timestamp | None]
    thread_id: NotRequired[ThreadId | None]
    run: CreateRun
    by_end_user: bool
    context: NotRequired[dict[str, Any] | None]
    metadata: dict[str, Any]
    paused: bool
    paused_reason: NotRequired[str | None]
    next_run_at: NotRequired[Timestamp | None]
    last_outcome: NotRequired[FiringOutcome | None]
    firings: FiringCounts
    created_at: Timestamp
    updated_at: Timestamp


class UpdateSchedule(TypedDict):
    cron: NotRequired[str | None]
    timezone: NotRequired[str | None]
    at: NotRequired[Timestamp | None]
    run: NotRequired[CreateRun | None]
    thread_id: NotRequired[ThreadId | None]
    paused: NotRequired[bool | None]
    metadata: NotRequired[dict[str, Any] | None]


class MessageCreatedEvent(EventEnvelope):
    message: Message
    kind: Literal["message_created"]


class CreateThread(TypedDict):
    title: NotRequired[str | None]
    metadata: NotRequired[dict[str, Any] | None]
    external_id: NotRequired[str | None]
    messages: NotRequired[list[ImportedMessage] | None]


class CreateTrial(TypedDict):
    run: CreateRun
    definition: NotRequired[AgentDefinition | None]
    messages: NotRequired[list[ImportedMessage] | None]
    tools: NotRequired[list[GivenResult] | None]
    expected_tools: NotRequired[list[str] | None]
    from_run: NotRequired[RunId | None]


Event: TypeAlias = (
    ExecutionQueuedEvent
    | ExecutionStartEvent
    | MessageCreatedEvent
    | IterationStartEvent
    | PruneStartEvent
    | SummaryRequestEvent
    | PruneEndEvent
    | LlmRequestEvent
    | LlmStreamChunkEvent
    | LlmThinkingChunkEvent
    | ReasoningStateEvent
    | ToolCallDeltaEvent
    | BuiltinToolResultEvent
    | UsageEvent
    | LlmResponseEvent
    | LlmRetryEvent
    | ToolSelectedEvent
    | ToolExecutingEvent
    | ToolDeferredEvent
    | ToolSuspendedEvent
    | ToolProgressEvent
    | ToolResultEvent
    | ToolErrorEvent
    | FileCreatedEvent
    | HookResultEvent
    | RemoteStartEvent
    | RemoteEndEvent
    | StateSnapshotEvent
    | StateDeltaEvent
    | CustomEvent
    | ExecutionPausedEvent
    | ExecutionResumedEvent
    | ExecutionSteeredEvent
    | SubagentPausedEvent
    | InfoEvent
    | WarningEvent
    | IterationLimitEvent
    | ExecutionErrorEvent
    | ExecutionCompleteEvent
)


class PageSchedule(TypedDict):
    data: list[Schedule]
    next_cursor: str | None
