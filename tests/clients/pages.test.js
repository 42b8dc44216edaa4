// The files that the binary serves, and the API reference.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { test } from "node:test";

import { setUpConsole } from "./support/console.js";
import { ROOT } from "./support/server.js";

const { server, open } = await setUpConsole();
const spec = await server.api("GET", "/openapi.json");

async function openReference(t, fragment = "", options = {}) {
  const page = await open(t, `/docs${fragment}`, options);
  await page.getByRole("heading", { name: "API reference" }).waitFor();
  return page;
}

test("every file is built in, and served under a strict policy", async () => {
  const folder = `${ROOT}/console`;
  const assets = (await readdir(folder, { recursive: true })).filter((file) => /\.(js|css|svg)$/.test(file));
  const pages = { "/": "index.html", "/docs": "reference/index.html" };
  for (const [route, file] of [
    ...Object.entries(pages),
    ...assets.map((file) => [`/assets/${file}`, file]),
  ]) {
    const response = await fetch(server.url + route);
    assert.equal(await response.text(), await readFile(`${folder}/${file}`, "utf8"), route);
    const policy = response.headers.get("Content-Security-Policy");
    assert.match(policy, /^default-src 'none'; script-src 'self';.* frame-ancestors 'none'/);
    assert.doesNotMatch(policy, /unsafe|\*|http/);
  }
});

test("the reference has every operation, with its parameters and responses", async (t) => {
  const page = await openReference(t);
  for (const [path, methods] of Object.entries(spec.paths)) {
    for (const [method, { operationId, parameters = [], responses }] of Object.entries(methods)) {
      const article = page.locator(`#${operationId}`);
      assert.equal(await article.locator("h3").textContent(), method.toUpperCase() + path);
      const names = await article.locator("dt").allTextContents();
      const expected = [...parameters.map(({ name }) => name), ...Object.keys(responses)];
      assert.deepEqual(
        expected.filter((name) => !names.includes(name)),
        [],
        operationId,
      );
    }
  }
  const fields = await page.locator("#create_run dt").allTextContents();
  for (const field of ["input", "agent", "on_busy"]) assert.ok(fields.includes(field), field);
});

test("the reference has every event kind and schema, and no link that leads nowhere", async (t) => {
  const page = await openReference(t, "#event-llm_retry");
  const kinds = Object.keys(spec.components.schemas.Event.discriminator.mapping);
  assert.deepEqual(await page.locator("[id^=event-] h3").allTextContents(), kinds);
  assert.deepEqual(await page.locator("#event-llm_retry:target dt").allTextContents(), [
    "attempt",
    "delay_ms",
    "reason",
    "model",
  ]);
  const schemas = Object.keys(spec.components.schemas).filter((name) => !name.includes("Event"));
  const shown = await page.locator("[id^=schema-] h3").allTextContents();
  assert.deepEqual(
    schemas.filter((name) => !shown.includes(name)),
    [],
  );

  const broken = await page
    .locator("a[href^='#']")
    .evaluateAll((links) =>
      links.map((link) => link.hash).filter((hash) => !document.getElementById(hash.slice(1))),
    );
  assert.deepEqual(broken, []);
});

test("the reference fits a phone", async (t) => {
  const page = await openReference(t, "", { viewport: { width: 360, height: 700 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
