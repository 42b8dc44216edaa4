// The console on a phone, in the light and in the dark.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  drawn,
  heading,
  link,
  messageBox,
  PHONE,
  setUpConsole,
  texts,
  turnIs,
} from "./support/console.js";

const { provider, server, open, play } = await setUpConsole();

const LONG = "x".repeat(300);

function overflowing(page) {
  return page
    .locator("html, body, .scroller, .inspector-body, .bar")
    .evaluateAll((all) =>
      all.filter((box) => box.scrollWidth > Math.min(box.clientWidth, 360)).map((box) => box.className),
    );
}

/** The visible texts whose contrast is below WCAG's 4.5, with all that lies behind them and any opacity. */
function faintTexts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour, opacity) => {
    Object.assign(canvas, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
    const channels = [...canvas.getImageData(0, 0, 1, 1).data].map(
      (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2] + 0.05;
  };
  return [...document.querySelectorAll("body *")].flatMap((element) => {
    const text = [...element.childNodes].find((node) => node instanceof Text && node.data.trim());
    if (!text || !element.checkVisibility({ visibilityProperty: true }) || element.closest(":disabled"))
      return [];
    const layers = [];
    for (let box = element; box; box = box.parentElement) layers.unshift(getComputedStyle(box));
    let [opacity, paper] = [1, 0];
    for (const layer of layers) paper = paint(layer.backgroundColor, (opacity *= layer.opacity));
    const ink = paint(layers.at(-1).color, opacity);
    return Math.max(ink / paper, paper / ink) < 4.5 ? [text.data] : [];
  });
}

async function assertReadable(page, name) {
  assert.deepEqual(await overflowing(page), [], name);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await page.evaluate(faintTexts), [], `${name}, ${colorScheme}`);
  }
}

test("Enter starts a new line, and the chat is within reach, readable and no wider than the screen", async (t) => {
  const page = await open(t, "/", PHONE);
  await messageBox(page).pressSequentially("One\nTwo");
  await button(page, "Send").tap();
  const answer = `${LONG}\n\n| ${LONG} | b |\n|-|-|\n\n\`\`\`\n${LONG}\n\`\`\`\n> Quoted [link](https://example.com)`;
  (await provider.next()).text(answer).toolCall("refund", { LONG }).toolCall("locate", {}).finish();
  await turnIs(page, 1, "paused");
  assert.equal((await texts(page))[0], "One\nTwo");
  await page.locator(".tool summary").first().tap();
  await button(page, "Deny").tap();
  await messageBox(page).fill(LONG);
  await button(page, "Send").tap();
  await button(await turnIs(page, 2, "queued"), "Cancel").waitFor();
  await assertReadable(page, "the chat");

  await link(page, "Timeline").first().tap();
  await page.locator(".span[data-type=pause]").waitFor();
  await assertReadable(page, "the timeline");
  await button(page, "Close the run").tap();
  await button(page, "Stop").tap();
  (await provider.next()).refuse(401, LONG);
  await turnIs(page, 2, "failed");
  await assertReadable(page, "a failure");

  await button(page, "Menu").tap();
  await assertReadable(page, "the menu");
  await link(page, "New thread").tap();
  await heading(page, "Start a thread").waitFor();
  assert.equal(await page.getByRole("navigation").isVisible(), false);
});

test("so is every other view", async (t) => {
  await server.api("PUT", "/v1/agents/wordy", { description: LONG, instructions: LONG });
  await server.api("POST", "/v1/schedules", { cron: "0 9 1 1 *", run: { input: LONG } });
  await server.api("POST", "/v1/memories", { text: LONG });
  await play({ input: LONG }, (call) => call.toolCall("refund", { LONG }).finish());
  const run = await play({ input: LONG }, (call) => call.text(LONG).finish());
  const replay = await server.api("POST", `/v1/runs/${run.id}/replay`, { model: "echo", stream: false });

  for (const [path, content] of Object.entries({
    inbox: ".action",
    runs: ".row",
    [`runs/${run.id}/requests/1`]: ".request",
    [`replays/${replay.id}`]: "[aria-label=Replay] .markdown",
    agents: ".row",
    "agents/default": ".row",
    "agents/wordy": ".version",
    usage: ".chart",
    schedules: ".row",
    memories: ".row",
  })) {
    const page = await open(t, `/#/${path}`, PHONE);
    await page.locator(content).first().waitFor();
    await drawn(page);
    await assertReadable(page, path);
    await page.close();
  }
});

test("the colours follow the system's light or dark", async (t) => {
  const page = await open(t);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const [paper, ink] = await page.locator("body").evaluate((body) => {
      const { backgroundColor, color } = getComputedStyle(body);
      return [backgroundColor, color].map((rgb) => Number(rgb.match(/\d+/g)[1]));
    });
    assert.ok(
      (colorScheme === "light" ? paper - ink : ink - paper) > 180,
      `${colorScheme}: ${ink} on ${paper}`,
    );
  }
});
