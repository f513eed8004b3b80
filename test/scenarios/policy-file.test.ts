import { expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

const POLICY = "labels: { ready: 'café' }\r\n";
const utf16 = (text: string) => Buffer.from(text, "utf16le");

it("reads a policy saved as UTF-16, and pauses with the cause for one that it cannot read", async () => {
  const world = await createWorld();
  const outcome = async () => {
    await world.loop.sweep(REPO);
    const [repo] = await world.store.repos();
    return (await world.inbox())[0]?.summary ?? repo?.readyLabel;
  };
  const after = (files: Record<string, string | Buffer | null>) => {
    world.sim.commit(REPO, { files });
    return outcome();
  };
  const afterEntry = async (entry: object) => {
    const { object: head } = await world.rest("GET", "/git/ref/heads/main");
    const tree = await world.rest("POST", "/git/trees", { tree: [{ path: ".checkweigh.yml", ...entry }] });
    const commit = { message: "Move the policy", tree: tree.sha, parents: [head.sha] };
    const { sha } = await world.rest("POST", "/git/commits", commit);
    await world.rest("PATCH", "/git/refs/heads/main", { sha });
    return outcome();
  };
  const saved = (content: string | Buffer) => after({ ".checkweigh.yml": content });

  expect(await saved(utf16(`\uFEFF${POLICY}`))).toBe("café");
  expect(await saved(utf16(POLICY))).toMatch(/paused.*NUL byte/);
  expect(await saved(utf16(`\uFEFF${POLICY.replace("café", "thé")}`).swap16())).toBe("thé");
  expect(await saved(`${"#".repeat(200_000)}\n${POLICY}`)).toMatch(/paused.*larger than 64 KB/);
  expect(await after({ ".checkweigh.yml": null })).toBe("route:ready");
  expect(await after({ ".checkweigh.yml/policy.yml": POLICY })).toMatch(/paused.*is a folder/);
  expect(await afterEntry({ mode: "120000", type: "blob", content: "#policy" })).toMatch(
    /paused.*symbolic link/,
  );
  expect(await afterEntry({ mode: "160000", type: "commit", sha: "a".repeat(40) })).toMatch(
    /paused.*submodule/,
  );
});
