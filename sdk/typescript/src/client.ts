import { type Api, type ApiOptions, createApi } from "./api.js";
import { unwrap } from "./errors.js";
import { toolSpecs } from "./functions.js";
import { type FollowOptions, RunStream } from "./run.js";
import type { CreateRun, CreateThread, paths, Run, Thread } from "./schema.js";

export interface ClientOptions extends Partial<ApiOptions> {
  /** In place of `retrySecs`, for all that a run does once it has started. */
  reconnectSecs?: number;
}

export interface RunOptions extends Omit<CreateRun, "stream" | "background">, Omit<FollowOptions, "after"> {
  /** Without it, the run gets a new thread. */
  threadId?: string;
  idempotencyKey?: string;
}

type Page<Item> = { data: Item[]; next_cursor: string | null };
type List<Item> = { get: { responses: { 200: { content: { "application/json": Page<Item> } } } } };
type ListPath = { [Path in keyof paths]: paths[Path] extends List<unknown> ? Path : never }[keyof paths];
type ItemOf<Path extends ListPath> = paths[Path] extends List<infer Item> ? Item : never;
type ParamsOf<Path extends ListPath> = paths[Path]["get"]["parameters"];

export class Runwire {
  /** Every route, as an `openapi-fetch` client with this one's key and retries. */
  readonly api: Api;
  readonly #runApi: Api;
  readonly #timeoutSecs: number;

  constructor(options: ClientOptions = {}) {
    const {
      baseUrl = "http://localhost:8080",
      timeoutSecs = 60,
      retrySecs = 10,
      reconnectSecs = 120,
    } = options;
    this.api = createApi({ ...options, baseUrl, timeoutSecs, retrySecs });
    this.#runApi = createApi({ ...options, baseUrl, timeoutSecs, retrySecs: reconnectSecs });
    this.#timeoutSecs = timeoutSecs;
  }

  /** Starts a run. `functions` are declared as its `client_tools`, unless you give those yourself. */
  async run({ threadId, idempotencyKey, functions, signal, ...fields }: RunOptions): Promise<RunStream> {
    const client_tools = fields.client_tools ?? (functions && toolSpecs(functions));
    const request = { body: { ...fields, client_tools, background: true, stream: false }, signal };
    const header = { "Idempotency-Key": idempotencyKey };
    const answer = await (threadId === undefined
      ? this.api.POST("/v1/runs", { ...request, params: { header } })
      : this.api.POST("/v1/threads/{id}/runs", { ...request, params: { header, path: { id: threadId } } }));
    return new RunStream(this.#runApi, this.#timeoutSecs, unwrap(answer) as Run, { functions, signal });
  }

  /** A run that exists. */
  async follow(id: string, options: FollowOptions = {}): Promise<RunStream> {
    const answer = await this.api.GET("/v1/runs/{id}", { params: { path: { id } }, signal: options.signal });
    return new RunStream(this.#runApi, this.#timeoutSecs, unwrap(answer), options);
  }

  async createThread({
    idempotencyKey,
    ...body
  }: CreateThread & { idempotencyKey?: string } = {}): Promise<Thread> {
    const params = { header: { "Idempotency-Key": idempotencyKey } };
    return unwrap(await this.api.POST("/v1/threads", { body, params }));
  }

  /** Every item of a list. A page is fetched when its first item is needed. */
  paginate<Path extends ListPath>(
    path: Path,
    ...params: object extends ParamsOf<Path> ? [ParamsOf<Path>?] : [ParamsOf<Path>]
  ): AsyncGenerator<ItemOf<Path>, void>;
  async *paginate(path: ListPath, params: { query?: object } = {}): AsyncGenerator<unknown, void> {
    for (let query = params.query; ;) {
      // All lists page alike, so one's types stand for the others'.
      const page = unwrap(await this.api.GET(path as "/v1/runs", { params: { ...params, query } }));
      yield* page.data;
      if (page.next_cursor === null) return;
      query = { ...query, cursor: page.next_cursor };
    }
  }
}
