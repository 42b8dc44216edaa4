// The parts of the API's JSON that the console reads. openapi.yaml has the rest.

declare global {
  interface JSON {
    rawJSON(text: string): object;
    isRawJSON(value: unknown): boolean;
  }
}

export type Status = "queued" | "running" | "paused" | "completed" | "failed" | "cancelled";

export interface Page<T> {
  data: T[];
  next_cursor: string | null;
}

export interface Identity {
  owner: string;
  admin: boolean;
  end_user: boolean;
  tenant?: string;
  allow: string[] | null;
  time: string;
}

export interface AgentDefinition {
  description?: string;
  model?: string;
  instructions?: string;
  instructions_template?: string;
  tools?: string[];
  subagents?: string[];
  memory?: boolean;
}

export interface Agent {
  name: string;
  description: string | null;
  model: string;
  tools: { name: string; description: string; approval: boolean; client: boolean }[];
  builtin_tools: string[];
  subagents: string[];
  memory: boolean;
  version: number | null;
  draft?: boolean;
  definition?: AgentDefinition;
}

export interface AgentVersion {
  version: number;
  definition: AgentDefinition;
  draft?: boolean;
  created_at: string;
}

export interface Memory {
  id: string;
  text: string;
  run_id: string | null;
  updated_at: string;
}

export interface Schedule {
  id: string;
  owner: string;
  cron: string | null;
  timezone: string | null;
  at: string | null;
  thread_id: string | null;
  run: { agent?: string; input?: Run["input"]; context?: object };
  by_end_user: boolean;
  context?: object | null;
  paused: boolean;
  paused_reason?: string;
  next_run_at: string | null;
  last_outcome: {
    status: "started" | "skipped" | "failed";
    fired_at: string;
    run_id: string | null;
    run_status: Status | null;
    reason: string | null;
  } | null;
}

export interface UsageRow extends Usage {
  day: string;
  owner?: string;
  agent?: string;
  model?: string;
  calls: number;
}

export interface Owned {
  owner: string;
  tenant?: string | null;
}

export interface Thread extends Owned {
  id: string;
  title: string | null;
  preview: string | null;
  metadata: { console_agent?: string; console_original?: unknown };
  parent_thread_id: string | null;
  held: boolean;
  resume_cursor: string;
  updated_at: string;
}

export interface Attachment {
  type: "image" | "file";
  media_type?: string;
  data?: string;
  url?: string;
  file_id?: string;
  filename?: string;
}

export interface ToolCall {
  type: "tool_call";
  id: string;
  name: string;
  arguments: object;
  raw_arguments?: string;
}

export type InputPart = { type: "text"; text: string } | Attachment;

export type Part =
  | InputPart
  | ToolCall
  | { type: "reasoning"; text: string }
  | { type: "builtin_tool"; tool: string; result: unknown };

export interface Citation {
  url: string | null;
  title: string | null;
  text: string | null;
  page?: number;
  marker?: string;
}

export interface OutputFile {
  id: string;
  filename: string;
  media_type: string;
  size: number;
}

/** What a hook has decided. With `error` it has failed, and `action` is what its settings say for that. */
export interface Verdict {
  hook: string;
  point: "input" | "tool_call" | "tool_result" | "output";
  action: "allow" | "replace" | "block" | "ask";
  tool_call_id?: string | null;
  reason?: string | null;
  error?: string | null;
}

/** `before` and `after` are the context's tokens. */
export interface Prune {
  before: number;
  after: number;
  parked: string[];
  summary?: string;
}

export interface Message {
  id: string;
  thread_id: string;
  block_id: string;
  turn: number;
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  parts: Part[];
  citations: Citation[];
  tool_call_id: string | null;
  is_error: boolean;
  edited_arguments?: object;
  files?: OutputFile[];
  /** Who has sent it, with authentication on. A model and a tool have none. */
  author?: string;
  by_operator?: boolean;
  created_at: string;
}

export interface Usage {
  prompt_tokens: number | null;
  completion_tokens: number | null;
  total_tokens: number | null;
  cost_usd: number | null;
  estimated?: boolean;
}

export interface RunError {
  error_type: string;
  message: string;
}

export interface Run extends Owned {
  id: string;
  trial?: boolean;
  thread_id: string;
  turn: number;
  agent: string | null;
  agent_version: number | null;
  model: string | null;
  input: string | InputPart[] | null;
  status: Status;
  stop_reason: string | null;
  usage: Usage;
  cost_usd: number | null;
  error: RunError | null;
  pending_actions: PendingAction[];
  parent_run_id: string | null;
  replay_of?: string;
  created_at: string;
  started_at: string | null;
  ended_at: string | null;
}

export interface PendingAction {
  tool_call_id: string;
  tool_name: string;
  arguments: object;
  type: "approval" | "client_tool" | "authorization" | "elicitation";
  /** Why a hook has asked for this approval. */
  reason?: string;
  message?: string;
  url?: string;
  schema?: { properties?: Record<string, FormField>; required?: string[] };
  approver?: "backend" | "tenant_admin";
  expires_at: string;
  /** Set, like `agent`, on the action of a sub-agent. */
  run_id?: string;
  agent?: string;
}

/** A field of an MCP server's form. */
export interface FormField {
  format?: string;
  minimum?: number;
  maximum?: number;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  enumNames?: string[];
  oneOf?: { const?: unknown; title?: string }[];
  anyOf?: { const?: unknown; title?: string }[];
  items?: FormField;
}

export interface Action {
  tool_call_id: string;
  content?: object;
  expires_at?: string;
  approved?: boolean;
  arguments?: object;
  reason?: string;
  result?: string;
  error?: string;
  /** Only in an event, and only with authentication on. */
  answered_by?: string;
}

export type RunEvent = { seq: number; run_id: string; turn: number; time: string } & (
  | { kind: "execution_queued" }
  | { kind: "execution_start"; agent: string | null }
  | { kind: "message_created"; message: Message }
  | { kind: "iteration_start"; iteration_number: number }
  | { kind: "prune_start" }
  | ({ kind: "prune_end" } & Prune)
  | ({ kind: "hook_result" } & Verdict)
  | { kind: "llm_request"; model: string }
  | { kind: "llm_stream_chunk"; content_chunk: string }
  | { kind: "llm_thinking_chunk"; thinking_chunk: string }
  | { kind: "tool_call_delta"; tool_call_id: string; tool_name: string; arguments_fragment: string }
  | ({ kind: "usage"; purpose: "agent" | "curator" | "summary" } & Usage)
  | { kind: "llm_response" }
  | { kind: "llm_retry"; reason: string }
  | { kind: "tool_selected"; tool_call_id: string; tool_name: string; arguments: object }
  | { kind: "tool_executing"; tool_call_id: string; tool_name: string; child_run_id?: string }
  | {
      kind: "tool_progress";
      tool_call_id: string;
      progress: number;
      total: number | null;
      message: string | null;
    }
  | { kind: "tool_deferred" | "tool_suspended"; tool_call_id: string }
  | { kind: "tool_result"; tool_call_id: string; tool_name: string }
  | { kind: "tool_error"; tool_call_id: string; tool_name: string; error: string; code: string }
  | { kind: "execution_paused" | "subagent_paused"; pending_actions: PendingAction[] }
  | { kind: "execution_resumed"; reason: "action" | "recovery" | "handover"; actions: Action[] }
  | { kind: "info" | "warning"; message: string }
  | ({ kind: "execution_error" } & RunError)
  | {
      kind: "execution_complete";
      status: Status;
      stop_reason: string;
      total_tokens: number | null;
      cost_usd: number | null;
    }
);
