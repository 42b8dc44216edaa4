// Serves the page, the tools and the identity provider on one port. No request to Runwire passes through here.

import { readFile } from "node:fs/promises";
import http from "node:http";

import { identityProvider } from "./identity.js";
import { answerCall } from "./tool.js";

const SITE = new URL(process.env.SITE_URL ?? "http://127.0.0.1:9000");
const RUNWIRE = process.env.RUNWIRE_URL ?? "http://127.0.0.1:8080";

/** @param {string} name */
const page = (name) => readFile(new URL(`page/${name}`, import.meta.url), "utf8");

const files = new Map([
  ["/", { type: "text/html", body: await page("index.html") }],
  ["/desk.js", { type: "text/javascript", body: await page("desk.js") }],
  ["/sign-in.js", { type: "text/javascript", body: await page("sign-in.js") }],
  ["/settings.json", { type: "application/json", body: JSON.stringify({ runwire: RUNWIRE }) }],
]);
const identity = identityProvider(SITE.origin);

const server = http.createServer((request, response) => {
  const path = String(request.url).split("?")[0];
  const file = files.get(path);
  if (file) response.writeHead(200, { "Content-Type": `${file.type}; charset=utf-8` }).end(file.body);
  else if (path.startsWith("/tools/"))
    answerCall(path.slice("/tools/".length), request, response).catch(console.error);
  else identity(request, response);
});

server.listen(Number(SITE.port), SITE.hostname, () => console.log(`The site is at ${SITE.origin}`));
