// Generated from openapi.yaml by sdk/generate.sh. Do not edit.

import type { CallOptions, Tagged } from "./calls.js";
import { Caller, form, inBackground, segment, segments, tagged } from "./calls.js";
import type { RunStream } from "./run.js";
import type * as Schema from "./schema.js";

type Query<Id extends keyof Schema.operations> = NonNullable<Schema.operations[Id]["parameters"]["query"]>;

export const KEYED_POSTS = new RegExp(
  "(/v1/threads|/v1/threads/[^/]+/fork|/v1/threads/[^/]+/messages|/v1/runs|/v1/threads/[^/]+/runs|/v1/runs/[^/]+/retry|/v1/runs/[^/]+/replay|/v1/trials|/v1/schedules)$",
);

/** A method for each operation. */
export abstract class Methods extends Caller {
  /** List threads. */
  listThreads({
    signal,
    limit,
    cursor,
    external_id,
    q,
    held,
    metadata,
  }: CallOptions &
    Pick<
      Query<"list_threads">,
      "limit" | "cursor" | "external_id" | "q" | "held" | "metadata"
    > = {}): AsyncGenerator<Schema.Thread, void> {
    return this.items({
      path: `/v1/threads`,
      signal,
      query: { limit, cursor, external_id, q, held, metadata },
    });
  }

  /** Create a thread. */
  async createThread({
    signal,
    idempotencyKey,
    ...fields
  }: CallOptions & { idempotencyKey?: string } & Schema.CreateThread = {}): Promise<Schema.Thread> {
    const response = await this.call({
      method: "POST",
      path: `/v1/threads`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: fields,
    });
    return response.json();
  }

  /** Get a thread. */
  async getThread(id: string, { signal }: CallOptions = {}): Promise<Schema.Thread> {
    const response = await this.call({ method: "GET", path: `/v1/threads/${segment(id)}`, signal });
    return response.json();
  }

