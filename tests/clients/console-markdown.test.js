// Answers as Markdown.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  drawn,
  exchanges,
  hasTexts,
  link,
  messageBox,
  say,
  setUpConsole,
  shows,
  texts,
  transcript,
  turnIs,
} from "./support/console.js";

const { provider, server, open } = await setUpConsole();

async function openAnswer(t, answer) {
  const thread = await server.api("POST", "/v1/threads", { messages: exchanges(["**Mine**", answer]) });
  const page = await open(t, `/#/threads/${thread.id}`);
  await shows(page, "**Mine**");
  await drawn(page);
  return page;
}

test("an answer is Markdown while it streams, keeps a selection, and is the same after a reload", async (t) => {
  const page = await open(t);
  await say(page, "Compare");
  const call = (await provider.next()).text(
    "## Ports\n\nTake **Oslo**.\n\n| City | Fee |\n|---|--:|\n| Oslo | 4",
  );
  const answer = page.locator(".markdown");
  await hasTexts(answer.getByRole("cell"), ["Oslo", "4"]);
  await answer.locator("strong").selectText();

  call.text("0 |\n\n3. Book\n   - early\n\n```sh\nsail --to");
  await hasTexts(answer.locator("pre"), ["sail --to"]);
  call.text(" oslo\n```\n").finish();
  await turnIs(page, 1, "completed");
  await drawn(page);
  assert.equal(await page.evaluate(() => getSelection().toString()), "Oslo");
  assert.deepEqual(await answer.getByRole("columnheader").allTextContents(), ["City", "Fee"]);
  assert.equal(await answer.getByText("40").evaluate((cell) => getComputedStyle(cell).textAlign), "right");
  assert.equal(await answer.locator("ol[start='3'] ul").textContent(), "early");
  assert.equal(await answer.getByRole("heading").textContent(), "Ports");

  const live = await transcript(page);
  await page.reload();
  await turnIs(page, 1, "completed");
  assert.equal(await transcript(page), live);
});

test("a code block can be copied, also where the browser offers no clipboard API", async (t) => {
  const page = await openAnswer(t, "```js\nif (a < b)\n  go();\n```\n\n    second");
  const pasted = async (index) => {
    await button(page, "Copy the code").nth(index).click();
    await page.locator(".code").nth(index).locator(".icon-check").waitFor();
    await messageBox(page).fill("");
    await messageBox(page).press("Control+v");
    return messageBox(page).inputValue();
  };
  assert.equal(await pasted(0), "if (a < b)\n  go();");
  await page.evaluate(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
  assert.equal(await pasted(1), "second");
});

test("HTML stays text, only web and mail links are links, and an image is not loaded", async (t) => {
  const picture = `${server.url}/picture.png`;
  const html = "<script>document.title = 'ran'</script>";
  const page = await openAnswer(
    t,
    `${html}\n\n[web](https://example.com/a) <ann@example.com> [code](javascript:alert(1)) [local](/v1/me) <i>x</i> ![A chart](${picture})`,
  );
  const answer = page.locator(".markdown");
  assert.deepEqual(await answer.locator("a").evaluateAll((links) => links.map((link) => link.href)), [
    "https://example.com/a",
    "mailto:ann@example.com",
    picture,
  ]);
  assert.equal(await link(page, "web").getAttribute("rel"), "noreferrer");
  assert.equal(await answer.locator("script, i, img").count(), 0);
  assert.match(await answer.textContent(), /^<script>.*<\/script>.*code local <i>x<\/i> A chart/s);
});

test("an answer that is too long to parse, or that the server fails on, is shown as it was written", async (t) => {
  const long = `**${"word ".repeat(60_000)}end**`;
  assert.equal((await texts(await openAnswer(t, long)))[1], long);

  const page = await open(t);
  await page.route(/markdown$/, (route) => route.fulfill({ status: 502 }));
  await say(page, "Hi");
  (await provider.next()).text("**Bold**").finish();
  await shows(page, "**Bold**");
  await page.unrouteAll();
  await hasTexts(page.locator(".markdown strong"), ["Bold"]);
});

test("maths, bare addresses, line breaks in cells, tasks and code read well", async (t) => {
  const page = await openAnswer(
    t,
    [
      "It costs **$5** or **$10**, and \\(a_1 * b_2 * c\\) is $x^2$. See https://example.com/a_b_c.",
      "\\[\n\\begin{aligned} y &= \\frac{1}{2} \\\\ z &= 3 \\end{aligned}\n\\]",
      "| Stop |\n|---|\n| Oslo<br>Bergen |",
      "So it is[^1].\n\n[^1]: Wikipedia",
      "- [x] Book\n- [ ] Pay",
      "```python\ndef go():\n\treturn '$a$'\n```",
    ].join("\n\n"),
  );
  const answer = page.locator(".markdown");
  assert.deepEqual(await answer.locator("strong").allTextContents(), ["$5", "$10"]);
  assert.equal(await answer.locator("math").count(), 3);
  const [above, below] = await answer
    .locator("math[display=block] mfrac > *")
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().top));
  assert.ok(above < below);
  assert.equal(await answer.getByRole("link").getAttribute("href"), "https://example.com/a_b_c");
  assert.equal(await answer.getByRole("cell").innerText(), "Oslo\nBergen");
  assert.equal(await answer.locator(".footnote").textContent(), "1Wikipedia");
  const tasks = await answer.getByRole("checkbox").evaluateAll((boxes) => boxes.map((box) => box.checked));
  assert.deepEqual(tasks, [true, false]);
  assert.equal(await answer.locator("pre").textContent(), "def go():\n\treturn '$a$'\n");
  assert.deepEqual(await answer.locator("[data-token=keyword]").allTextContents(), ["def", "return"]);
});

test("an answer stays formatted when the server goes away in the middle of it", async (t) => {
  const page = await open(t);
  await say(page, "Hi");
  const call = (await provider.next()).text("**One**");
  await hasTexts(page.locator(".markdown strong"), ["One"]);
  await page.route(/markdown$/, (route) => route.abort());
  call.text(" and **two**").finish();
  await shows(page, "and **two**");
  await hasTexts(page.locator(".markdown strong"), ["One"]);
  await page.unrouteAll();
  await hasTexts(page.locator(".markdown strong"), ["One", "two"]);
});
