// Sets a test file up to drive the console, and names what a user does there.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { DEADLINE_MS, IN_FIREFOX, launchBrowser, newProfile } from "./browser.js";
import { startProxy } from "./net.js";
import { startProvider } from "./provider.js";
import { startServer } from "./server.js";

/**
 * Starts a provider, a server, a proxy in front of it and a browser. `config(provider, url)` adds TOML.
 * A test fails if its pages throw, break their Content-Security-Policy or ask a host beyond `otherOrigins` for anything.
 */
export async function setUpConsole({ config = () => "", key, variables, otherOrigins = [] } = {}) {
  const provider = await startProvider();
  const agent = `
    [agents.default]
    model = "scripted/model"
    tools = ["weather", "refund", "locate"]
    ${provider.tool("weather")}
    ${provider.tool("refund")}
    approval = true

    [tools.locate]
    client = true
    description = "Where the user is"
  `;
  const proxy = await startProxy({
    get url() {
      return server.url;
    },
  });
  const server = await startServer({
    config: provider.config + agent + config(provider, proxy.url),
    key,
    variables,
  });
  const browser = await launchBrowser();
  after(async () => {
    await browser.close();
    proxy.stop();
    provider.stop();
    await server.stop();
  });

  const isOwn = (url) =>
    [proxy.url, "data:", ...otherOrigins].some((start) => url.replace(/^blob:/, "").startsWith(start));
  const faults = [];
  afterEach(() => assert.deepEqual(faults.splice(0), []));

  /** `prepare` gets the page before it loads. */
  async function open(t, path = "/", { prepare, ...options } = {}) {
    const context = await newProfile(t, browser, { viewport: { width: 1360, height: 800 }, ...options });
    // Firefox's `weberror` also reports the rejections that the console has caught and shown.
    if (!IN_FIREFOX) context.on("weberror", (error) => faults.push(error.error().stack));
    await context.addInitScript(() =>
      addEventListener("error", (event) => console.error(`Uncaught ${event.message}`)),
    );
    context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    context.on(
      "console",
      (message) =>
        /Content.Security.Policy|Trusted|^Uncaught/.test(message.text()) && faults.push(message.text()),
    );
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(proxy.url + path);
    return page;
  }

  async function openAs(t, token, path, options) {
    const page = await open(t, path, options);
    await signIn(page, token);
    await signInDialog(page).waitFor({ state: "detached" });
    return page;
  }

  /** Starts a run, and resolves to it once the model has answered as `script` does and it has ended or paused. */
  async function play(body, script, token) {
    const { id } = await server.api("POST", "/v1/runs", { ...body, background: true }, token);
    await script(await provider.next());
    return server.api("GET", `/v1/runs/${id}?wait=60`);
  }

  return { provider, server, proxy, open, openAs, play, faults };
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const messageBox = (page) => page.getByRole("textbox", { name: "Message", exact: true });
export const signInDialog = (page) => page.getByRole("dialog", { name: "This server needs a key" });
export const heading = (page, name) => page.getByRole("heading", { name, exact: true });

export const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

export async function signIn(page, token) {
  await signInDialog(page).getByLabel("API key").fill(token);
  await page.keyboard.press("Enter");
}

export const textBox = (scope, name) => scope.getByRole("textbox", { name, exact: true });

/** Opens a page's address in another tab of its browser. */
export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/** Makes a page read its lists again now, as it does when its tab is shown. */
export function pollNow(page) {
  return page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
}

/** Does `act`, whose first `method` request to `url` is carried out by the server and then loses its answer. */
export async function losingAnswer(page, method, url, act) {
  let isLost = false;
  await page.route(url, async (route) => {
    if (isLost || route.request().method() !== method) return route.fallback();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
  await act();
  await page.getByRole("alert").getByText("The server cannot be reached.").waitFor();
}

/** History to import, with the user and the assistant taking turns. */
export function exchanges(contents) {
  return contents.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content }));
}

/** Waits until the texts of what `locator` finds are `expected`. */
export async function hasTexts(locator, expected) {
  const deadline = Date.now() + DEADLINE_MS;
  while (!isDeepStrictEqual(await locator.allTextContents(), expected) && Date.now() < deadline)
    await setTimeout(50);
  assert.deepEqual(await locator.allTextContents(), expected);
}

/** Waits until all Markdown is drawn. */
export function drawn(page) {
  return page.locator("[aria-busy]").first().waitFor({ state: "detached" });
}

export async function say(page, text) {
  await messageBox(page).fill(text);
  await messageBox(page).press("Enter");
}

/** Waits until the conversation has `text` in it. */
export function shows(page, text) {
  return page.getByRole("region", { name: "Conversation" }).getByText(text).first().waitFor();
}

/** Waits until the `number`th run on the page has `status`, and resolves to its part of the page. */
export async function turnIs(page, number, status) {
  const turn = page.locator(".turn:has(> footer:not([hidden]))").nth(number - 1);
  await turn.and(page.locator(`[data-status=${status}]`)).waitFor();
  return turn;
}

/** The text of each message, in order. */
export async function texts(page) {
  await drawn(page);
  return page.locator(".parts > .text").allTextContents();
}

/** All that the conversation shows, folded parts included. */
export async function transcript(page) {
  await drawn(page);
  return page.getByRole("region", { name: "Conversation" }).textContent();
}
