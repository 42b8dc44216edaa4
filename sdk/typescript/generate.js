// Writes src/schema.ts from openapi.yaml. Run it through sdk/generate.sh.

import { readFile, writeFile } from "node:fs/promises";

import openapiTS, { astToString } from "openapi-typescript";
import { format } from "prettier";
import { parse } from "yaml";

/** These routes have clients of their own, except for the list of chats. */
const FOREIGN_TAGS = ["openai", "adapters", "sign-in"];

const spec = parse(await readFile("../../openapi.yaml", "utf8"));
for (const [path, item] of Object.entries(spec.paths)) {
  const operations = Object.values(item);
  const isForeign = operations.every(({ tags }) => FOREIGN_TAGS.includes(tags[0]));
  if (isForeign && !path.startsWith("/v1/chats")) delete spec.paths[path];
  // `Response` has untyped headers, so their types would only be bulk.
  for (const response of operations.flatMap(({ responses }) => Object.values(responses)))
    delete response.headers;
  const filters = item.get?.parameters?.find(({ name }) => name === "metadata");
  // The client adds the `metadata.` to each key.
  if (filters) Object.assign(filters, { description: "Only what has these values.", example: undefined });
}

const types = await openapiTS(spec, {
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  defaultNonNullable: false,
});
// The generator spells out each method and kind of parameter that a route lacks.
const source = astToString(types).replace(
  /^ *(get|put|post|delete|options|head|patch|trace|cookie)\?: never;\n/gm,
  "",
);
const header = "// Generated from openapi.yaml by sdk/generate.sh. Do not edit.\n\n";
const style = { parser: "typescript", printWidth: 110, objectWrap: "collapse" };
await writeFile("src/schema.ts", await format(header + source, style));
