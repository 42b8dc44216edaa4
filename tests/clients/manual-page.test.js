// The sample page of docs/apps/clients.md: in more tabs than a browser opens connections to one host, and
// past the end of a ticket.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import http from "node:http";
import { after, test } from "node:test";

import { launchBrowser, newProfile } from "./support/browser.js";
import { listen } from "./support/net.js";
import { ROOT, startServer } from "./support/server.js";
import { dataFolder, expireTickets } from "./support/tickets.js";

const [, sample] = /```html\n(.*?)```/s.exec(await readFile(`${ROOT}/docs/apps/clients.md`, "utf8"));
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

test("when its ticket ends, the page gets another, and loses and repeats nothing", async (t) => {
  const key = "a-key-for-the-sample-page";
  const data = await dataFolder();
  const guardedSite = http.createServer((_, response) =>
    response
      .writeHead(200, { "Content-Type": "text/html" })
      .end(sample.replace("http://localhost:8080", guarded.url).replace("() => null", `() => "${key}"`)),
  );
  const address = await listen(guardedSite);
  const config = `[server]\ncors_origins = ["${address}"]`;
  const guarded = await startServer({ config, key, variables: data.variables });
  const page = await (await newProfile(t, browser)).newPage();
  t.after(async () => {
    guardedSite.close();
    await guarded.stop();
    await data.remove();
  });

  await expireTickets(page, data);
  await Promise.all([page.waitForResponse(/\/events/), page.goto(address)]);
  const refused = page.waitForResponse((response) => response.status() === 401);
  for (const text of ["Before", "After"]) {
    await page.getByRole("textbox").fill(text);
    await page.keyboard.press("Enter");
    await page.getByText(`${text} ${text}`).waitFor();
    await refused;
  }
  const lines = (await page.locator("#log").textContent()).trim().split("\n");
  assert.deepEqual(lines, ["Before", "Before", "After", "After"]);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
