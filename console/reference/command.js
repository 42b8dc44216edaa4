// Writes an operation as shell commands that work when copied: first those that make what it acts on.

import { exampleAnswers, exampleOf } from "./example.js";
import { operationsOf } from "./spec.js";

/** @import { Route, Spec } from "./spec.js" */

export const KEY_VARIABLE = "RUNWIRE_API_KEY";
const BREAK = " \\\n  ";

/**
 * @param {Spec} spec
 * @param {Route} route
 * @param {string} base The server's URL, without a slash at its end.
 */
export function commandsFor(spec, route, base) {
  const routes = operationsOf(spec);
  const needs = route["x-example-needs"];
  const earlier = routes.find(({ operationId }) => operationId === route["x-example-after"]);
  const makers = (needs ? [] : variablesOf(route)).flatMap(({ variable, collection }) => {
    const maker = routes.find(({ method, path }) => method === "post" && path === collection);
    return maker ? `${variable}=$(${curl(spec, maker, base)} | jq -r '${placeOfId(spec, maker)}')` : [];
  });
  const before = earlier ? [`${curl(spec, earlier, base)} > /dev/null`] : [];
  const commands = [...makers, ...before, curl(spec, route, base)].join("\n");
  return { needs, commands };
}

/**
 * The path's parameters that have no example. A bare `id` is named after its collection.
 * @param {Route} route
 */
function variablesOf({ path, parameters = [] }) {
  return [...path.matchAll(/\/\{(\w+)\}/g)]
    .filter(([, name]) => parameters.find((it) => it.name === name)?.example === undefined)
    .map(({ 1: name, index }) => {
      const collection = path.slice(0, index);
      const noun = collection.replace(/.*\//, "").replace(/ies$/, "y").replace(/s$/, "");
      return { name, collection, variable: (name === "id" ? `${noun}_id` : name).toUpperCase() };
    });
}

/**
 * @param {Spec} spec
 * @param {Route} maker
 */
function placeOfId(spec, maker) {
  return "id" in JSON.parse(exampleAnswers(spec, maker)[0].text) ? ".id" : ".data[0].id";
}

/**
 * @param {Spec} spec
 * @param {Route} route
 * @param {string} base
 */
function curl(spec, route, base) {
  const { method, path, parameters = [], requestBody, responses, security = [] } = route;
  const scheme = spec.components.securitySchemes[Object.keys(security[0] ?? {})[0]];
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => {
    const variable = variablesOf(route).find((it) => it.name === name)?.variable;
    return variable ? `$${variable}` : String(parameters.find((it) => it.name === name)?.example);
  });
  const given = (/** @type {string} */ place) =>
    parameters.filter((it) => it.in === place && it["x-example-variable"]);
  const pairs = given("query").map((it) => `${it.name}=$${it["x-example-variable"]}`);
  if (scheme?.in === "query") pairs.push(`${scheme.name}=$${scheme.name?.toUpperCase()}`);
  const query = pairs.length > 0 ? `?${pairs.join("&")}` : "";
  const flags = responses[200]?.content?.["text/event-stream"] ? "-sSN" : "-sS";
  const words = [
    `curl ${flags}${method === "get" ? "" : ` -X ${method.toUpperCase()}`} "${base}${filled}${query}"`,
  ];
  if (scheme?.scheme === "bearer") words.push(`-H "Authorization: Bearer $${KEY_VARIABLE}"`);
  words.push(...given("header").map((it) => `-H "${it.name}: $${it["x-example-variable"]}"`));

  const { "application/json": json, "multipart/form-data": form } = requestBody?.content ?? {};
  if (json) words.push(`-d ${quoted(JSON.stringify(exampleOf(spec, json)))}`);
  if (requestBody?.content?.["application/octet-stream"])
    return `echo "Hello" | ${[...words, "--data-binary @-"].join(BREAK)}`;
  if (!form) return words.join(BREAK);
  const { field, name, text } = route["x-example-file"] ?? {
    field: "file",
    name: "hello.txt",
    text: "Hello",
  };
  return `echo "${text}" | ${[...words, `-F '${field}=@-;filename=${name}'`].join(BREAK)}`;
}

/**
 * For the shell, which is to expand only variables in capitals.
 * @param {string} text
 */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''").replace(/\$[A-Z_]+/g, `'"$&"'`)}'`;
}
