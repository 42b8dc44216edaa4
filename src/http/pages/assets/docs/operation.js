// Draws one operation: its parameters, its body and its responses.

import { h } from "../shared/dom.js";
import { fieldsView, prose, schemaView, typeView } from "./schema.js";
import { nameOf } from "./spec.js";

/** @import { Operation, Payload, Spec } from "./spec.js" */

/** @param {string} method */
export function methodView(method) {
  return h("span", { class: `badge method ${method}` }, method.toUpperCase());
}

/**
 * @param {Spec} spec
 * @param {Operation & { method: string, path: string }} operation
 */
export function operationView(spec, operation) {
  const {
    operationId,
    method,
    path,
    summary,
    description,
    parameters = [],
    requestBody,
    responses,
  } = operation;
  const body = Object.values(requestBody?.content ?? {})[0]?.schema;
  return h(
    "article",
    { id: operationId, class: "operation" },
    h("h3", {}, methodView(method), h("code", {}, path)),
    ...prose(summary),
    ...prose(description),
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

/**
 * @param {Spec} spec
 * @param {string} status
 * @param {Payload} response
 */
function responseView(spec, status, response) {
  const shared = response.$ref && spec.components.responses[nameOf(response.$ref)];
  const { description, content = {}, headers = {} } = shared || response;
  const bodies = Object.entries(content).map(([mediaType, { schema = {} }]) =>
    h("div", {}, typeView(schema), h("span", { class: "notes" }, mediaType)),
  );
  const headerFields = Object.entries(headers).map(([name, header]) => ({ ...header, name, in: "header" }));
  return h(
    "div",
    {},
    h("dt", {}, h("code", { class: status.startsWith("2") && "success" }, status)),
    h("dd", {}, ...prose(description), ...bodies, fieldsView(spec, headerFields)),
  );
}
