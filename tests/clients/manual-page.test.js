// The page in docs/clients.md, in more tabs than a browser opens connections to one host.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import http from "node:http";
import { after, test } from "node:test";

import { launchBrowser, newProfile } from "./support/browser.js";
import { listen } from "./support/net.js";
import { ROOT, startServer } from "./support/server.js";

const [, sample] = /```html\n(.*?)```/s.exec(await readFile(`${ROOT}/docs/clients.md`, "utf8"));
const site = http.createServer((_, response) =>
  response
    .writeHead(200, { "Content-Type": "text/html" })
    .end(sample.replace("http://localhost:8080", server.url)),
);
const origin = await listen(site);
const server = await startServer({ config: `[server]\ncors_origins = ["${origin}"]` });
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  site.close();
  await server.stop();
});

/** A browser under test shows all its tabs at once, so a page has to be told otherwise. */
function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

test("an eighth tab works, and a hidden one catches up when it is shown", async (t) => {
  const profile = await newProfile(t, browser);
  const tabs = [];
  for (let count = 0; count < 8; count++) {
    if (count > 0) await setHidden(tabs.at(-1), true);
    const tab = await profile.newPage();
    await Promise.all([tab.waitForResponse(/\/events/), tab.goto(origin)]);
    tabs.push(tab);
    if (count % 7 > 0) continue;
    await tab.getByRole("textbox").fill(`From tab ${count}`);
    await tab.keyboard.press("Enter");
    await tab.getByText(`From tab ${count} From tab ${count}`).waitFor();
  }
  await setHidden(tabs[0], false);
  await tabs[0].getByText("From tab 7 From tab 7").waitFor();
  const lines = (await tabs[0].locator("#log").textContent()).trim().split("\n");
  assert.deepEqual(lines, ["From tab 0", "From tab 0", "From tab 7", "From tab 7"]);
});
