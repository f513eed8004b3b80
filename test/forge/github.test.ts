import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim } from "@checkweigh/github-sim";
import { checkExchange } from "@checkweigh/github-sim/testing";
import { CASES, prepare } from "@checkweigh/selftest";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { keepsTheForgeContract } from "./contract";
import { gitHubScratch } from "./github-scratch";

let sim, dir;
const unchecked = [];

beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), "forge-"));
  sim = await startGitHubSim({ dir });
  sim.onExchange((exchange) => unchecked.push({ ...exchange, reply: undefined }));
});
afterAll(async () => {
  await sim.close();
  await rm(dir, { recursive: true });
});

describe.each(["token", "app"])("GitHub's adapter, with the %s credential,", (kind) => {
  // Every request is held to GitHub's OpenAPI description.
  afterEach(() => expect(unchecked.splice(0).flatMap(checkExchange)).toEqual([]));
  keepsTheForgeContract(() => gitHubScratch(sim, kind));
});

it("the contract fails an adapter in which any one method does nothing", async () => {
  const casesCalling = new Map();
  const watch = (one) => (repo) => {
    for (const method of Object.keys(repo)) casesCalling.set(method, casesCalling.get(method) ?? new Set());
    return new Proxy(repo, { get: (_, method) => (casesCalling.get(method)?.add(one), repo[method]) });
  };
  const run = async (one, alter) => one.run(await prepare(await gitHubScratch(sim, "token"), alter));
  for (const one of CASES) await run(one, watch(one));

  async function isNoticed(method) {
    for (const one of casesCalling.get(method)) {
      const broken = (repo) => ({ ...repo, [method]: async () => undefined });
      if (
        await run(one, broken).then(
          () => false,
          () => true,
        )
      )
        return true;
    }
    return false;
  }
  const unnoticed = [];
  for (const method of casesCalling.keys()) if (!(await isNoticed(method))) unnoticed.push(method);
  expect(unnoticed).toEqual([]);
});
