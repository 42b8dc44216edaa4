// Starts a run and picks its stream up again, as `WorkflowChatTransport` expects, and tells how a run stands.

import { createModelCallToUIChunkTransform } from "@ai-sdk/workflow";
import { createUIMessageStreamResponse } from "ai";
import { H3 } from "nitro/h3";
import { getRun, start } from "workflow/api";
import { chat } from "./workflows/chat.js";
import { started } from "./world.js";

/**
 * The client counts UI chunks, but the run stores the model's parts, so the stream is read from its start.
 * @param {import("workflow/api").Run<unknown>} run
 * @param {number} startIndex
 */
function respond(run, startIndex) {
  let index = 0;
  const unseen = new TransformStream({
    transform(chunk, controller) {
      if (index++ >= startIndex) controller.enqueue(chunk);
    },
  });
  return createUIMessageStreamResponse({
    stream: run.readable.pipeThrough(createModelCallToUIChunkTransform()).pipeThrough(unseen),
    headers: { "x-workflow-run-id": run.runId },
  });
}

export default new H3()
  .get("/health", () => started?.then(() => "ok"))
  .post("/chat", async ({ req }) => respond(await start(chat, [(await req.json()).messages]), 0))
  .get("/chat/:runId", async ({ context }) => ({ status: await getRun(context.params.runId).status }))
  .get("/chat/:runId/stream", ({ context, url }) =>
    respond(getRun(context.params.runId), Number(url.searchParams.get("startIndex"))),
  );
