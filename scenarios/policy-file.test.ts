import { expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

const POLICY = "labels: { ready: 'café' }\r\n";
const utf16 = (text: string) => Buffer.from(text, "utf16le");

it("reads a policy saved as UTF-16, and pauses with the cause for one that it cannot read", async () => {
  const world = await createWorld();
  const after = async (files: Record<string, string | Buffer | null>) => {
    world.sim.commit(REPO, { files });
    await world.loop.sweep(REPO);
    const [repo] = await world.store.repos();
    return (await world.inbox())[0]?.summary ?? repo?.readyLabel;
  };
  const saved = (content: string | Buffer) => after({ ".checkweigh.yml": content });

  expect(await saved(utf16(`\uFEFF${POLICY}`))).toBe("café");
  expect(await saved(utf16(POLICY))).toMatch(/paused.*NUL byte/);
  expect(await saved(utf16(`\uFEFF${POLICY.replace("café", "thé")}`).swap16())).toBe("thé");
  expect(await saved(`${"#".repeat(200_000)}\n${POLICY}`)).toMatch(/paused.*larger than 64 KB/);
  // What GitHub gives for a link.
  expect(await saved("config/checkweigh.yml")).toMatch(/paused.*symbolic link/);
  expect(await after({ ".checkweigh.yml": null })).toBe("route:ready");
  expect(await after({ ".checkweigh.yml/policy.yml": POLICY })).toMatch(/paused.*is a folder/);
});