  /** Delete a thread. */
  async deleteThread(id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "DELETE", path: `/v1/threads/${segment(id)}`, signal });
  }

  /** Change a thread. */
  async updateThread(
    id: string,
    { signal, ...fields }: CallOptions & Schema.UpdateThread = {},
  ): Promise<Schema.Thread> {
    const response = await this.call({
      method: "PATCH",
      path: `/v1/threads/${segment(id)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Fork a thread. */
  async forkThread(
    id: string,
    { signal, idempotencyKey, ...fields }: CallOptions & { idempotencyKey?: string } & Schema.ForkThread = {},
  ): Promise<Schema.Thread> {
    const response = await this.call({
      method: "POST",
      path: `/v1/threads/${segment(id)}/fork`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: fields,
    });
    return response.json();
  }

  /** List a thread's messages. */
  listMessages(
    id: string,
    {
      signal,
      limit,
      cursor,
      order,
    }: CallOptions & Pick<Query<"list_messages">, "limit" | "cursor" | "order"> = {},
  ): AsyncGenerator<Schema.Message, void> {
    return this.items({
      path: `/v1/threads/${segment(id)}/messages`,
      signal,
      query: { limit, cursor, order },
    });
  }

  /** Add a message. */
  async addMessage(
    id: string,
    { signal, idempotencyKey, ...fields }: CallOptions & { idempotencyKey?: string } & Schema.AddMessage,
  ): Promise<Schema.Message> {
    const response = await this.call({
      method: "POST",
      path: `/v1/threads/${segment(id)}/messages`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: fields,
    });
    return response.json();
  }

  /** List runs. */
  listRuns({
    signal,
    limit,
    cursor,
    status,
    schedule_id,
    agent,
    error_type,
    trial,
    parent_run_id,
    created_after,
    created_before,
    metadata,
  }: CallOptions &
    Pick<
      Query<"list_runs">,
      | "limit"
      | "cursor"
      | "status"
      | "schedule_id"
      | "agent"
      | "error_type"
      | "trial"
      | "parent_run_id"
      | "created_after"
      | "created_before"
      | "metadata"
    > = {}): AsyncGenerator<Schema.Run, void> {
    return this.items({
      path: `/v1/runs`,
      signal,
      query: {
        limit,
        cursor,
        status,
        schedule_id,
        agent,
        error_type,
        trial,
        parent_run_id,
        created_after,
        created_before,
        metadata,
      },
    });
  }

  /** Start a run on a new thread. */
  async createRun({
    signal,
    idempotencyKey,
    ...fields
  }: CallOptions & { idempotencyKey?: string } & Omit<
      Schema.CreateRun,
      "stream" | "background"
    > = {}): Promise<RunStream> {
    const response = await this.call({
      method: "POST",
      path: `/v1/runs`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: inBackground(fields),
    });
    return this.stream(await response.json(), signal);
  }

  /** List a thread's runs. */
  listThreadRuns(
    id: string,
    {
      signal,
      limit,
      cursor,
      status,
      schedule_id,
      agent,
      error_type,
      trial,
      parent_run_id,
      created_after,
      created_before,
      metadata,
    }: CallOptions &
      Pick<
        Query<"list_thread_runs">,
        | "limit"
        | "cursor"
        | "status"
        | "schedule_id"
        | "agent"
        | "error_type"
        | "trial"
        | "parent_run_id"
        | "created_after"
        | "created_before"
        | "metadata"
      > = {},
  ): AsyncGenerator<Schema.Run, void> {
    return this.items({
      path: `/v1/threads/${segment(id)}/runs`,
      signal,
      query: {
        limit,
        cursor,
        status,
        schedule_id,
        agent,
        error_type,
        trial,
        parent_run_id,
        created_after,
        created_before,
        metadata,
      },
    });
  }

  /** Start a run on a thread. */
  async createThreadRun(
    id: string,
    {
      signal,
      idempotencyKey,
      ...fields
    }: CallOptions & { idempotencyKey?: string } & Omit<Schema.CreateRun, "stream" | "background"> = {},
  ): Promise<RunStream> {
    const response = await this.call({
      method: "POST",
      path: `/v1/threads/${segment(id)}/runs`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: inBackground(fields),
    });
    return this.stream(await response.json(), signal);
  }

  /** Retry a run. */
  async retryRun(
    id: string,
    {
      signal,
      idempotencyKey,
      ...fields
    }: CallOptions & { idempotencyKey?: string } & Omit<Schema.RetryRun, "stream" | "background"> = {},
  ): Promise<RunStream> {
    const response = await this.call({
      method: "POST",
      path: `/v1/runs/${segment(id)}/retry`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: inBackground(fields),
    });
    return this.stream(await response.json(), signal);
  }

  /** Get a run. */
  async getRun(id: string, { signal, wait }: CallOptions & Query<"get_run"> = {}): Promise<Schema.Run> {
    const response = await this.call({
      method: "GET",
      path: `/v1/runs/${segment(id)}`,
      signal,
      query: { wait },
    });
    return response.json();
  }

  /** Change a run. */
  async updateRun(
    id: string,
    { signal, ...fields }: CallOptions & Schema.UpdateRun = {},
  ): Promise<Schema.Run> {
    const response = await this.call({
      method: "PATCH",
      path: `/v1/runs/${segment(id)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Cancel a run. */
  async cancelRun(id: string, { signal }: CallOptions = {}): Promise<Schema.Run> {
    const response = await this.call({ method: "POST", path: `/v1/runs/${segment(id)}/cancel`, signal });
    return response.json();
  }

  /** Get a run's settings. */
  async getRunSettings(id: string, { signal }: CallOptions = {}): Promise<Schema.RunSettings> {
    const response = await this.call({ method: "GET", path: `/v1/runs/${segment(id)}/settings`, signal });
    return response.json();
  }

  /** Get what a model was sent. */
  async getModelRequest(
    id: string,
    n: number,
    { signal }: CallOptions = {},
  ): Promise<Record<string, unknown>> {
    const response = await this.call({
      method: "GET",
      path: `/v1/runs/${segment(id)}/requests/${segment(n)}`,
      signal,
    });
    return response.json();
  }

  /** Replay a run. */
  async replayRun(
    id: string,
    {
      signal,
      idempotencyKey,
      ...fields
    }: CallOptions & { idempotencyKey?: string } & Omit<Schema.ReplayRun, "stream" | "background"> = {},
  ): Promise<RunStream> {
    const response = await this.call({
      method: "POST",
      path: `/v1/runs/${segment(id)}/replay`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: inBackground(fields),
    });
    return this.stream(await response.json(), signal);
  }

  /** Start a trial. */
  async createTrial({
    signal,
    idempotencyKey,
    ...fields
  }: CallOptions & { idempotencyKey?: string } & Omit<
      Schema.CreateTrial,
      "stream" | "background"
    >): Promise<RunStream> {
    const response = await this.call({
      method: "POST",
      path: `/v1/trials`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: inBackground(fields, "run"),
    });
    return this.stream(await response.json(), signal);
  }

  /** Answer a paused run. */
  async answerActions(
    id: string,
    { signal, ...fields }: CallOptions & Schema.AnswerActions,
  ): Promise<Schema.Run> {
    const response = await this.call({
      method: "POST",
      path: `/v1/runs/${segment(id)}/actions`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Create a ticket. */
  async createTicket(
    id: string,
    { signal, ...fields }: CallOptions & Schema.CreateTicket = {},
  ): Promise<Schema.Ticket> {
    const response = await this.call({
      method: "POST",
      path: `/v1/threads/${segment(id)}/tickets`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** List chats. */
  listChats({
    signal,
    limit,
    cursor,
  }: CallOptions & Pick<Query<"list_chats">, "limit" | "cursor"> = {}): AsyncGenerator<Schema.Chat, void> {
    return this.items({ path: `/v1/chats`, signal, query: { limit, cursor } });
  }

  /** Get a chat. */
  async getChat(chat_id: string, { signal }: CallOptions = {}): Promise<Schema.Chat> {
    const response = await this.call({ method: "GET", path: `/v1/chats/${segment(chat_id)}`, signal });
    return response.json();
  }

  /** Delete a chat. */
  async deleteChat(chat_id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "DELETE", path: `/v1/chats/${segment(chat_id)}`, signal });
  }

  /** Rename a chat. */
  async updateChat(
    chat_id: string,
    { signal, ...fields }: CallOptions & Schema.UpdateChat = {},
  ): Promise<Schema.Chat> {
    const response = await this.call({
      method: "PATCH",
      path: `/v1/chats/${segment(chat_id)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** List a thread's workspace. */
  listWorkspace(
    id: string,
    {
      signal,
      at,
      limit,
      cursor,
    }: CallOptions & Pick<Query<"list_workspace">, "at" | "limit" | "cursor"> = {},
  ): AsyncGenerator<Schema.WorkspaceEntry, void> {
    return this.items({ path: `/v1/threads/${segment(id)}/workspace`, signal, query: { at, limit, cursor } });
  }

  /** Download a workspace's file. */
  async getWorkspaceFile(
    id: string,
    path: string,
    { signal, at }: CallOptions & Query<"get_workspace_file"> = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    const response = await this.call({
      method: "GET",
      path: `/v1/threads/${segment(id)}/workspace/${segments(path)}`,
      signal,
      query: { at },
    });
    return new Uint8Array(await response.arrayBuffer());
  }

  /** Write a workspace's file. */
  async putWorkspaceFile(
    id: string,
    path: string,
    content: Uint8Array | Blob | string,
    { signal }: CallOptions = {},
  ): Promise<Schema.WorkspaceEntry> {
    const response = await this.call({
      method: "PUT",
      path: `/v1/threads/${segment(id)}/workspace/${segments(path)}`,
      signal,
      content,
    });
    return response.json();
  }

  /** Delete a workspace's file. */
  async deleteWorkspaceFile(id: string, path: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({
      method: "DELETE",
      path: `/v1/threads/${segment(id)}/workspace/${segments(path)}`,
      signal,
    });
  }

  /** List schedules. */
  listSchedules({
    signal,
    limit,
    cursor,
    metadata,
  }: CallOptions & Pick<Query<"list_schedules">, "limit" | "cursor" | "metadata"> = {}): AsyncGenerator<
    Schema.Schedule,
    void
  > {
    return this.items({ path: `/v1/schedules`, signal, query: { limit, cursor, metadata } });
  }

  /** Create a schedule. */
  async createSchedule({
    signal,
    idempotencyKey,
    ...fields
  }: CallOptions & { idempotencyKey?: string } & Schema.CreateSchedule): Promise<Tagged<Schema.Schedule>> {
    const response = await this.call({
      method: "POST",
      path: `/v1/schedules`,
      signal,
      headers: { "Idempotency-Key": idempotencyKey },
      json: fields,
    });
    return tagged(response);
  }

  /** Preview a schedule's times. */
  async previewSchedule({
    signal,
    ...fields
  }: CallOptions & Schema.PreviewSchedule): Promise<Schema.SchedulePreview> {
    const response = await this.call({ method: "POST", path: `/v1/schedules/preview`, signal, json: fields });
    return response.json();
  }

  /** Get a schedule. */
  async getSchedule(id: string, { signal }: CallOptions = {}): Promise<Tagged<Schema.Schedule>> {
    const response = await this.call({ method: "GET", path: `/v1/schedules/${segment(id)}`, signal });
    return tagged(response);
  }

  /** Delete a schedule. */
  async deleteSchedule(
    id: string,
    { signal, ifMatch }: CallOptions & { ifMatch?: string } = {},
  ): Promise<void> {
    await this.call({
      method: "DELETE",
      path: `/v1/schedules/${segment(id)}`,
      signal,
      headers: { "If-Match": ifMatch },
    });
  }

  /** Change, pause or resume a schedule. */
  async updateSchedule(
    id: string,
    { signal, ifMatch, ...fields }: CallOptions & { ifMatch?: string } & Schema.UpdateSchedule = {},
  ): Promise<Tagged<Schema.Schedule>> {
    const response = await this.call({
      method: "PATCH",
      path: `/v1/schedules/${segment(id)}`,
      signal,
      headers: { "If-Match": ifMatch },
      json: fields,
    });
    return tagged(response);
  }

  /** List files. */
  listFiles({
    signal,
    limit,
    cursor,
  }: CallOptions & Pick<Query<"list_files">, "limit" | "cursor"> = {}): AsyncGenerator<
    Schema.FileObject,
    void
  > {
    return this.items({ path: `/v1/files`, signal, query: { limit, cursor } });
  }

  /** Upload a file. */
  async uploadFile({ signal, ...fields }: CallOptions & { file: File }): Promise<Schema.FileObject> {
    const response = await this.call({ method: "POST", path: `/v1/files`, signal, content: form(fields) });
    return response.json();
  }

  /** Get a file. */
  async getFile(id: string, { signal }: CallOptions = {}): Promise<Schema.FileObject> {
    const response = await this.call({ method: "GET", path: `/v1/files/${segment(id)}`, signal });
    return response.json();
  }

  /** Delete a file. */
  async deleteFile(id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "DELETE", path: `/v1/files/${segment(id)}`, signal });
  }

  /** Download a file. */
  async downloadFile(id: string, { signal }: CallOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    const response = await this.call({ method: "GET", path: `/v1/files/${segment(id)}/content`, signal });
    return new Uint8Array(await response.arrayBuffer());
  }

  /** List or search notes. */
  listMemories({
    signal,
    query,
    partial,
    user,
    limit,
    cursor,
  }: CallOptions &
    Pick<Query<"list_memories">, "query" | "partial" | "user" | "limit" | "cursor"> = {}): AsyncGenerator<
    Schema.Memory,
    void
  > {
    return this.items({ path: `/v1/memories`, signal, query: { query, partial, user, limit, cursor } });
  }

  /** Add a note. */
  async createMemory({ signal, ...fields }: CallOptions & Schema.CreateMemory): Promise<Schema.Memory> {
    const response = await this.call({ method: "POST", path: `/v1/memories`, signal, json: fields });
    return response.json();
  }

  /** Get a note. */
  async getMemory(id: string, { signal }: CallOptions = {}): Promise<Schema.Memory> {
    const response = await this.call({ method: "GET", path: `/v1/memories/${segment(id)}`, signal });
    return response.json();
  }

  /** Delete a note. */
  async deleteMemory(id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "DELETE", path: `/v1/memories/${segment(id)}`, signal });
  }

  /** Correct a note. */
  async updateMemory(
    id: string,
    { signal, ...fields }: CallOptions & Schema.MemoryText,
  ): Promise<Schema.Memory> {
    const response = await this.call({
      method: "PATCH",
      path: `/v1/memories/${segment(id)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** List the agents. */
  listAgents({
    signal,
    limit,
    cursor,
    drafts,
  }: CallOptions & Pick<Query<"list_agents">, "limit" | "cursor" | "drafts"> = {}): AsyncGenerator<
    Schema.Agent,
    void
  > {
    return this.items({ path: `/v1/agents`, signal, query: { limit, cursor, drafts } });
  }

  /** Get an agent. */
  async getAgent(
    name: string,
    { signal, version }: CallOptions & Query<"get_agent"> = {},
  ): Promise<Tagged<Schema.Agent>> {
    const response = await this.call({
      method: "GET",
      path: `/v1/agents/${segment(name)}`,
      signal,
      query: { version },
    });
    return tagged(response);
  }

  /** Make or replace an agent. */
  async putAgent(
    name: string,
    {
      signal,
      draft,
      ifMatch,
      ifNoneMatch,
      ...fields
    }: CallOptions &
      Query<"put_agent"> & { ifMatch?: string; ifNoneMatch?: string } & Schema.AgentDefinition = {},
  ): Promise<Tagged<Schema.Agent>> {
    const response = await this.call({
      method: "PUT",
      path: `/v1/agents/${segment(name)}`,
      signal,
      query: { draft },
      headers: { "If-Match": ifMatch, "If-None-Match": ifNoneMatch },
      json: fields,
    });
    return tagged(response);
  }

  /** Delete an agent. */
  async deleteAgent(
    name: string,
    { signal, ifMatch }: CallOptions & { ifMatch?: string } = {},
  ): Promise<void> {
    await this.call({
      method: "DELETE",
      path: `/v1/agents/${segment(name)}`,
      signal,
      headers: { "If-Match": ifMatch },
    });
  }

  /** Publish a version. */
  async publishAgent(
    name: string,
    { signal, ifMatch, ...fields }: CallOptions & { ifMatch?: string } & Schema.PublishAgent,
  ): Promise<Tagged<Schema.Agent>> {
    const response = await this.call({
      method: "POST",
      path: `/v1/agents/${segment(name)}/publish`,
      signal,
      headers: { "If-Match": ifMatch },
      json: fields,
    });
    return tagged(response);
  }

  /** List an agent's versions. */
  listAgentVersions(
    name: string,
    { signal, limit, cursor }: CallOptions & Pick<Query<"list_agent_versions">, "limit" | "cursor"> = {},
  ): AsyncGenerator<Schema.AgentVersion, void> {
    return this.items({ path: `/v1/agents/${segment(name)}/versions`, signal, query: { limit, cursor } });
  }

  /** List the stored skills. */
  listSkills({
    signal,
    limit,
    after,
    order,
  }: CallOptions & Pick<Query<"list_skills">, "limit" | "after" | "order"> = {}): AsyncGenerator<
    Schema.Skill,
    void
  > {
    return this.items({ path: `/v1/skills`, signal, query: { limit, after, order } });
  }

  /** Store a skill. */
  async createSkill({
    signal,
    ...fields
  }: CallOptions & { files: File[]; default?: boolean }): Promise<Schema.Skill> {
    const response = await this.call({ method: "POST", path: `/v1/skills`, signal, content: form(fields) });
    return response.json();
  }

  /** Get a skill. */
  async getSkill(id: string, { signal }: CallOptions = {}): Promise<Schema.Skill> {
    const response = await this.call({ method: "GET", path: `/v1/skills/${segment(id)}`, signal });
    return response.json();
  }

  /** Choose a skill's default version. */
  async updateSkill(
    id: string,
    { signal, ...fields }: CallOptions & Schema.UpdateSkill,
  ): Promise<Schema.Skill> {
    const response = await this.call({
      method: "POST",
      path: `/v1/skills/${segment(id)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Delete a skill. */
  async deleteSkill(id: string, { signal }: CallOptions = {}): Promise<Schema.DeletedSkill> {
    const response = await this.call({ method: "DELETE", path: `/v1/skills/${segment(id)}`, signal });
    return response.json();
  }

  /** Download a skill's default version. */
  async downloadSkill(id: string, { signal }: CallOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    const response = await this.call({ method: "GET", path: `/v1/skills/${segment(id)}/content`, signal });
    return new Uint8Array(await response.arrayBuffer());
  }

  /** List a skill's versions. */
  listSkillVersions(
    id: string,
    {
      signal,
      limit,
      after,
      order,
    }: CallOptions & Pick<Query<"list_skill_versions">, "limit" | "after" | "order"> = {},
  ): AsyncGenerator<Schema.SkillVersion, void> {
    return this.items({ path: `/v1/skills/${segment(id)}/versions`, signal, query: { limit, after, order } });
  }

  /** Add a version to a skill. */
  async createSkillVersion(
    id: string,
    { signal, ...fields }: CallOptions & { files: File[]; default?: boolean },
  ): Promise<Schema.SkillVersion> {
    const response = await this.call({
      method: "POST",
      path: `/v1/skills/${segment(id)}/versions`,
      signal,
      content: form(fields),
    });
    return response.json();
  }

  /** Get a version of a skill. */
  async getSkillVersion(
    id: string,
    version: string,
    { signal }: CallOptions = {},
  ): Promise<Schema.SkillVersion> {
    const response = await this.call({
      method: "GET",
      path: `/v1/skills/${segment(id)}/versions/${segment(version)}`,
      signal,
    });
    return response.json();
  }

  /** Delete a version of a skill. */
  async deleteSkillVersion(
    id: string,
    version: string,
    { signal }: CallOptions = {},
  ): Promise<Schema.DeletedSkillVersion> {
    const response = await this.call({
      method: "DELETE",
      path: `/v1/skills/${segment(id)}/versions/${segment(version)}`,
      signal,
    });
    return response.json();
  }

  /** Download a version of a skill. */
  async downloadSkillVersion(
    id: string,
    version: string,
    { signal }: CallOptions = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    const response = await this.call({
      method: "GET",
      path: `/v1/skills/${segment(id)}/versions/${segment(version)}/content`,
      signal,
    });
    return new Uint8Array(await response.arrayBuffer());
  }

  /** List vector stores. */
  listVectorStores({
    signal,
    limit,
    after,
    order,
  }: CallOptions & Pick<Query<"list_vector_stores">, "limit" | "after" | "order"> = {}): AsyncGenerator<
    Schema.VectorStore,
    void
  > {
    return this.items({ path: `/v1/vector_stores`, signal, query: { limit, after, order } });
  }

  /** Make a vector store. */
  async createVectorStore({
    signal,
    ...fields
  }: CallOptions & Schema.CreateVectorStore = {}): Promise<Schema.VectorStore> {
    const response = await this.call({ method: "POST", path: `/v1/vector_stores`, signal, json: fields });
    return response.json();
  }

  /** Get a vector store. */
  async getVectorStore(id: string, { signal }: CallOptions = {}): Promise<Schema.VectorStore> {
    const response = await this.call({ method: "GET", path: `/v1/vector_stores/${segment(id)}`, signal });
    return response.json();
  }

  /** Change a vector store. */
  async updateVectorStore(
    id: string,
    { signal, ...fields }: CallOptions & Schema.UpdateVectorStore = {},
  ): Promise<Schema.VectorStore> {
    const response = await this.call({
      method: "POST",
      path: `/v1/vector_stores/${segment(id)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Delete a vector store. */
  async deleteVectorStore(id: string, { signal }: CallOptions = {}): Promise<Schema.DeletedVectorStore> {
    const response = await this.call({ method: "DELETE", path: `/v1/vector_stores/${segment(id)}`, signal });
    return response.json();
  }

  /** Search a vector store. */
  async searchVectorStore(
    id: string,
    { signal, ...fields }: CallOptions & Schema.SearchVectorStore,
  ): Promise<Schema.SearchResults> {
    const response = await this.call({
      method: "POST",
      path: `/v1/vector_stores/${segment(id)}/search`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** List a vector store's files. */
  listVectorStoreFiles(
    id: string,
    {
      signal,
      limit,
      after,
      order,
      filter,
    }: CallOptions & Pick<Query<"list_vector_store_files">, "limit" | "after" | "order" | "filter"> = {},
  ): AsyncGenerator<Schema.VectorStoreFile, void> {
    return this.items({
      path: `/v1/vector_stores/${segment(id)}/files`,
      signal,
      query: { limit, after, order, filter },
    });
  }

  /** Add a file to a vector store. */
  async addVectorStoreFile(
    id: string,
    { signal, ...fields }: CallOptions & Schema.AddVectorStoreFile,
  ): Promise<Schema.VectorStoreFile> {
    const response = await this.call({
      method: "POST",
      path: `/v1/vector_stores/${segment(id)}/files`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Get a file of a vector store. */
  async getVectorStoreFile(
    id: string,
    file_id: string,
    { signal }: CallOptions = {},
  ): Promise<Schema.VectorStoreFile> {
    const response = await this.call({
      method: "GET",
      path: `/v1/vector_stores/${segment(id)}/files/${segment(file_id)}`,
      signal,
    });
    return response.json();
  }

  /** Replace a file's attributes. */
  async updateVectorStoreFile(
    id: string,
    file_id: string,
    { signal, ...fields }: CallOptions & Schema.UpdateVectorStoreFile,
  ): Promise<Schema.VectorStoreFile> {
    const response = await this.call({
      method: "POST",
      path: `/v1/vector_stores/${segment(id)}/files/${segment(file_id)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Remove a file from a vector store. */
  async removeVectorStoreFile(
    id: string,
    file_id: string,
    { signal }: CallOptions = {},
  ): Promise<Schema.DeletedVectorStoreFile> {
    const response = await this.call({
      method: "DELETE",
      path: `/v1/vector_stores/${segment(id)}/files/${segment(file_id)}`,
      signal,
    });
    return response.json();
  }

  /** Get the text that was read from a file. */
  async getVectorStoreFileContent(
    id: string,
    file_id: string,
    { signal }: CallOptions = {},
  ): Promise<Schema.VectorStoreFileContent> {
    const response = await this.call({
      method: "GET",
      path: `/v1/vector_stores/${segment(id)}/files/${segment(file_id)}/content`,
      signal,
    });
    return response.json();
  }

  /** Add many files to a vector store. */
  async addFileBatch(
    id: string,
    { signal, ...fields }: CallOptions & Schema.AddFileBatch = {},
  ): Promise<Schema.FileBatch> {
    const response = await this.call({
      method: "POST",
      path: `/v1/vector_stores/${segment(id)}/file_batches`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Get a batch of files. */
  async getFileBatch(id: string, batch_id: string, { signal }: CallOptions = {}): Promise<Schema.FileBatch> {
    const response = await this.call({
      method: "GET",
      path: `/v1/vector_stores/${segment(id)}/file_batches/${segment(batch_id)}`,
      signal,
    });
    return response.json();
  }

  /** Cancel a batch of files. */
  async cancelFileBatch(
    id: string,
    batch_id: string,
    { signal }: CallOptions = {},
  ): Promise<Schema.FileBatch> {
    const response = await this.call({
      method: "POST",
      path: `/v1/vector_stores/${segment(id)}/file_batches/${segment(batch_id)}/cancel`,
      signal,
    });
    return response.json();
  }

  /** List a batch's files. */
  listFilesOfBatch(
    id: string,
    batch_id: string,
    {
      signal,
      limit,
      after,
      order,
      filter,
    }: CallOptions & Pick<Query<"list_files_of_batch">, "limit" | "after" | "order" | "filter"> = {},
  ): AsyncGenerator<Schema.VectorStoreFile, void> {
    return this.items({
      path: `/v1/vector_stores/${segment(id)}/file_batches/${segment(batch_id)}/files`,
      signal,
      query: { limit, after, order, filter },
    });
  }

  /** Get the caller. */
  async getMe({ signal }: CallOptions = {}): Promise<Schema.Identity> {
    const response = await this.call({ method: "GET", path: `/v1/me`, signal });
    return response.json();
  }

  /** List credentials. */
  listCredentials({ signal }: CallOptions = {}): AsyncGenerator<Schema.Credential, void> {
    return this.items({ path: `/v1/credentials`, signal });
  }

  /** Store a credential. */
  async putCredential(
    name: string,
    { signal, ...fields }: CallOptions & Schema.PutCredential,
  ): Promise<Schema.Credential> {
    const response = await this.call({
      method: "PUT",
      path: `/v1/credentials/${segment(name)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Delete a credential. */
  async deleteCredential(name: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "DELETE", path: `/v1/credentials/${segment(name)}`, signal });
  }

  /** Begin a sign-in. */
  async beginSignIn(name: string, { signal }: CallOptions = {}): Promise<Schema.SignIn> {
    const response = await this.call({
      method: "POST",
      path: `/v1/credentials/${segment(name)}/authorize`,
      signal,
    });
    return response.json();
  }

  /** Confirm a sign-in. */
  async confirmSignIn(
    name: string,
    { signal, ...fields }: CallOptions & Schema.ConfirmSignIn,
  ): Promise<Schema.Credential> {
    const response = await this.call({
      method: "POST",
      path: `/v1/credentials/${segment(name)}/confirm`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Get usage. */
  getUsage({
    signal,
    from,
    to,
    group_by,
    cursor,
  }: CallOptions & Pick<Query<"get_usage">, "from" | "to" | "group_by" | "cursor"> = {}): AsyncGenerator<
    Schema.UsageRow,
    void
  > {
    return this.items({ path: `/v1/usage`, signal, query: { from, to, group_by, cursor } });
  }

  /** Get an owner's quota. */
  async getQuota(owner: string, { signal }: CallOptions = {}): Promise<Schema.QuotaStatus> {
    const response = await this.call({ method: "GET", path: `/v1/owners/${segment(owner)}/quota`, signal });
    return response.json();
  }

  /** Set an owner's quota. */
  async putQuota(
    owner: string,
    { signal, ...fields }: CallOptions & Schema.Quota = {},
  ): Promise<Schema.QuotaStatus> {
    const response = await this.call({
      method: "PUT",
      path: `/v1/owners/${segment(owner)}/quota`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Export an owner's data. */
  async exportOwner(owner: string, { signal }: CallOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    const response = await this.call({ method: "GET", path: `/v1/owners/${segment(owner)}/export`, signal });
    return new Uint8Array(await response.arrayBuffer());
  }

  /** Erase an owner's data. */
  async eraseOwner(owner: string, { signal }: CallOptions = {}): Promise<boolean> {
    const response = await this.call({ method: "DELETE", path: `/v1/owners/${segment(owner)}`, signal });
    return response.status === 204;
  }

  /** List keys. */
  listKeys({
    signal,
    limit,
    cursor,
  }: CallOptions & Pick<Query<"list_keys">, "limit" | "cursor"> = {}): AsyncGenerator<Schema.Key, void> {
    return this.items({ path: `/v1/keys`, signal, query: { limit, cursor } });
  }

  /** Create a key. */
  async createKey({ signal, ...fields }: CallOptions & Schema.CreateKey): Promise<Schema.CreatedKey> {
    const response = await this.call({ method: "POST", path: `/v1/keys`, signal, json: fields });
    return response.json();
  }

  /** Delete a key. */
  async deleteKey(id: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "DELETE", path: `/v1/keys/${segment(id)}`, signal });
  }

  /** Get an owner's block. */
  async getBlock(owner: string, { signal }: CallOptions = {}): Promise<Schema.Block> {
    const response = await this.call({ method: "GET", path: `/v1/owners/${segment(owner)}/block`, signal });
    return response.json();
  }

  /** Block an owner. */
  async blockOwner(owner: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "PUT", path: `/v1/owners/${segment(owner)}/block`, signal });
  }

  /** Lift an owner's block. */
  async unblockOwner(owner: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({ method: "DELETE", path: `/v1/owners/${segment(owner)}/block`, signal });
  }

  /** List tenants. */
  listTenants({
    signal,
    limit,
    cursor,
  }: CallOptions & Pick<Query<"list_tenants">, "limit" | "cursor"> = {}): AsyncGenerator<
    Schema.Tenant,
    void
  > {
    return this.items({ path: `/v1/tenants`, signal, query: { limit, cursor } });
  }

  /** Get a tenant. */
  async getTenant(tenant: string, { signal }: CallOptions = {}): Promise<Schema.Tenant> {
    const response = await this.call({ method: "GET", path: `/v1/tenants/${segment(tenant)}`, signal });
    return response.json();
  }

  /** Create or change a tenant. */
  async putTenant(
    tenant: string,
    { signal, ...fields }: CallOptions & Schema.Grants = {},
  ): Promise<Schema.Tenant> {
    const response = await this.call({
      method: "PUT",
      path: `/v1/tenants/${segment(tenant)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Erase a tenant. */
  async eraseTenant(tenant: string, { signal }: CallOptions = {}): Promise<boolean> {
    const response = await this.call({ method: "DELETE", path: `/v1/tenants/${segment(tenant)}`, signal });
    return response.status === 204;
  }

  /** Get a tenant's quota. */
  async getTenantQuota(tenant: string, { signal }: CallOptions = {}): Promise<Schema.QuotaStatus> {
    const response = await this.call({ method: "GET", path: `/v1/tenants/${segment(tenant)}/quota`, signal });
    return response.json();
  }

  /** Set a tenant's quota. */
  async putTenantQuota(
    tenant: string,
    { signal, ...fields }: CallOptions & Schema.Quota = {},
  ): Promise<Schema.QuotaStatus> {
    const response = await this.call({
      method: "PUT",
      path: `/v1/tenants/${segment(tenant)}/quota`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** List a tenant's credentials. */
  listTenantCredentials(
    tenant: string,
    { signal }: CallOptions = {},
  ): AsyncGenerator<Schema.TenantCredential, void> {
    return this.items({ path: `/v1/tenants/${segment(tenant)}/credentials`, signal });
  }

  /** Store a tenant's credential. */
  async putTenantCredential(
    tenant: string,
    name: string,
    { signal, ...fields }: CallOptions & Schema.PutTenantCredential,
  ): Promise<Schema.TenantCredential> {
    const response = await this.call({
      method: "PUT",
      path: `/v1/tenants/${segment(tenant)}/credentials/${segment(name)}`,
      signal,
      json: fields,
    });
    return response.json();
  }

  /** Delete a tenant's credential. */
  async deleteTenantCredential(tenant: string, name: string, { signal }: CallOptions = {}): Promise<void> {
    await this.call({
      method: "DELETE",
      path: `/v1/tenants/${segment(tenant)}/credentials/${segment(name)}`,
      signal,
    });
  }

  /** Export a tenant's data. */
  async exportTenant(tenant: string, { signal }: CallOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    const response = await this.call({
      method: "GET",
      path: `/v1/tenants/${segment(tenant)}/export`,
      signal,
    });
    return new Uint8Array(await response.arrayBuffer());
  }
}
