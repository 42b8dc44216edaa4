// Failures, in words for a person. The API's own messages name fields and config keys.

import { capitalize, duration } from "./format.js";

/** @import { RunError } from "../types.js" */

/** By the API's code. One that is missing here keeps the server's words. @type {Record<string, string>} */
const REFUSALS = {
  unknown_agent: "That agent no longer exists. Pick another.",
  forbidden: "You are not allowed to do that with this sign-in.",
  request_timeout: "Sending took too long. Check your connection and try again.",
  thread_busy: "This thread is still answering. Wait for it, or stop it.",
  not_paused: "This no longer waits for an answer. Someone else gave one, or its time ran out.",
  not_retryable: "Only a run that has failed or been cancelled can be tried again.",
  precondition_failed: "Someone else has changed this, so nothing was done. Check it, and try again.",
  read_only_agent: "That agent is set in the server's file, and can be changed only there.",
  events_expired: "The details of this run are past their retention, and have been deleted.",
  body_too_large: "That is too large for this server.",
  rate_limited: "You are sending too fast.",
  quota_exceeded: "Your quota is used up.",
  queue_full: "Too many messages are waiting in this thread. Let one finish first.",
  too_many_schedules: "You have as many schedules as you may. Delete one first.",
  memory_full: "The memory is full. Delete a note first.",
  internal: "Something went wrong on the server. Its log has the cause.",
  unavailable: "The server is not available just now. Try again in a moment.",
  too_many_streams: "The server has too many open connections. Try again in a moment.",
  hook_failed: "This could not be checked just now. Try again in a moment.",
};

/** By a run's `error_type`. @type {Record<string, string>} */
const RUN_FAILURES = {
  authentication: "The model's provider refused this server's key.",
  quota: "The account at the model's provider has run out of credit.",
  unknown_model: "The provider does not know this model.",
  context_length: "The conversation is too long for this model.",
  provider: "The model's provider could not answer.",
  invalid_output: "The answer did not have the required form.",
  hook: "The answer could not be checked, so it is not shown.",
  crashed: "The server kept stopping during this run.",
  internal: "Something went wrong on the server.",
};

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {string} message
   * @param {{ code?: string, message?: string }} [body] The API's own error.
   */
  constructor(status, message, body) {
    super(message);
    this.status = status;
    this.code = body?.code;
    /** The server's own words. */
    this.original = body?.message ?? message;
  }

  /** Whether the same request may work later. */
  get transient() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function hasCode(error, code) {
  return error instanceof ApiError && error.code === code;
}

/** Whether the server may have carried out the request that failed with `error`. @param {unknown} error */
export function mayHaveWorked(error) {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

/** The error of a failed `If-Match`, for a change that the console has noticed by itself. */
export function changedElsewhere() {
  return new ApiError(412, REFUSALS.precondition_failed, { code: "precondition_failed" });
}

/** @returns {never} */
export function unreachable() {
  throw new ApiError(0, "The server cannot be reached.");
}

/** @param {Response} response One that is no success. */
export async function refusal(response) {
  // A proxy in front of the server has error pages of its own.
  const error = (await response.json().catch(() => null))?.error;
  const words = error?.message ? reword(error) : `The server answered with an error (${response.status}).`;
  const seconds = response.status === 429 && Number(response.headers.get("Retry-After"));
  return new ApiError(
    response.status,
    seconds ? `${words} Try again in ${duration(seconds * 1000)}.` : words,
    error,
  );
}

/** @param {{ code: string, message: string }} error */
function reword({ code, message }) {
  if (code === "unavailable" && message.includes("jwks_url"))
    return "The token cannot be checked, because the server cannot reach its identity provider.";
  if (message.includes("not signed by a key"))
    return "The token is not signed by this server's identity provider.";
  if (message.startsWith("the run has no request")) return "That model call's request was not kept.";
  // An admin can act on this one, since it names what the tenant lacks.
  if (code === "forbidden" && message.includes("been granted")) return sentence(message);
  const missing = code === "not_found" && /^there is no (.*) with that id$/.exec(message)?.[1];
  if (missing) return `That ${missing} is not here. It may have been deleted, or belong to someone else.`;
  return REFUSALS[code] ?? sentence(message);
}

/** Makes a sentence of the server's words, without the place in a request that the reader never saw. @param {string} message */
export function sentence(message) {
  const text = message
    .replace(/^Authorization: |^(actions\[\d+\]|run)\.| at line \d+ column \d+$/g, "")
    .replace(/^\w+(?=: )/, (field) => field.replaceAll("_", " "))
    .replace(/`([^`]*)`/g, "“$1”");
  const ended = /[.!?]$/.test(text) ? text : `${text}.`;
  // A model's name keeps its case.
  return /^\S+\//.test(text) ? ended : capitalize(ended);
}

/** @param {RunError} error */
export function runFailure({ error_type }) {
  return RUN_FAILURES[error_type] ?? "The run failed.";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
