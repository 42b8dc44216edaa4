// Where a message is written: its text, its attachments, and the agent that gets it. It is kept as a draft.

import { h } from "../shared/dom.js";
import { agentPicker } from "../core/agents.js";
import { clearError } from "../core/alerts.js";
import { send } from "../core/api.js";
import { discardDrafts, openDraft } from "../core/drafts.js";
import { randomId } from "../core/storage.js";
import { actingTenant, me } from "../core/session.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { outboxView } from "./outbox-view.js";
import { outboxOf, storable } from "./outbox.js";
import { keepFiles, uploadsView } from "./uploads.js";

/** @import { InputPart, Run } from "../types.js" */
/** @import { Outgoing } from "./outbox.js" */

/** @typedef {{ agent?: string | null, input?: Run["input"], idempotencyKey?: string, asPerson?: boolean }} Submission */

const PLACEHOLDER = "Write a message";

const touchScreen = matchMedia("(pointer: coarse)");

/** @param {string} threadId */
export function discardDraft(threadId) {
  discardDrafts(`message ${threadId}`);
  discardDrafts(`outbox ${threadId}`);
}

/**
 * @param {{ threadId?: string, owner?: import("../types.js").Owned, agent?: string | null }} place
 * @param {{ submit: (submission: Submission) => Promise<void>, stop?: () => unknown }} commands
 */
export function composerView(
  { threadId = "new", owner = { owner: me.owner, tenant: actingTenant ?? me.tenant }, agent },
  { submit, stop },
) {
  /** @type {ReturnType<typeof openDraft<Partial<Outgoing>>>} */
  let storage = openDraft(`message ${threadId}`);
  const draft = storage.restored ?? {};
  let { idempotencyKey = randomId() } = draft;
  let asPerson = false;
  const outbox = outboxOf(threadId);

  const text = h("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: PLACEHOLDER,
    "aria-label": "Message",
  });
  text.value = draft.text ?? "";
  const uploads = uploadsView(owner, draft.files ?? [], changed);
  const files = h("input", { type: "file", multiple: true, hidden: true });
  const picker = agentPicker(threadId === "new" ? (agent ?? draft.agent) : (draft.agent ?? agent));
  const stopButton = button([icon("stop"), "Stop"], () => (focus(), stop?.()));
  const sendButton = h("button", { class: "button primary send", "aria-label": "Send" }, icon("send"));
  const attachButton = iconButton("attach", "Attach files", () => files.click());
  const controls = h("div", { class: "controls" }, attachButton, picker, stopButton, sendButton);
  const outgoing = outboxView(outbox, { retry: flush, edit: takeBack });
  const waiting = h("p", { class: "muted waiting", hidden: true }, "Sending once the files are uploaded…");
  const element = h("form", { class: "composer" }, outgoing, uploads.element, waiting, text, files, controls);

  function isEmpty() {
    return !text.value.trim() && uploads.isEmpty();
  }

  /** @returns {Outgoing} */
  function written() {
    return { text: text.value, files: uploads.parts(), agent: picker.value, idempotencyKey, asPerson };
  }

  function save() {
    sendButton.disabled = isEmpty();
    storage.save(isEmpty() ? null : storable(written()));
  }

  // An unchanged message keeps its key, so sending it again after a lost answer starts no second run.
  function changed() {
    idempotencyKey = randomId();
    save();
  }

  /** Not on a touch screen, where the keyboard would cover the thread. */
  function focus() {
    if (!touchScreen.matches) text.focus();
  }

  /**
   * @param {Event} event
   * @param {FileList | null | undefined} list
   */
  function attach(event, list) {
    if (!list?.length) return;
    event.preventDefault();
    if (asPerson) throw new Error("An answer in the agent's place can hold only text.");
    const added = [...list].map(uploads.add);
    files.value = "";
    return Promise.all(added);
  }

  /** Moves what is written to the outbox, which leaves the box free for the next message. */
  async function post() {
    const typed = text.value;
    if (uploads.isBusy()) {
      waiting.hidden = false;
      await uploads.finished().finally(() => (waiting.hidden = true));
    }
    if (isEmpty()) return;
    // What was typed during an upload belongs to the next message.
    const message = { ...written(), text: text.value.startsWith(typed) ? typed : text.value };
    keepFiles(message.files);
    outbox.add(message);
    text.value = text.value.slice(message.text.length);
    uploads.forget(message.files);
    await flush();
  }

  async function flush() {
    clearError();
    focus();
    try {
      await outbox.flush((message) => submit(submissionOf(message)));
    } catch (error) {
      // With nothing written since, the box is the handiest place to correct it or send it again.
      if (element.isConnected && isEmpty() && outbox.messages.length === 1) takeBack(outbox.messages[0]);
      throw error;
    }
  }

  /** @param {Outgoing} message */
  function takeBack(message) {
    const isUnchanged = isEmpty() && message.agent === picker.value;
    text.value = [message.text, text.value].filter(Boolean).join("\n\n");
    uploads.restore(message.files);
    if (isUnchanged) idempotencyKey = message.idempotencyKey;
    save();
    outbox.remove(message);
    focus();
  }

  element.onsubmit = (event) => {
    event.preventDefault();
    return post();
  };
  text.onkeydown = (event) => {
    if (event.key === "Escape" && !event.repeat && !event.isComposing && !stopButton.hidden)
      stopButton.click();
    // A phone's keyboard has no other way to start a line.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || touchScreen.matches) return;
    event.preventDefault();
    element.requestSubmit();
  };
  text.oninput = picker.onchange = changed;
  files.onchange = (event) => attach(event, files.files);
  text.onpaste = (event) =>
    attach(event, event.clipboardData?.getData("text/plain") ? null : event.clipboardData?.files);
  element.ondrop = (event) => attach(event, event.dataTransfer?.files);
  element.ondragover = (event) => event.preventDefault();
  stopButton.hidden = true;
  sendButton.disabled = isEmpty();

  return {
    element,
    focus,
    agent: () => picker.value,
    /** @param {boolean} busy */
    setBusy: (busy) => void (stopButton.hidden = !busy),
    /** @param {string | null} user Whom the caller answers in the agent's place, if anyone. */
    setAnswering(user) {
      asPerson = picker.hidden = attachButton.hidden = user !== null;
      text.placeholder = asPerson ? `Answer ${user}` : PLACEHOLDER;
    },
    /** Gives what is written and what is waiting to the thread that the first message has made. @param {string} id */
    moveTo(id) {
      outbox.moveTo(id);
      storage.save(null);
      storage = openDraft(`message ${id}`);
      save();
    },
  };
}

/**
 * @param {Outgoing} message
 * @returns {Submission}
 */
function submissionOf({ text, files, ...rest }) {
  /** @type {InputPart[]} */
  const input = text.trim() ? [...files, { type: "text", text }] : files;
  return { ...rest, input };
}

/**
 * Starts a run in the background; its thread's stream shows it.
 * @param {string} path
 * @param {Submission} submission
 * @returns {Promise<Run>}
 */
export function startRun(path, { agent, input, idempotencyKey }) {
  /** @type {Record<string, string>} */
  const headers = idempotencyKey ? { "Idempotency-Key": idempotencyKey } : {};
  return send("POST", path, { agent, input, background: true }, headers);
}
