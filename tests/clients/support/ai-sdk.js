// The chat behind `useChat`, with plain state in place of React's.

import * as v7 from "ai";
import * as v6 from "ai-v6";

import { watcher } from "./adapters.js";

export const SDKS = [
  { name: "ai 7", sdk: v7, query: "?version=7" },
  { name: "ai 6", sdk: v6, query: "" },
];

/** With `onlyLast`, a request carries `message` in place of `messages`. */
export function openChat(stage, { sdk, query }, { messages = [], headers, body, onlyLast, ...options } = {}) {
  const { changed, until } = watcher();
  const state = {
    status: "ready",
    messages: structuredClone(messages),
    snapshot: structuredClone,
    pushMessage: (message) => state.replaceMessage(state.messages.length, message),
    popMessage: () => void (state.messages = state.messages.slice(0, -1)),
    replaceMessage(index, message) {
      state.messages = state.messages.toSpliced(index, 1, structuredClone(message));
      changed();
    },
  };
  /** The text of each response. */
  const responses = [];
  async function recordingFetch(url, init) {
    const response = await fetch(url, init);
    const index = responses.push("") - 1;
    const decoder = new TextDecoder();
    const record = new TransformStream({
      transform(bytes, controller) {
        responses[index] += decoder.decode(bytes, { stream: true });
        controller.enqueue(bytes);
      },
    });
    return new Response(response.body?.pipeThrough(record), response);
  }
  const api = `${stage.proxy.url}/v1/agents/default/ai-sdk${query}`;
  const lastOnly = ({ id, messages, trigger, messageId }) => ({
    body: { id, message: messages.at(-1), trigger, messageId },
  });
  let finished = 0;
  const chat = new (class extends sdk.AbstractChat {})({
    state,
    transport: new sdk.DefaultChatTransport({
      api,
      headers,
      body,
      fetch: recordingFetch,
      prepareSendMessagesRequest: onlyLast && lastOnly,
    }),
    sendAutomaticallyWhen: (chat) =>
      sdk.lastAssistantMessageIsCompleteWithToolCalls(chat) ||
      sdk.lastAssistantMessageIsCompleteWithApprovalResponses(chat),
    onFinish: () => changed(finished++),
    ...options,
  });

  const view = () => chat.messages.map(({ role, parts }) => [role, ...parts.flatMap(describe)]);
  return Object.assign(chat, {
    responses,
    view,
    shows: (text) => until(() => JSON.stringify(view().at(-1) ?? "").includes(text)),
    /** Waits for the end of the nth stream, which the chat may have asked for by itself. */
    finished: (count) => until(() => finished >= count),
    /** The last chunk before `[DONE]`. */
    lastChunk: () => JSON.parse(/data: (.*)\n\ndata: \[DONE]\n\n$/.exec(responses.at(-1))[1]),
    part: (type) => chat.lastMessage.parts.findLast((part) => part.type === type),
  });
}

function describe(part) {
  const marks = [
    part.state === "streaming" && "…",
    part.providerMetadata?.runwire?.withdrawn && " (withdrawn)",
  ];
  if (part.type === "step-start") return [];
  if (part.type === "text") return part.text + marks.filter(Boolean).join("");
  if (part.type === "reasoning") return `thought: ${part.text}`;
  const detail = part.output ?? part.errorText ?? part.filename;
  return [part.type, part.state, JSON.stringify(detail)].filter(Boolean).join(" ");
}
