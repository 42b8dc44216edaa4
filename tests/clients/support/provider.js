// A model provider (`openai-chat`) and HTTP tools that a test plays by hand, one step at a time:
//
//   const call = await provider.next();
//   call.text("Hello").finish();

import http from "node:http";
import { json } from "node:stream/consumers";

import { listen } from "./net.js";

const DEADLINE_MS = 60_000;

/** Requests that wait for a test, and tests that wait for a request. */
function mailbox(what) {
  const arrived = [];
  const waiting = [];
  return {
    put: (item) => (waiting.length > 0 ? waiting.shift()(item) : arrived.push(item)),
    async take() {
      if (arrived.length > 0) return arrived.shift();
      return new Promise((resolve, reject) => {
        waiting.push(resolve);
        setTimeout(() => reject(new Error(`${what} was not called`)), DEADLINE_MS).unref();
      });
    },
  };
}

let callIds = 0;

/** One request to the model. Each method writes to the wire at once. */
class ModelCall {
  #response;
  #toolCalls = 0;

  constructor({ body, headers, response }) {
    this.body = body;
    this.headers = headers;
    this.#response = response;
  }

  text(...chunks) {
    for (const content of chunks) this.#delta({ content });
    return this;
  }

  reasoning(text) {
    return this.#delta({ reasoning_content: text });
  }

  /** `values` is an object, or JSON as the model wrote it. It comes in two fragments. */
  toolCall(name, values, id = `call_${++callIds}`) {
    const index = this.#toolCalls++;
    const text = typeof values === "string" ? values : JSON.stringify(values);
    this.#delta({
      tool_calls: [{ index, id, type: "function", function: { name, arguments: text.slice(0, 1) } }],
    });
    return this.#delta({ tool_calls: [{ index, function: { arguments: text.slice(1) } }] });
  }

  finish({ reason = this.#toolCalls > 0 ? "tool_calls" : "stop", input = 100, output = 20 } = {}) {
    this.#delta({}, reason);
    this.#frame({
      choices: [],
      usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    });
    this.#response.end("data: [DONE]\n\n");
  }

  /** Ends the stream in mid-answer, which the server retries. */
  cut() {
    this.#response.end();
  }

  refuse(status, message) {
    this.#response.writeHead(status, { "Content-Type": "application/json" });
    this.#response.end(JSON.stringify({ error: { message } }));
  }

  #delta(delta, finish_reason = null) {
    this.#frame({ choices: [{ index: 0, delta, finish_reason }] });
    return this;
  }

  #frame(frame) {
    if (!this.#response.headersSent) this.#response.writeHead(200, { "Content-Type": "text/event-stream" });
    this.#response.write(`data: ${JSON.stringify(frame)}\n\n`);
  }
}

export async function startProvider() {
  const mailboxes = new Map();
  const at = (path) => mailboxes.get(path) ?? mailboxes.set(path, mailbox(path)).get(path);
  const server = http.createServer(async (request, response) => {
    at(request.url).put({ body: await json(request), headers: request.headers, response });
  });
  const url = await listen(server);

  return {
    url,

    /** TOML that declares the provider `scripted`, and prices `scripted/model` at $2 in and $10 out. */
    config: `
      [providers.scripted]
      protocol = "openai-chat"
      base_url = "${url}/v1"

      [models."scripted/model"]
      price = { input = 2.0, output = 10.0 }
    `,

    /** TOML that declares an HTTP tool, whose calls `nextTool(name)` receives. More keys may follow it. */
    tool: (name) => `
      [tools.${name}]
      url = "${url}/tools/${name}"
      description = "The ${name} tool"
      parameters = { type = "object" }
    `,

    async next() {
      return new ModelCall(await at("/v1/chat/completions").take());
    },

    async nextTool(name) {
      const { body, response } = await at(`/tools/${name}`).take();
      return {
        arguments: body,
        reply: (result, status = 200) => void response.writeHead(status).end(result),
      };
    },

    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
