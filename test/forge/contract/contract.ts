import type { ForgeRepo } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { ISSUE_CASES } from "./issues";
import { PULL_CASES } from "./pulls";
import { REPOSITORY_CASES } from "./repository";
import type { Case, Given, Scratch } from "./scratch";

export const CASES: Case[] = [...ISSUE_CASES, ...REPOSITORY_CASES, ...PULL_CASES];

/** `alter` lets the contract's own tests watch the adapter, or break it. */
export async function prepare(scratch: Scratch, alter = (repo: ForgeRepo) => repo): Promise<Given> {
  expect(await scratch.fileIssue("Fix it", "First")).toBe(1);
  return { ...scratch, repo: alter(scratch.forge.repo(scratch.name)) };
}

/** What the engine relies on. Every adapter's test calls this; a case is skipped where its capability is missing. */
export function keepsTheForgeContract(open: () => Promise<Scratch>): void {
  it.for(CASES.map((one) => [one.name, one] as const))("%s", async ([, { needs, run }], { skip }) => {
    const scratch = await open();
    if (needs && !scratch.forge.capabilities[needs]) skip(`The forge does not have "${needs}".`);
    await run(await prepare(scratch));
  });
}
