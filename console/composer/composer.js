// Where a message is written: its text, its attachments, and the agent that gets it. It is kept as a draft.

import { h } from "../shared/dom.js";
import { agentPicker } from "../core/agents.js";
import { clearError } from "../core/alerts.js";
import { send } from "../core/api.js";
import { discardDrafts, openDraft } from "../core/drafts.js";
import { randomId } from "../core/storage.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { keepFiles, uploadsView } from "./uploads.js";

/** @import { Attachment, InputPart, Run } from "../types.js" */

/** @typedef {{ agent?: string | null, input?: Run["input"], idempotencyKey?: string }} Submission */
/** @typedef {{ text?: string, files?: Attachment[], agent?: string, idempotencyKey?: string }} Draft */

const touchScreen = matchMedia("(pointer: coarse)");

/** @param {string} threadId */
export function discardDraft(threadId) {
  discardDrafts(`message ${threadId}`);
}

/**
 * @param {{ threadId?: string, owner: string, agent?: string | null }} place
 * @param {{ submit: (submission: Submission) => Promise<void>, stop?: () => unknown }} commands
 */
export function composerView({ threadId = "new", owner, agent }, { submit, stop }) {
  /** @type {ReturnType<typeof openDraft<Draft>>} */
  const { restored: draft = {}, save: saveDraft } = openDraft(`message ${threadId}`);
  let { idempotencyKey = randomId() } = draft;
  let sending = false;

  const text = h("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: "Write a message",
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
  const element = h("form", { class: "composer" }, uploads.element, text, files, controls);

  function isEmpty() {
    return !text.value.trim() && uploads.isEmpty();
  }

  // An unchanged message keeps its key, so sending it again after a lost answer starts no second run.
  function changed() {
    idempotencyKey = randomId();
    sendButton.disabled = isEmpty();
    // A file that goes inside the message could fill the storage. A draft without it is another message.
    const kept = uploads.parts().filter((part) => part.file_id);
    const key = kept.length === uploads.parts().length ? idempotencyKey : undefined;
    saveDraft(isEmpty() ? null : { text: text.value, files: kept, agent: picker.value, idempotencyKey: key });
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
    const added = [...list].map(uploads.add);
    files.value = "";
    return Promise.all(added);
  }

  async function sendMessage() {
    await uploads.finished();
    const [sentText, sentFiles] = [text.value, uploads.parts()];
    /** @type {InputPart[]} */
    const input = sentText.trim() ? [...sentFiles, { type: "text", text: sentText }] : sentFiles;
    keepFiles(sentFiles);
    await submit({ agent: picker.value, input, idempotencyKey });
    // What was typed or attached meanwhile belongs to the next message.
    if (text.value.startsWith(sentText)) text.value = text.value.slice(sentText.length);
    uploads.forget(sentFiles);
  }

  element.onsubmit = (event) => {
    event.preventDefault();
    if (sending || isEmpty()) return;
    sending = true;
    clearError();
    focus();
    return sendMessage().finally(() => (sending = false));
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
  };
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
