// The API reference, drawn from the server's own OpenAPI document.

import { brand, h } from "../shared/dom.js";
import { KEY_VARIABLE } from "./command.js";
import { contentsView } from "./contents.js";
import { operationView } from "./operation.js";
import { quickStartChapter } from "./quick-start.js";
import { fieldsView, prose, schemaView } from "./schema.js";
import { fieldsOf, nameOf, operationsByTag, operationsOf, titleOf, variantsOf } from "./spec.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Field, Spec } from "./spec.js" */

/** @typedef {{ name: string, route?: { method: string, path: string }, article: HTMLElement }} Entry */
/** @typedef {{ title: string, intro: Child[], entries: Entry[] }} Chapter */

/** The schema of what a stream's `data:` lines hold. */
const EVENT_SCHEMA = "Event";
const ENVELOPE_SCHEMA = "EventEnvelope";

/**
 * @param {Spec} spec
 * @returns {Chapter}
 */
function authenticationChapter(spec) {
  return {
    title: "Authentication",
    intro: prose(
      `The examples are for a shell with \`curl\` and \`jq\`. They send the key in \`${KEY_VARIABLE}\`, so set that ` +
        "first if the server has one. An example that needs a thread, a run or the like makes its own.",
    ),
    entries: Object.entries(spec.components.securitySchemes).map(([name, { description }]) =>
      entry(`auth-${name}`, name, ...prose(description)),
    ),
  };
}

/**
 * @param {Spec} spec
 * @returns {Chapter[]}
 */
function operationChapters(spec) {
  return [...operationsByTag(spec)].map(([tag, operations]) => ({
    title: tag,
    intro: prose(spec.tags?.find(({ name }) => name === tag)?.description),
    entries: operations.map((operation) => ({
      name: titleOf(operation),
      route: operation,
      article: operationView(spec, operation),
    })),
  }));
}

/**
 * @param {Spec} spec
 * @returns {Chapter}
 */
function eventChapter(spec) {
  const schema = spec.components.schemas[EVENT_SCHEMA];
  const common = fieldsOf(spec, spec.components.schemas[ENVELOPE_SCHEMA]);
  const stream = operationsOf(spec).find(({ operationId }) => operationId === "stream_run");
  const frame = stream?.responses[200].content?.["text/event-stream"];
  /** @param {Field} field */
  const isOwn = (field) => !common.some(({ name }) => name === field.name);
  return {
    title: "Event kinds",
    intro: [
      ...prose("A stream is Server-Sent Events. Each frame has these fields, and ends with an empty line:"),
      h(
        "div",
        { id: "frame" },
        fieldsView(spec, fieldsOf(spec, frame?.schema ?? {})),
        h("pre", {}, frame?.example),
      ),
      h("div", { id: `schema-${EVENT_SCHEMA}` }, ...prose(schema.description)),
      ...prose("Every event has a `kind`, the fields of that kind, and these:"),
      fieldsView(spec, common),
    ],
    entries: variantsOf(spec, schema).map(({ value, description, fields }) =>
      entry(`event-${value}`, value, ...prose(description), fieldsView(spec, fields.filter(isOwn))),
    ),
  };
}

/**
 * @param {Spec} spec
 * @returns {Chapter}
 */
function schemaChapter(spec) {
  const kinds = spec.components.schemas[EVENT_SCHEMA].oneOf?.map(({ $ref = "" }) => nameOf($ref)) ?? [];
  const amongEvents = [EVENT_SCHEMA, ENVELOPE_SCHEMA, ...kinds];
  const entries = Object.entries(spec.components.schemas)
    .filter(([name]) => !amongEvents.includes(name))
    .map(([name, schema]) =>
      entry(`schema-${name}`, name, ...prose(schema.description), ...schemaView(spec, schema)),
    );
  return { title: "Schemas", intro: [], entries };
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Child[]} content
 */
function entry(id, name, ...content) {
  return { name, article: h("article", { id }, h("h3", {}, h("code", {}, name)), ...content) };
}

/** @param {Spec} spec */
function page(spec) {
  const chapters = [
    quickStartChapter(),
    authenticationChapter(spec),
    ...operationChapters(spec),
    eventChapter(spec),
    schemaChapter(spec),
  ];
  const sections = chapters.map(({ title, intro, entries }) =>
    h("section", {}, h("h2", {}, title), ...intro, ...entries.map(({ article }) => article)),
  );
  const header = h(
    "header",
    {},
    brand("./"),
    h("span", { class: "badge" }, spec.info.version),
    h("a", { class: "button quiet", href: "openapi.yaml" }, "openapi.yaml"),
    h("a", { class: "button quiet", href: "./" }, "Console"),
  );
  return [
    header,
    contentsView(chapters),
    h("main", {}, h("h1", {}, "API reference"), ...prose(spec.info.description), ...sections),
  ];
}

try {
  const response = await fetch("openapi.json");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  document.body.append(...page(await response.json()));
  // The browser looked for the fragment before there was anything to find.
  if (location.hash) location.replace(location.hash);
} catch (error) {
  document.body.append(
    h("p", { class: "callout", role: "alert" }, `The reference cannot be shown. ${error}`),
  );
}
