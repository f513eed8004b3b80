import { readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { createSite } from "../../../fixtures/site.js";
import { Mask } from "@checkweigh/engine";
import { lendLogin } from "./login";

const [FIRST, SECOND] = ['{"token":"first"}', '{"token":"second"}'];
let site, original;
beforeEach(() => {
  site = createSite();
  original = site.write("home/auth.json", FIRST, 0o600);
});
afterEach(() => site.remove());

async function lend(name) {
  const copy = join(site.data, name);
  return { copy, ...(await lendLogin({ original, copy, stagingFolder: site.root }, new Mask())) };
}

it("carries one run's refreshed token to the user and on to another run", async () => {
  const [one, other] = [await lend("one"), await lend("other")];
  writeFileSync(one.copy, SECOND);
  await one.sync();
  await other.sync();
  expect([original, other.copy].map((path) => readFileSync(path, "utf8"))).toEqual([SECOND, SECOND]);
  expect(statSync(original).mode & 0o777).toBe(0o600);
});

it.each(['{"token":', "{}", '{"token":"!a command"}'])(
  "does not let a run replace the login with %s",
  async (text) => {
    const run = await lend("run");
    writeFileSync(run.copy, text);
    await run.sync();
    expect(readFileSync(original, "utf8")).toBe(FIRST);
  },
);

it("neither reads nor writes through a link that the run left", async () => {
  const run = await lend("run");
  const target = site.write("data/key", '{"token":"private"}');
  rmSync(run.copy);
  symlinkSync(target, run.copy);
  await run.sync();
  expect(readFileSync(original, "utf8")).toBe(FIRST);
  writeFileSync(original, SECOND);
  await run.sync();
  expect(readFileSync(target, "utf8")).toBe('{"token":"private"}');
});

it("does not write into a folder that the run has swapped for a link", async () => {
  site.write("data/own/.keep", "");
  const run = await lend("own/auth.json");
  const target = site.write("data/elsewhere/auth.json", "{}");
  rmSync(join(site.data, "own"), { recursive: true });
  symlinkSync(join(site.data, "elsewhere"), join(site.data, "own"));
  writeFileSync(original, SECOND);
  await run.sync();
  expect(readFileSync(target, "utf8")).toBe("{}");
});
