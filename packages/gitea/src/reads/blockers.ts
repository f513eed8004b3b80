import type { Blocker } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import { z } from "zod";
import type { RepoApi } from "../http/repo-api";
import { unless } from "../http/reply";
import { isSame } from "./people";

const Dependency = z.object({
  number: z.number(),
  // Of a blocker that we may not read, Gitea may hide even this.
  state: z.enum(["open", "closed"]).catch("open"),
  repository: z.object({ full_name: z.string() }).nullish(),
});

/** Empty for an issue that is gone, and where the repository has dependencies switched off. */
export async function readBlockersOf(api: RepoApi, issue: number): Promise<Blocker[]> {
  const dependencies = await unless([404], api.list(`/issues/${issue}/dependencies`, Dependency));
  return (dependencies ?? [])
    .map(({ number, state, repository }) => {
      const repo = repository?.full_name || "a hidden repository";
      return { repo: isSame(repo, api.name) ? null : repo, number, state };
    })
    .sort((a, b) => a.number - b.number);
}

export async function readBlockers(api: RepoApi, issues: number[]): Promise<Record<number, Blocker[]>> {
  const entries = issues.map(async (issue) => [issue, await readBlockersOf(api, issue)] as const);
  return Object.fromEntries(await Promise.all(entries));
}

export async function openBlockersOf(api: RepoApi, issue: number): Promise<Blocker[]> {
  return (await readBlockersOf(api, issue)).filter(({ state }) => state === "open");
}

export function blockedBy(blockers: Blocker[], issue: number): Refused {
  const names = blockers.map(({ repo, number }) => `${repo ?? ""}#${number}`);
  return new Refused(
    `Gitea neither closes nor merges #${issue} while it depends on ${names.join(", ") || "an open issue"}. Close that, or remove the dependency.`,
  );
}
