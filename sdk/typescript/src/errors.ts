import type { Error as ErrorBody, ErrorCode } from "./schema.js";

/** An answer that is not a success. A server that cannot be reached throws what `fetch` throws. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly response: Response;
  readonly status: number;
  /** Undefined if the answer is not Runwire's own, such as a proxy's. */
  readonly code: ErrorCode | undefined;

  constructor(response: Response, body: unknown) {
    const detail = (body as Partial<ErrorBody> | null | undefined)?.error;
    super(detail?.message ?? `HTTP ${response.status}`);
    this.response = response;
    this.status = response.status;
    this.code = detail?.code;
  }
}

/** The data of a success. */
export function unwrap<T>(answer: { data?: T; error?: unknown; response: Response }): T {
  if (!answer.response.ok) throw new ApiError(answer.response, answer.error);
  return answer.data as T;
}
