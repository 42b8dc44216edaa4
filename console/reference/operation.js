// Draws one operation: its parameters, its body and its responses.

import { h } from "../shared/dom.js";
import { commandsFor } from "./command.js";
import { exampleAnswers } from "./example.js";
import { fieldsView, prose, schemaView, typeView } from "./schema.js";
import { fieldsOf, nameOf, titleOf } from "./spec.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Payload, Route, Spec } from "./spec.js" */

/** @param {string} method */
export function methodView(method) {
  return h("span", { class: `badge method ${method}` }, method.toUpperCase());
}

/**
 * @param {Spec} spec
 * @param {Route} operation
 */
export function operationView(spec, operation) {
  const {
    operationId,
    method,
    path,
    description,
    parameters = [],
    requestBody,
    responses,
    security = [],
  } = operation;
  const body = Object.values(requestBody?.content ?? {})[0]?.schema;
  return h(
    "article",
    { id: operationId, class: "operation" },
    h("h3", {}, titleOf(operation)),
    h("p", { class: "route" }, methodView(method), h("code", {}, path)),
    ...prose(description),
    accessView(security.flatMap(Object.keys)),
    ...exampleView(spec, operation),
    parameters.length > 0 && h("h4", {}, "Parameters"),
    fieldsView(spec, parameters),
    ...(body ? [h("h4", {}, "Body"), ...prose(requestBody?.description), ...schemaView(spec, body)] : []),
    h("h4", {}, "Responses"),
    h(
      "dl",
      { class: "fields responses" },
      ...Object.entries(responses).map((entry) => responseView(spec, ...entry)),
    ),
  );
}

/** @param {string[]} schemes */
function accessView(schemes) {
  const links = schemes.flatMap((name, index) => [
    index > 0 && " or ",
    h("a", { href: `#auth-${name}` }, name),
  ]);
  return h("p", {}, "Authentication: ", ...(links.length > 0 ? links : ["none"]));
}

/**
 * @param {Spec} spec
 * @param {Route} route
 */
function exampleView(spec, route) {
  const { needs, commands } = commandsFor(spec, route, serverUrl());
  const answers = exampleAnswers(spec, route).map(({ mediaType, text }) =>
    h("details", {}, h("summary", {}, `Example answer, ${mediaType}`), h("pre", { class: "answer" }, text)),
  );
  return [
    ...commandsView(h("h4", {}, "Example"), commands, needs),
    ...(answers.length > 0 ? answers : prose("The answer has no body.")),
  ];
}

/** Without a slash at its end. */
export function serverUrl() {
  return new URL(".", location.href).href.slice(0, -1);
}

/**
 * @param {Child} caption
 * @param {string} commands
 * @param {string} [needs] What the reader must supply.
 */
export function commandsView(caption, commands, needs) {
  const request = h("pre", { class: "request" }, commands);
  return [h("div", { class: "example" }, caption, copyButton(request)), ...prose(needs), request];
}

/** @param {HTMLElement} source */
function copyButton(source) {
  const button = h("button", { type: "button", class: "button quiet", onclick: copy }, "Copy");
  async function copy() {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is not served over HTTPS or from localhost has no clipboard.
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  }
  return button;
}

/**
 * @param {Spec} spec
 * @param {string} status
 * @param {Payload} response
 */
function responseView(spec, status, response) {
  const shared = response.$ref && spec.components.responses[nameOf(response.$ref)];
  const { description, content = {}, headers = {} } = shared || response;
  const bodies = Object.entries(content).map(([mediaType, { schema = {} }]) =>
    h(
      "div",
      {},
      mediaType === "text/event-stream" ? h("span", { class: "type" }, "frames") : typeView(schema),
      h("span", { class: "notes" }, mediaType),
      !schema.$ref && fieldsView(spec, fieldsOf(spec, schema)),
    ),
  );
  const headerFields = Object.entries(headers).map(([name, header]) => ({ ...header, name, in: "header" }));
  return h(
    "div",
    {},
    h("dt", {}, h("code", { class: status.startsWith("2") && "success" }, status)),
    h("dd", {}, ...prose(description), ...bodies, fieldsView(spec, headerFields)),
  );
}
