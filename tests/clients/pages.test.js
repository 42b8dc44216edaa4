// The files that the binary serves, and the API reference.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { test } from "node:test";
import { promisify } from "node:util";

import { setUpConsole } from "./support/console.js";
import { ROOT } from "./support/server.js";

const { provider, server, open } = await setUpConsole();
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
    for (const [method, { operationId, summary, parameters = [], responses }] of Object.entries(methods)) {
      const article = page.locator(`#${operationId}`);
      assert.equal(await article.locator("h3").textContent(), summary.replaceAll("`", ""));
      assert.equal(await article.locator(".route").textContent(), method.toUpperCase() + path);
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

test("the reference lists operations by name, and finds them by name, path and text", async (t) => {
  const page = await openReference(t);
  const listed = page.getByRole("navigation").getByRole("link", { name: "Fork a thread" });
  await listed.waitFor();
  const box = page.getByRole("searchbox");
  const results = page.getByRole("list", { name: "Results" }).getByRole("link");
  for (const [query, first] of [
    ["answer a pause", "answer_actions"],
    ["How do I answer pauses?", "answer_actions"],
    ["approve", "answer_actions"],
    ["/v1/runs/{id}/cancel", "cancel_run"],
    ["POST /v1/runs", "create_run"],
    ["get_thread", "get_thread"],
    ["upload file", "upload_file"],
    ["first answer wins", "answer_actions"],
    ["llm_retry", "event-llm_retry"],
    ["CreateSchedule", "schema-CreateSchedule"],
  ]) {
    await box.fill(query);
    assert.equal(await results.first().getAttribute("href"), `#${first}`, query);
  }
  await box.press("Enter");
  await page.locator("#schema-CreateSchedule:target").waitFor();

  await box.fill("zebra (");
  await page.getByRole("status").getByText("Nothing found").waitFor();
  assert.equal(await page.getByRole("navigation").getByRole("link").count(), 0);
  await box.fill("");
  await listed.waitFor();
});

test("the quick start's commands, pasted in order, stream an answer and approve a call", async (t) => {
  const page = await openReference(t);
  const commands = await page.locator(".step .request").allTextContents();
  async function answer() {
    (await provider.next()).text("Good day").finish();
    (await provider.next()).toolCall("refund", {}).finish();
    (await provider.nextTool("refund")).reply("Paid");
    (await provider.next()).text("Refunded").finish();
  }
  const env = { PATH: process.env.PATH };
  const [{ stdout, stderr }] = await Promise.all([
    promisify(execFile)("sh", ["-ec", commands.join("\n")], { env }),
    answer(),
  ]);
  assert.equal(stderr, "");
  assert.match(stdout, /^data: .*Good day[^]*"status": "paused"/m);
  const [{ id }] = (await server.api("GET", "/v1/runs")).data;
  const { turn, output } = await server.api("GET", `/v1/runs/${id}?wait=60`);
  assert.deepEqual([turn, output], [2, "Refunded"]);
});

test("the reference fits a phone", async (t) => {
  const page = await openReference(t, "", { viewport: { width: 360, height: 700 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
