// A plain EventSource in Chromium, with no code for resuming: the page is examples/browser.html.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import http from "node:http";
import { after, test } from "node:test";

import { launchBrowser, newProfile } from "./support/browser.js";
import { listen, startProxy } from "./support/net.js";
import { startProvider } from "./support/provider.js";
import { ROOT, startServer } from "./support/server.js";

const example = await readFile(`${ROOT}/examples/browser.html`);
const site = http.createServer((_, response) =>
  response.writeHead(200, { "Content-Type": "text/html" }).end(example),
);
const origin = await listen(site);
const provider = await startProvider();
const server = await startServer({
  config: `${provider.config}
    [agents.default]
    model = "scripted/model"
    [server]
    cors_origins = ["${origin}"]`,
});
const proxy = await startProxy(server);
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  site.close();
  proxy.stop();
  provider.stop();
  await server.stop();
});

const WORDS = Array.from({ length: 90 }, (_, index) => `wörd${index}🙂\n`);

async function ask(t) {
  const page = await (await newProfile(t, browser)).newPage();
  await page.goto(`${origin}/?server=${proxy.url}`);
  await page.getByLabel("Message").fill("Count");
  await page.keyboard.press("Enter");
  return { page, call: await provider.next() };
}

/** Reads a stream with a new EventSource until that closes by itself. */
async function readToEnd(page, url) {
  const refused = page.waitForResponse((response) => response.url() === url && response.status() !== 200);
  const frames = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        const frames = [];
        const source = new EventSource(url);
        source.onmessage = ({ lastEventId, data }) => frames.push(`id: ${lastEventId}\ndata: ${data}`);
        source.onerror = () => source.readyState === EventSource.CLOSED && resolve(frames);
      }),
    url,
  );
  await refused;
  return frames;
}

test("a connection cut in mid-answer loses nothing and doubles nothing", async (t) => {
  const { page, call } = await ask(t);
  call.text(...WORDS.slice(0, 30));
  await page.getByText("wörd29").waitFor();

  proxy.cut();
  call.text(...WORDS.slice(30, 60));
  await page.waitForEvent("requestfailed");
  assert.equal(await page.locator(".assistant").textContent(), WORDS.slice(0, 30).join(""));
  proxy.mend();
  await page.getByText("wörd59").waitFor();

  const closed = page.waitForResponse(
    (response) => response.url().endsWith("/events") && response.status() === 204,
  );
  call.text(...WORDS.slice(60)).finish();
  await closed;
  assert.deepEqual(await page.locator(".assistant").allTextContents(), [WORDS.join("")]);
});

test("the example drops the text of an attempt that broke", async (t) => {
  const { page, call } = await ask(t);
  call.text("A false start");
  await page.getByText("A false start").waitFor();
  call.cut();
  (await provider.next()).text("The answer").finish();
  await page.getByText("The answer").waitFor();
  assert.deepEqual(await page.locator(".assistant").allTextContents(), ["The answer"]);
});

test("a finished run takes one more request, and replays the same bytes after a restart", async (t) => {
  const page = await (await newProfile(t, browser)).newPage();
  await page.goto(origin);
  const statuses = [];
  page.on("response", (response) => response.url().endsWith("/events") && statuses.push(response.status()));
  const run = await server.api("POST", "/v1/runs", { input: "Count", background: true });
  const url = `${proxy.url}/v1/runs/${run.id}/events`;

  const opened = page.waitForResponse(url);
  const reading = readToEnd(page, url);
  await opened;
  (await provider.next()).text(...WORDS).finish();
  const live = await reading;
  assert.match(live.at(-1), /"kind":"execution_complete"/);
  const bytes = await (await fetch(url)).text();
  assert.deepEqual(bytes.match(/^id: .*\ndata: .*/gm), live);

  await server.kill();
  await server.start();
  assert.deepEqual(await readToEnd(page, url), live);
  assert.equal(await (await fetch(`${server.url}/v1/runs/${run.id}/events`)).text(), bytes);
  assert.deepEqual(statuses, [200, 204, 200, 204]);
});
