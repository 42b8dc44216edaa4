// Who is signed in. A page belongs to one caller: when that changes, here or in another tab, it starts afresh.

import { setClock } from "./clock.js";
import { ApiError, refusal, unreachable } from "./errors.js";
import { signInDialog } from "./sign-in.js";
import { clearStorage, scopeStorage, store, stored } from "./storage.js";

/** @import { Identity, Owned } from "../types.js" */

/** Set before any view is drawn. @type {Identity} */
export let me;
/** This page's own copy, so that no request of its goes out under a key that someone else has stored. */
export let key = stored("key");
/**
 * The tenant inside which the operator acts, while `me` stays the operator. It is in the address, before the fragment,
 * so each tab has its own, links keep it, and changing it loads a new page.
 * @type {string | null}
 */
export let actingTenant = null;

/** Shared by all the requests that are refused meanwhile. @type {{ done: Promise<void>, finish: () => void } | null} */
let asking = null;

/** An end user may do only what the server's `allow` lists. @param {string} name */
export function may(name) {
  return me.allow?.includes(name) ?? true;
}

/**
 * An admin outside any tenant, whose rights hold inside each. A server without authentication has none: it ignores
 * tickets, so no stream could be read inside a tenant.
 */
export function isOperator() {
  return Boolean(key) && me.admin && !me.tenant;
}

/** Whether this page's lists have every tenant's items. */
export function seesAllTenants() {
  return isOperator() && !actingTenant;
}

/** Two tenants can each have an owner of the same name. @param {Owned} thing */
export function isMine({ owner, tenant }) {
  return owner === me.owner && (tenant ?? null) === (actingTenant ?? me.tenant ?? null);
}

/**
 * Lets an admin make something that another owner's thread can use.
 * @template T
 * @param {Owned} thread
 * @param {(headers: Record<string, string>) => Promise<T>} act
 * @param {() => Promise<T>} otherwise For the owner of another admin key, for whom nobody may act.
 */
export async function actingFor(thread, act, otherwise) {
  if (isMine(thread)) return act({});
  /** @type {Record<string, string>} */
  const headers = { "Runwire-Owner": encodeURIComponent(thread.owner) };
  if (thread.tenant && seesAllTenants()) headers["Runwire-Tenant"] = encodeURIComponent(thread.tenant);
  try {
    return await act(headers);
  } catch (error) {
    const isBarred = error instanceof ApiError && error.status === 403;
    if (isBarred && error.original.startsWith("Runwire-Owner")) return otherwise();
    throw error;
  }
}

/** Resolves once the server has said who the caller is. Rejects while the server is away. */
export async function signIn() {
  try {
    await tryKey(key);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 401) return askForKey(error);
    // The key may be good, but the reader must be able to use another.
    if (error.status === 503 && key) return askForKey(error, key);
    throw error;
  }
}

/**
 * Resolves once this page's caller has a key that works.
 * @param {Error} cause
 * @param {string} [suggestion]
 */
export function askForKey(cause, suggestion) {
  if (!asking) {
    const dialog = signInDialog({ reason: key ? cause.message : "", key: suggestion, attempt: tryKey });
    /** @type {PromiseWithResolvers<void>} */
    const { promise, resolve } = Promise.withResolvers();
    const finish = () => {
      dialog.close();
      asking = null;
      resolve();
    };
    asking = { done: promise, finish };
  }
  return asking.done;
}

export function signOut() {
  clearStorage();
  return startAfresh();
}

/** Stores a key only once the server has accepted it. @param {string | null} candidate */
async function tryKey(candidate) {
  const headers = new Headers(candidate ? { Authorization: `Bearer ${candidate}` } : {});
  const response = await fetch("v1/me", { headers, cache: "no-store" }).catch(unreachable);
  if (!response.ok) throw await refusal(response);
  /** @type {Identity} */
  const identity = await response.json().catch(unreachable);

  const before = me ? nameOf(me) : stored("caller");
  const isAnother = before !== null && before !== nameOf(identity);
  if (isAnother) clearStorage();
  store("caller", nameOf(identity));
  store("caller", nameOf(identity), sessionStorage);
  store("key", candidate);
  // Whoever signs in here may have come by a link.
  if (isAnother) return startAfresh(location.href);
  [me, key] = [identity, candidate];
  enterNamedTenant();
  setClock(identity.time);
  asking?.finish();
}

/** Others may be sent the operator's links, and stay in their own tenant. */
function enterNamedTenant() {
  const named = new URLSearchParams(location.search).get("tenant");
  actingTenant = (isOperator() && named) || null;
  scopeStorage(actingTenant);
  if (named && !actingTenant) history.replaceState(null, "", location.pathname + location.hash);
}

/** @param {Identity} identity */
function nameOf({ tenant, owner, admin, end_user }) {
  return JSON.stringify([tenant, owner, admin, end_user]);
}

/** Whether what is stored is still this page's caller's. */
export function isCurrent() {
  return stored("caller") === nameOf(me);
}

/**
 * Never resolves, so that nothing that waited for a key goes on.
 * @param {string} [address] By default, nothing is left of where the earlier caller was.
 * @returns {Promise<never>}
 */
function startAfresh(address = location.pathname) {
  key = null;
  clearStorage([sessionStorage]);
  document.body.replaceChildren();
  document.title = "Runwire";
  history.replaceState(null, "", address);
  location.reload();
  return new Promise(() => {});
}

function followStorage() {
  if (me && !isCurrent()) return void startAfresh();
  const latest = stored("key");
  if (latest === key) return;
  if (!me) return location.reload();
  key = latest;
  asking?.finish();
}

// This tab may have shown another page when its caller signed out.
if (stored("caller", sessionStorage) !== stored("caller")) clearStorage([sessionStorage]);
addEventListener("storage", followStorage);
// Back can bring a page out of the browser's memory, as it was before a sign-out.
addEventListener("pagehide", () => (document.body.hidden = true));
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) followStorage();
  document.body.hidden = false;
});
