// Sets a test file up to drive the console, and names what a user does there.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";

import { launchBrowser, newProfile } from "./browser.js";
import { startProxy } from "./net.js";
import { startProvider } from "./provider.js";
import { startServer } from "./server.js";

/**
 * Starts a provider, a server, a proxy in front of it and a browser. `config(provider)` adds TOML.
 * A test fails if its pages throw, break their Content-Security-Policy or ask another host for anything.
 */
export async function setUpConsole({ config = () => "", key } = {}) {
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
  const server = await startServer({ config: provider.config + agent + config(provider), key });
  const proxy = await startProxy(server);
  const browser = await launchBrowser();
  after(async () => {
    await browser.close();
    proxy.stop();
    provider.stop();
    await server.stop();
  });

  const faults = [];
  afterEach(() => assert.deepEqual(faults.splice(0), []));

  async function open(t, path = "/", options = {}) {
    const context = await newProfile(t, browser, { viewport: { width: 1360, height: 800 }, ...options });
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => request.url().startsWith(proxy.url) || faults.push(request.url()));
    context.on(
      "console",
      (message) => /Content.Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    const page = await context.newPage();
    await page.goto(proxy.url + path);
    return page;
  }

  return { provider, server, proxy, open, faults };
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const messageBox = (page) => page.getByRole("textbox", { name: "Message" });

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
export function texts(page) {
  return page.locator(".parts > .text").allTextContents();
}

/** All that the conversation shows, folded parts included. */
export function transcript(page) {
  return page.getByRole("region", { name: "Conversation" }).textContent();
}
