// Follows a run of Aegra's or of LangGraph's server: it joins the stream again with `Last-Event-ID`.
// As in LangGraph's `useStream`, a `values` event replaces the messages that are shown.

import { callJson, post, request } from "../lib/client.js";

/** @import { Client, Post } from "../types.js" */

const MOST_DURABLE = {
  durability: "sync",
  stream_resumable: true,
  stream_mode: ["messages-tuple", "values"],
};

/** @param {{ type: string, content: string }[]} messages */
const answerIn = (messages) =>
  messages
    .filter(({ type }) => type.toLowerCase().startsWith("ai"))
    .map(({ content }) => content)
    .join("");

/**
 * @param {number} port
 * @param {Post} run
 * @returns {Client}
 */
export function langGraphClient(port, { path, body }) {
  let runPath = "";
  let lastId = "-1";
  return {
    async start() {
      const stream = await post(port, { path, body: { ...body, ...MOST_DURABLE } });
      runPath = String(stream.headers["content-location"]);
      return stream;
    },
    resume: () => request(port, `${runPath}/stream`, undefined, { "last-event-id": lastId }),
    read({ id, event, data }, screen) {
      lastId = id ?? lastId;
      if (event === "messages") screen.append(answerIn([data[0]]));
      if (event === "values") screen.replace(answerIn(data.messages));
    },
    // LangGraph's server ends a stream without an event, and a run may end while the client is away.
    async afterStream(screen) {
      const { status } = await callJson(port, runPath);
      if (status === "pending" || status === "running") return;
      screen.replace(answerIn((await callJson(port, `${runPath}/join`)).messages ?? []));
      screen.ending = status === "success" ? "completed" : "failed";
    },
  };
}
