// Draws types, fields and their descriptions.

import { h } from "../shared/dom.js";
import { fieldsOf, nameOf, variantsOf } from "./spec.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Field, Schema, Spec } from "./spec.js" */

/**
 * Paragraphs with `code` in them, which is all the Markdown that the spec uses.
 * @param {string | undefined} text
 */
export function prose(text) {
  const paragraphs = text?.split(/\n{2,}/) ?? [];
  return paragraphs.map((paragraph) =>
    h("p", {}, ...paragraph.split("`").map((piece, index) => (index % 2 ? h("code", {}, piece) : piece))),
  );
}

/**
 * A type in one line, with links to the schemas that it names.
 * @param {Schema} schema
 */
export function typeView(schema) {
  return h("span", { class: "type" }, ...typeWords(schema));
}

/**
 * @param {Schema} schema
 * @returns {Child[]}
 */
function typeWords(schema) {
  if (schema.$ref) return [h("a", { href: `#schema-${nameOf(schema.$ref)}` }, nameOf(schema.$ref))];
  if (schema.contentSchema) return typeWords(schema.contentSchema);
  if (schema.enum) return [schema.enum.map((value) => JSON.stringify(value)).join(" | ")];
  const members = schema.oneOf ?? schema.anyOf;
  if (members) return joined(members.map(typeWords), " | ");
  if (schema.allOf) return joined(schema.allOf.map(typeWords), " & ");
  const types = [schema.type ?? "any"].flat().map((type) => {
    if (type === "array") return ["array of ", ...typeWords(schema.items ?? {})];
    return [type === "string" ? (schema.format ?? type) : type];
  });
  return joined(types, " | ");
}

/**
 * @param {Child[][]} lists
 * @param {string} separator
 */
function joined(lists, separator) {
  return lists.flatMap((list, index) => [index > 0 && separator, ...list]);
}

/**
 * @param {Spec} spec
 * @param {Field[]} fields
 * @returns {Child}
 */
export function fieldsView(spec, fields) {
  const rows = fields.map(({ name, schema, required, description, in: place }) => {
    const notes = [
      place && `in ${place}`,
      required && "required",
      schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
      schema.minimum && `at least ${schema.minimum}`,
      schema.maximum && `at most ${schema.maximum}`,
      schema.pattern && `matches ${schema.pattern}`,
    ];
    // A nullable reference carries its description on the member that is not null.
    const text =
      description ?? schema.description ?? schema.oneOf?.find((member) => member.$ref)?.description;
    const inner = schema.items ?? schema;
    return h(
      "div",
      {},
      h("dt", {}, h("code", {}, name)),
      h(
        "dd",
        {},
        typeView(schema),
        h("span", { class: "notes" }, notes.filter(Boolean).join(", ")),
        ...prose(text),
        !inner.$ref && fieldsView(spec, fieldsOf(spec, inner)),
      ),
    );
  });
  return rows.length > 0 && h("dl", { class: "fields" }, ...rows);
}

/**
 * All of a schema: its fields and each of its variants, or else its type.
 * @param {Spec} spec
 * @param {Schema} schema
 * @returns {Child[]}
 */
export function schemaView(spec, schema) {
  const fields = fieldsView(spec, fieldsOf(spec, schema));
  const variants = variantsOf(spec, schema).flatMap(({ tag, value, description, fields }) => [
    h("h4", {}, h("code", {}, `${tag}: "${value}"`)),
    ...prose(description),
    fieldsView(spec, fields),
  ]);
  return fields || variants.length > 0 ? [fields, ...variants] : [h("p", {}, typeView(schema))];
}
