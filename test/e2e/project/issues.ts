import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Json, Stack } from "../stack";
import { clone, git } from "./checkout";

/** A policy under which an issue merges with nobody's help, as soon as its one check passes. */
export const UNATTENDED = 'tests: ["true"]\nrisk: { merge: low }\n';

export const eventually = (read: () => unknown, timeout?: number) =>
  expect.poll(read, { intervals: [250], timeout });

export async function fileIssue(stack: Stack, title: string): Promise<number> {
  const issue = { title, body: "Please see to it.", labels: ["route:ready"] };
  return (await stack.github("POST", `/repos/${stack.repo}/issues`, issue)).number;
}

/** Undefined while Checkweigh does not know the issue, or does not answer. */
export function itemOf(stack: Stack, issue: number): Promise<Json> {
  return stack.api(`/items/${stack.repo}/${issue}`).catch(() => undefined);
}

export async function untilState(stack: Stack, issue: number, state: string): Promise<void> {
  await eventually(() => itemOf(stack, issue)).toMatchObject({ state });
}

/** Waits for the issue's inbox entry, and returns it as `checkweigh inbox` prints it. */
export async function untilEntry(stack: Stack, issue: number, kind: string): Promise<Json> {
  const isIt = (entry: Json) => entry.issue === issue;
  await eventually(async () => (await stack.api("/inbox")).entries.find(isIt)).toMatchObject({ kind });
  return (await stack.cli("inbox")).json.find(isIt);
}

export async function branchesOf(stack: Stack, issue: number): Promise<string[]> {
  const branches: Json[] = await stack.github("GET", `/repos/${stack.repo}/branches?per_page=100`);
  return branches.map(({ name }) => name).filter((name) => name.endsWith(`/${issue}`));
}

export async function pullsOf(stack: Stack, issue: number): Promise<Json[]> {
  const pulls: Json[] = await stack.github("GET", `/repos/${stack.repo}/pulls?state=all&per_page=100`);
  return pulls.filter(({ head }) => head.ref.endsWith(`/${issue}`));
}

export async function commentsOn(stack: Stack, number: number): Promise<string[]> {
  const comments: Json[] = await stack.github("GET", `/repos/${stack.repo}/issues/${number}/comments`);
  return comments.map(({ body }) => body);
}

/** One merged pull request, a closed issue, no branch left and no comment doubled. */
export async function expectMerged(stack: Stack, issue: number): Promise<void> {
  await eventually(() => itemOf(stack, issue)).toMatchObject({ state: "merged", outcome: "merged" });
  const pulls = await pullsOf(stack, issue);
  expect(pulls).toMatchObject([{ merged_at: expect.any(String) }]);
  expect(await stack.github("GET", `/repos/${stack.repo}/issues/${issue}`)).toMatchObject({
    state: "closed",
  });
  expect(await branchesOf(stack, issue)).toEqual([]);
  for (const number of [issue, pulls[0].number]) {
    const comments = await commentsOn(stack, number);
    expect(comments).toEqual([...new Set(comments)]);
  }
}

/** Also that the test agent's usual change is on the default branch, once, from one commit. */
export async function expectMergedOnce(stack: Stack, ...issues: number[]): Promise<void> {
  for (const issue of issues) await expectMerged(stack, issue);
  const folder = await clone(stack.cloneUrl);
  for (const issue of issues) {
    expect(readFileSync(join(folder, `issue-${issue}.txt`), "utf8")).toBe(`Done for ${issue}\n`);
    expect(await git(folder, "rev-list", "--count", "HEAD", "--", `issue-${issue}.txt`)).toBe("1");
  }
}
