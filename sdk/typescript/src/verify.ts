// Checks that a request comes from Runwire. It takes a secret, so it is for servers.

import { jwtVerify } from "jose";
import { Webhook } from "standardwebhooks";

import type { Run } from "./schema.js";

const CLOCK_SKEW_SECS = 30;

/** As `fetch` or Node's `http` gives them. */
type RequestHeaders = Headers | Record<string, string | string[] | undefined>;

/** A request that Runwire did not sign as it is, or signed too long ago. */
export class VerificationError extends Error {
  override name = "VerificationError";
}

/** Whom a call is for. */
export interface ToolCallClaims {
  /** The owner. */
  sub: string;
  /** The owner's name is unique only within its tenant, if it has one. */
  tenant?: string;
  context: Record<string, unknown>;
  run_id: string;
  thread_id: string;
  idempotency_key: string;
  tool: string;
}

export interface WebhookEvent {
  type: "run.paused" | "run.completed" | "run.failed" | "run.cancelled";
  timestamp: string;
  data: Run;
}

/** The claims of `Runwire-Token`, if it was signed for this tool and these very bytes. */
export async function verifyToolCall(
  body: string | Uint8Array,
  headers: RequestHeaders,
  { secret, tool }: { secret: string; tool: string },
): Promise<ToolCallClaims> {
  const token = byLowerCaseName(headers)["runwire-token"] ?? "";
  const rules = {
    algorithms: ["HS256"],
    issuer: "runwire",
    requiredClaims: ["exp"],
    clockTolerance: CLOCK_SKEW_SECS,
  };
  const { payload } = await jwtVerify<ToolCallClaims>(token, bytes(secret), rules).catch((cause) => {
    throw new VerificationError(`Runwire-Token is not valid: ${cause.message}`, { cause });
  });
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes(body)));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (payload.tool !== tool || payload.body_sha256 !== hex) {
    throw new VerificationError("Runwire-Token is of another call");
  }
  return payload;
}

/** The event, if these very bytes were signed in the last five minutes. */
export function verifyWebhook(
  body: string | Uint8Array,
  headers: RequestHeaders,
  { secret }: { secret: string },
): WebhookEvent {
  const webhook = new Webhook(secret);
  try {
    return webhook.verify(body, byLowerCaseName(headers)) as WebhookEvent;
  } catch (cause) {
    throw new VerificationError(`the webhook is not valid: ${(cause as Error).message}`, { cause });
  }
}

function byLowerCaseName(headers: RequestHeaders): Record<string, string> {
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  return Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), String(value)]));
}

function bytes(data: string | Uint8Array): Uint8Array<ArrayBuffer> {
  return typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data);
}
