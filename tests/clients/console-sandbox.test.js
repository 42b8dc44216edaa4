import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { button, hasTexts, say, setUpConsole, turnIs } from "./support/console.js";

const { provider, open } = await setUpConsole({
  config: () => `
    [agents.analyst]
    model = "scripted/model"
    sandbox = true`,
});

async function startCommand(t, command) {
  const page = await open(t);
  await page.getByLabel("Agent").selectOption("analyst");
  await say(page, "Go");
  (await provider.next()).toolCall("bash", { command }).finish();
  return page;
}

test("a running command shows its last line, and all its output when unfolded", async (t) => {
  const page = await startCommand(
    t,
    "printf '10%%\\rone\\n'; sleep 0.3; printf '\\033[31mtwo\\n'; sleep 300",
  );
  await hasTexts(page.locator(".tool .gist"), ["two"]);
  await page.locator(".tool summary").click();
  await page.getByText("Output so far").waitFor();
  assert.equal(await page.locator(".tool pre").last().textContent(), "one\ntwo\n");
  await button(page, "Stop").click();
  await turnIs(page, 1, "cancelled");
});

test("a file under outputs/ can be downloaded from the chat, also after a reload", async (t) => {
  const page = await startCommand(t, "mkdir -p outputs; echo Sales > outputs/report.md");
  (await provider.next()).text("Done").finish();
  await turnIs(page, 1, "completed");
  await button(page, "report.md").waitFor();

  await page.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "report.md").click()]);
  assert.equal(download.suggestedFilename(), "report.md");
  assert.equal(await text(await download.createReadStream()), "Sales\n");
});
