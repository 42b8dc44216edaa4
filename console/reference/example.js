// Example values: the spec's own, or else made up from a schema.

import { nameOf } from "./spec.js";

/** @import { Content, Operation, Schema, Spec } from "./spec.js" */

/** @type {Record<string, string>} */
const BY_FORMAT = {
  uuid: "019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47",
  "date-time": "2026-05-01T09:30:00.000Z",
  date: "2026-05-01",
};

/**
 * @param {Spec} spec
 * @param {Content} content
 * @param {boolean} [isWhole] Whether to make up the fields that may be left out, too.
 */
export function exampleOf(spec, { example, schema = {} }, isWhole = false) {
  return example ?? sample(spec, isWhole, schema, "text");
}

/**
 * The successful answers that have a body to show, as text.
 * @param {Spec} spec
 * @param {Operation} operation
 */
export function exampleAnswers(spec, { responses }) {
  const successes = Object.entries(responses).filter(([status]) => status.startsWith("2"));
  const contents = successes.find(([, { content }]) => content)?.[1].content ?? {};
  return Object.entries(contents).flatMap(([mediaType, content]) => {
    if (mediaType !== "application/json")
      return content.example ? [{ mediaType, text: content.example }] : [];
    return [{ mediaType, text: JSON.stringify(exampleOf(spec, content, true), null, 2) }];
  });
}

/**
 * @param {Spec} spec
 * @param {boolean} isWhole
 * @param {Schema} schema
 * @param {string} name Of the field, which stands in for its text.
 * @returns {any}
 */
function sample(spec, isWhole, schema, name) {
  if (schema.example !== undefined) return schema.example;
  if (schema.$ref) return sample(spec, isWhole, spec.components.schemas[nameOf(schema.$ref)], name);
  if (schema.allOf)
    return Object.assign({}, ...schema.allOf.map((part) => sample(spec, isWhole, part, name)));
  const [member] = schema.oneOf ?? schema.anyOf ?? [];
  if (member) return sample(spec, isWhole, member, name);
  if (schema.enum) return schema.enum[0];
  const types = [schema.type].flat();
  if (types.includes("null")) return null;
  switch (types[0]) {
    case "string":
      return BY_FORMAT[schema.format ?? ""] ?? name;
    case "integer":
    case "number":
      return schema.minimum || 1;
    case "boolean":
      return false;
    case "array":
      return [sample(spec, isWhole, schema.items ?? {}, name)];
    default: {
      const fields = Object.entries(schema.properties ?? {}).filter(
        ([name, field]) => isWhole || schema.required?.includes(name) || field.example !== undefined,
      );
      return Object.fromEntries(fields.map(([name, field]) => [name, sample(spec, isWhole, field, name)]));
    }
  }
}
