// Reads an OpenAPI 3.1 document.

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {unknown} [example]
 * @property {Schema} [contentSchema]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {string} [pattern]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {Schema} schema
 * @property {boolean} [required]
 * @property {string} [description]
 * @property {string} [in]
 * @property {unknown} [example]
 */

/** @typedef {{ schema?: Schema, example?: any }} Content */

/**
 * A request's body, or a response.
 * @typedef {object} Payload
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {Record<string, Content>} [content]
 * @property {Record<string, Omit<Field, "name">>} [headers]
 */

/**
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string} [summary]
 * @property {string} [description]
 * @property {string[]} [tags]
 * @property {(Field & { "x-example-variable"?: string })[]} [parameters]
 * @property {Payload} [requestBody]
 * @property {Record<string, Payload>} responses
 * @property {Record<string, string[]>[]} [security]
 */

/**
 * An operation in its place. For its example, it may name an operation to call first, what the reader must supply,
 * or a file to upload.
 * @typedef {{ field: string, name: string, text: string }} ExampleFile
 * @typedef {{ "x-example-after"?: string, "x-example-needs"?: string, "x-example-file"?: ExampleFile }} Example
 * @typedef {Operation & Example & { method: string, path: string }} Route
 */

/**
 * @typedef {object} Components
 * @property {Record<string, Schema>} schemas
 * @property {Record<string, Payload>} responses
 * @property {Record<string, { description: string, scheme?: string, in?: string, name?: string }>} securitySchemes
 */

/**
 * @typedef {object} Spec
 * @property {{ title: string, version: string, description?: string }} info
 * @property {{ name: string, description?: string }[]} [tags]
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {Components} components
 */

/** @param {string} ref */
export function nameOf(ref) {
  return ref.slice(ref.lastIndexOf("/") + 1);
}

/**
 * @param {Spec} spec
 * @returns {Route[]}
 */
export function operationsOf(spec) {
  return Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
  );
}

/** An operation's name, as plain text. @param {Operation} operation */
export function titleOf({ summary, operationId }) {
  return summary?.replaceAll("`", "") ?? operationId;
}

/** @param {Spec} spec */
export function operationsByTag(spec) {
  return Map.groupBy(operationsOf(spec), (operation) => operation.tags?.[0] ?? "Other");
}

/**
 * The schema, and all that it includes by `$ref` and `allOf`.
 * @param {Spec} spec
 * @param {Schema} schema
 * @returns {Schema[]}
 */
function layers(spec, schema) {
  const included = schema.$ref ? [spec.components.schemas[nameOf(schema.$ref)]] : (schema.allOf ?? []);
  return [schema, ...included.flatMap((part) => layers(spec, part))];
}

/**
 * @param {Spec} spec
 * @param {Schema} schema
 * @returns {Field[]}
 */
export function fieldsOf(spec, schema) {
  return layers(spec, schema).flatMap(({ properties = {}, required = [] }) =>
    Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) })),
  );
}

/**
 * The members of a union of objects, each with the field whose fixed value tells it from the others.
 * @param {Spec} spec
 * @param {Schema} schema
 */
export function variantsOf(spec, schema) {
  return layers(spec, schema)
    .flatMap((layer) => layer.oneOf ?? [])
    .flatMap((member) => {
      const fields = fieldsOf(spec, member);
      const tag = fields.find((field) => field.schema.enum?.length === 1);
      if (!tag) return [];
      const description = layers(spec, member).find((layer) => layer.description)?.description;
      const value = String(tag.schema.enum?.[0]);
      return { tag: tag.name, value, description, fields: fields.filter((field) => field !== tag) };
    });
}
