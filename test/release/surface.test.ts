import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { FORMATS } from "./formats";
import { readCommands } from "./surface/commands";
import { brokenSchema, changedValues } from "./surface/compare";
import { readServerSettings } from "./surface/settings";

const checkout = join(import.meta.dirname, "../..");

/** A default that gave a wrong result may be corrected. The manual's section on upgrading names each. */
const CORRECTED = ["defaults", "low"].map(
  // No forge knew that address, so commits belonged to no account and their signatures did not verify.
  (set) => `settings.${set}.CHECKWEIGH_COMMIT_EMAIL was "checkweigh@localhost", and is nothing`,
);

// The rest of the surface takes a build, and is in surface.spec.ts.
describe.each(FORMATS)("all that $name took is still taken", ({ read }) => {
  it("each command, flag and argument", async () => {
    expect(brokenSchema(read("commands"), await readCommands(checkout), "input", "checkweigh")).toEqual([]);
  });

  it("each key and value of .checkweigh.yml", () => {
    const schema = JSON.parse(readFileSync(join(checkout, "checkweigh.schema.json"), "utf8"));
    expect(brokenSchema(read("policy"), schema, "input", "policy")).toEqual([]);
  });

  it("each of the server's variables, with the same defaults", async () => {
    const changes = changedValues(read("settings"), await readServerSettings(checkout), "settings");
    expect(changes.filter((change) => !CORRECTED.includes(change))).toEqual([]);
  });
});
