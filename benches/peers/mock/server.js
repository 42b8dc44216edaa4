// node server.js PORT: the provider and the tools that every peer calls.

import http from "node:http";
import * as agent from "./agent.js";
import * as crash from "./crash.js";
import { streamTokens } from "./model.js";

/**
 * @param {string} path
 * @param {string} body
 * @param {http.ServerResponse} response
 */
function route(path, body, response) {
  // The prompt "n=500 gap=20" asks for 500 tokens, 20 ms apart.
  const asked = path === "/chat/v1/chat/completions" && body.match(/n=(\d+) gap=(\d+)/);
  if (asked) streamTokens(response, Number(asked[1]), Number(asked[2]));
  else if (path === "/agent/v1/chat/completions") agent.answerAsModel(JSON.parse(body), response);
  else if (path === "/agent/tool") agent.answerAsTool(JSON.parse(body), response);
  else if (path === "/agent/counts") response.end(JSON.stringify(agent.counts));
  else if (path === "/crash/v1/chat/completions") crash.answerAsModel(JSON.parse(body), response);
  else if (path === "/crash/tool") crash.answerAsTool(JSON.parse(body), response);
  else if (path === "/crash/counts") response.end(JSON.stringify(crash.counts));
  else response.writeHead(path === "/health" ? 200 : 404).end();
}

http
  .createServer({ noDelay: true, keepAliveTimeout: 120_000 }, (request, response) => {
    let body = "";
    request.setEncoding("utf8").on("data", (data) => (body += data));
    request.on("end", () => route(request.url ?? "", body, response));
  })
  .listen(Number(process.argv[2]), "127.0.0.1");
