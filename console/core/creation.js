// Requests that create something. When an answer is lost the reader tries again, which must not make a second one.

import { send } from "./api.js";
import { mayHaveWorked } from "./errors.js";
import { isCurrent } from "./session.js";
import { randomId, store, stored, storeIfRoom } from "./storage.js";

/** The keys of the attempts without an answer. They are also stored, to outlast a reload. @type {Map<string, string>} */
const keys = new Map();

/**
 * Gives `attempt` an idempotency key, which stays the same for one intent until the server has answered.
 * @template T
 * @param {unknown[]} intent All that decides what is made.
 * @param {(key: string) => Promise<T>} attempt
 */
export async function once(intent, attempt) {
  const name = `unanswered/${JSON.stringify(intent)}`;
  const key = keys.get(name) ?? stored(name) ?? randomId();
  keys.set(name, key);
  if (isCurrent()) storeIfRoom(name, key);

  function forget() {
    keys.delete(name);
    store(name, null);
  }

  try {
    const result = await attempt(key);
    forget();
    return result;
  } catch (error) {
    if (!mayHaveWorked(error)) forget();
    throw error;
  }
}

/**
 * @param {string} path
 * @param {object} body
 */
export function create(path, body) {
  return once([path, body], (key) => send("POST", path, body, { "Idempotency-Key": key }));
}

/**
 * Returns the function that saves a form for a new item. If the form is corrected after a lost answer, the item
 * that the earlier attempt made is corrected too.
 * @param {string} path Of a collection whose items take a PATCH.
 * @returns {(body: object) => Promise<unknown>}
 */
export function creator(path) {
  /** @type {object | undefined} */
  let unanswered;
  /** @type {{ id: string } | undefined} */
  let made;

  /** @param {object} body */
  async function attempt(body) {
    try {
      made = await create(path, body);
      unanswered = undefined;
    } catch (error) {
      unanswered = mayHaveWorked(error) ? body : undefined;
      throw error;
    }
  }

  return async (body) => {
    if (unanswered && JSON.stringify(unanswered) !== JSON.stringify(body)) {
      await attempt(unanswered).catch((error) => {
        if (mayHaveWorked(error)) throw error;
      });
    }
    return made ? send("PATCH", `${path}/${made.id}`, body) : attempt(body);
  };
}
