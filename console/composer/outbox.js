// The messages that have left the message box, and that the server has not confirmed yet. They go one at a time, in
// order. An outbox outlives its view, so that leaving a thread drops nothing, and it is stored as a draft is.

import { openDraft } from "../core/drafts.js";
import { randomId } from "../core/storage.js";

/** @import { Attachment } from "../types.js" */

/**
 * `asPerson` marks an admin's answer in the agent's place.
 * @typedef {{ text: string, files: Attachment[], agent: string, idempotencyKey: string, asPerson?: boolean }} Outgoing
 */

/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} threadId */
export function outboxOf(threadId) {
  return outboxes.get(threadId) ?? new Outbox(threadId);
}

/**
 * A file that goes inside the message could fill the storage. Without it, this is another message.
 * @param {Outgoing} message
 * @returns {Outgoing}
 */
export function storable(message) {
  const files = message.files.filter((part) => part.file_id);
  return files.length === message.files.length ? message : { ...message, files, idempotencyKey: randomId() };
}

export class Outbox {
  isSending = false;
  /** Set by the message box that shows it. */
  onchange = () => {};
  #threadId;
  /** @type {ReturnType<typeof openDraft<Outgoing[]>>} */
  #draft;

  /** @param {string} threadId */
  constructor(threadId) {
    this.#threadId = threadId;
    this.#draft = openDraft(`outbox ${threadId}`);
    this.messages = this.#draft.restored ?? [];
    outboxes.set(threadId, this);
  }

  /** @param {Outgoing} message */
  add(message) {
    this.#set([...this.messages, message]);
  }

  /** @param {Outgoing} message */
  remove(message) {
    this.#set(this.messages.filter((other) => other !== message));
  }

  /**
   * Sends all, including what is added meanwhile. After a failure the rest wait, so that none overtakes another.
   * @param {(message: Outgoing) => Promise<void>} deliver
   */
  async flush(deliver) {
    if (this.isSending) return;
    this.isSending = true;
    this.onchange();
    try {
      while (this.messages.length > 0) {
        const [first] = this.messages;
        await deliver(first);
        this.remove(first);
      }
    } finally {
      this.isSending = false;
      this.onchange();
    }
  }

  /** @param {string} threadId */
  moveTo(threadId) {
    outboxes.delete(this.#threadId);
    outboxes.set((this.#threadId = threadId), this);
    this.#draft.save(null);
    this.#draft = openDraft(`outbox ${threadId}`);
    this.#set(this.messages);
  }

  /** @param {Outgoing[]} messages */
  #set(messages) {
    this.messages = messages;
    this.#draft.save(messages.length > 0 ? messages.map(storable) : null);
    this.onchange();
  }
}
