// Where a message is written: its text, its attachments, and the agent that gets it.

import { fill, h } from "../shared/dom.js";
import { clearError } from "./alerts.js";
import { send } from "./api.js";
import { readAttachment } from "./attachments.js";
import { icon, iconButton } from "./icons.js";

/** @import { Agent, Attachment, InputPart, Run } from "./types.js" */

/** @typedef {{ agent: string, input: InputPart[], idempotencyKey: string }} Submission */

/**
 * @param {Agent[]} agents
 * @param {{ submit: (submission: Submission) => Promise<void>, stop?: () => unknown }} commands
 */
export function composerView(agents, { submit, stop }) {
  /** @type {Attachment[]} */
  let attachments = [];
  let idempotencyKey = "";
  let sending = false;

  const text = h("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: "Write a message",
    "aria-label": "Message",
  });
  const chips = h("div", { class: "chips" });
  const files = h("input", { type: "file", multiple: true, hidden: true });
  const options = agents.map(({ name, model, description }) =>
    h("option", { value: name, title: description }, `${name} · ${model}`),
  );
  const picker = h("select", { "aria-label": "Agent", class: "truncate" }, ...options);
  const stopButton = h("button", { type: "button", class: "button", hidden: true }, icon("stop"), "Stop");
  const sendButton = h(
    "button",
    { class: "button primary send", "aria-label": "Send", disabled: true },
    icon("send"),
  );
  const attachButton = iconButton("attach", "Attach files", () => files.click());
  const controls = h("div", { class: "controls" }, attachButton, picker, stopButton, sendButton);
  const element = h("form", { class: "composer" }, chips, text, files, controls);

  // An unchanged message keeps its key, so sending it again after a lost answer starts no second run.
  function changed() {
    idempotencyKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
    sendButton.disabled = !text.value.trim() && attachments.length === 0;
  }

  /** @param {Attachment[]} next */
  function setAttachments(next) {
    attachments = next;
    fill(chips, ...attachments.map(chip));
    changed();
  }

  /** @param {Attachment} attachment */
  function chip(attachment) {
    const remove = iconButton("close", `Remove ${attachment.filename}`, () => {
      setAttachments(attachments.filter((other) => other !== attachment));
      text.focus();
    });
    return h(
      "span",
      { class: "chip" },
      icon("file"),
      h("span", { class: "truncate" }, attachment.filename),
      remove,
    );
  }

  /**
   * @param {Event} event
   * @param {FileList | null | undefined} list
   */
  async function attach(event, list) {
    if (!list?.length) return;
    event.preventDefault();
    const added = await Promise.all([...list].map(readAttachment));
    setAttachments([...attachments, ...added]);
    files.value = "";
  }

  /** @param {string | null | undefined} name */
  function selectAgent(name) {
    if (name && agents.some((agent) => agent.name === name)) picker.value = name;
  }

  element.onsubmit = async (event) => {
    event.preventDefault();
    if (sending || sendButton.disabled) return;
    const [sentText, sentFiles] = [text.value, attachments];
    /** @type {InputPart[]} */
    const input = sentText.trim() ? [...sentFiles, { type: "text", text: sentText }] : sentFiles;
    sending = true;
    clearError();
    text.focus();
    try {
      await submit({ agent: picker.value, input, idempotencyKey });
    } finally {
      sending = false;
    }
    // What was typed or attached meanwhile belongs to the next message.
    if (text.value.startsWith(sentText)) text.value = text.value.slice(sentText.length);
    setAttachments(attachments.filter((attachment) => !sentFiles.includes(attachment)));
  };
  text.onkeydown = (event) => {
    if (event.key === "Escape" && !stopButton.hidden) stopButton.click();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  };
  stopButton.onclick = () => {
    text.focus();
    return stop?.();
  };
  text.oninput = picker.onchange = changed;
  files.onchange = (event) => attach(event, files.files);
  text.onpaste = (event) =>
    attach(event, event.clipboardData?.getData("text/plain") ? null : event.clipboardData?.files);
  element.ondrop = (event) => attach(event, event.dataTransfer?.files);
  element.ondragover = (event) => event.preventDefault();
  selectAgent("default");

  return {
    element,
    selectAgent,
    /** Not on a touch screen, where the keyboard would cover the thread. */
    focus: () => matchMedia("(hover: none)").matches || text.focus(),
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
  return send("POST", path, { agent, input, background: true }, { "Idempotency-Key": idempotencyKey });
}
