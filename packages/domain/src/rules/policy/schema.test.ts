import { readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { expect, it } from "vitest";
import { DEFAULT_POLICY } from "./parse";
import { policyJsonSchema } from "./schema";

const root = new URL("../../../../../", import.meta.url);
const manual = readFileSync(new URL("docs/reference/configuration.md", root), "utf8");

it("matches checkweigh.schema.json, which `vitest -u` rewrites", async () => {
  const options = await resolveConfig(new URL("checkweigh.schema.json", root));
  const text = await format(JSON.stringify(policyJsonSchema()), { ...options, parser: "json" });
  await expect(text).toMatchFileSnapshot("../../../../../checkweigh.schema.json");
});

it("has every key in the manual", () => {
  const keysOf = (value, prefix) =>
    Object.entries(value).flatMap(([key, inner]) =>
      inner?.constructor === Object ? keysOf(inner, `${prefix}${key}.`) : [prefix + key],
    );
  expect(keysOf(DEFAULT_POLICY, "").filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});
