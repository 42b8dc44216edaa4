// Reads a thread's past into its conversation, a page at a time from the newest.

import { get } from "../core/api.js";
import { prepareMarkdown } from "../ui/markdown.js";
import { citingParts } from "./citations.js";

/** @import { Conversation } from "./conversation.js" */
/** @import { Message, Page, Run } from "../types.js" */

const PAGE_SIZE = "200";

/**
 * Returns a function that reads the next page, and resolves to whether there is another.
 * A call that fails adds nothing, and can be repeated.
 * @param {string} threadId
 * @param {Conversation} conversation
 */
export function historyReader(threadId, conversation) {
  /** @type {string | null} */
  let messageCursor = null;
  /** @type {string | null} */
  let runCursor = null;
  let oldestRunRead = Infinity;
  /** Read, but older than the messages on screen. @type {Run[]} */
  let runs = [];

  return async () => {
    /** @type {Page<Message>} */
    const messages = await get(`threads/${threadId}/messages`, {
      order: "desc",
      limit: PAGE_SIZE,
      cursor: messageCursor,
    });
    const oldestTurn = messages.next_cursor ? (messages.data.at(-1)?.turn ?? 0) : 0;

    // Messages do not say how their run ended, or what it cost.
    while (oldestRunRead > oldestTurn) {
      /** @type {Page<Run>} */
      const page = await get(`threads/${threadId}/runs`, { limit: PAGE_SIZE, cursor: runCursor });
      runs.push(...page.data);
      runCursor = page.next_cursor;
      oldestRunRead = runCursor ? (page.data.at(-1)?.turn ?? 0) : 0;
    }

    const answers = messages.data.filter((message) => message.role === "assistant");
    await prepareMarkdown(answers.flatMap(citingParts).filter((part) => part.type === "text"));

    conversation.addHistory(messages.data);
    for (const run of runs) if (run.turn >= oldestTurn) conversation.addRun(run);
    runs = runs.filter((run) => run.turn < oldestTurn);
    messageCursor = messages.next_cursor;
    return messageCursor !== null;
  };
}
