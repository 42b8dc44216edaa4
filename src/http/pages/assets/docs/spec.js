// Reads an OpenAPI 3.1 document.

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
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

/** @typedef {{ name: string, schema: Schema, required?: boolean, description?: string, in?: string }} Field */

/**
 * A request's body, or a response.
 * @typedef {object} Payload
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {Record<string, { schema?: Schema }>} [content]
 * @property {Record<string, Omit<Field, "name">>} [headers]
 */

/**
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string} [summary]
 * @property {string} [description]
 * @property {string[]} [tags]
 * @property {Field[]} [parameters]
 * @property {Payload} [requestBody]
 * @property {Record<string, Payload>} responses
 */

/**
 * @typedef {object} Spec
 * @property {{ title: string, version: string, description?: string }} info
 * @property {{ name: string, description?: string }[]} [tags]
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{ schemas: Record<string, Schema>, responses: Record<string, Payload> }} components
 */

/** @param {string} ref */
export function nameOf(ref) {
  return ref.slice(ref.lastIndexOf("/") + 1);
}

/** @param {Spec} spec */
export function operationsByTag(spec) {
  const operations = Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
  );
  return Map.groupBy(operations, (operation) => operation.tags?.[0] ?? "Other");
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
