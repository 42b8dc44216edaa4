import { createParser } from "eventsource-parser";

import { withTimeout } from "./timers.js";

/** The `data` of each whole frame, until the connection closes, breaks, is aborted or falls silent. */
export async function* readFrames(
  body: ReadableStream<Uint8Array>,
  timeoutSecs: number,
  signal?: AbortSignal,
): AsyncGenerator<string, void> {
  const frames: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => frames.push(data) });
  const decoder = new TextDecoder();
  const reader = body.getReader();
  const close = () => void reader.cancel().catch(() => {});
  signal?.addEventListener("abort", close);
  try {
    while (!signal?.aborted) {
      const chunk = await withTimeout(reader.read(), timeoutSecs, close).catch(() => undefined);
      if (!chunk?.value) return;
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      yield* frames.splice(0);
    }
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
}
