import { findRepo, itemId, NUMBERED_KINDS, type ItemRow, type RepoRow } from "@checkweigh/domain";
import { z } from "zod";
import { ApiError } from "../http/errors";
import type { Call } from "../http/route";

const Name = z
  .string()
  .max(100)
  .regex(/^[\w.-]+$/, "expected letters, digits, _, . or -");

export const RepoName = z
  .string()
  .max(201)
  .regex(/^[\w.-]+\/[\w.-]+$/, "expected owner/name");
export const RepoPath = z.object({ owner: Name, repo: Name });
export const ItemPath = RepoPath.extend({
  number: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1),
});

/** The name that it was connected under, given that or its present one in any letter case. */
export async function connectedRepo(call: Call, given: string): Promise<string> {
  const { name, disconnectedBy } = await repoRow(call, given);
  if (!disconnectedBy) return name;
  throw new ApiError(
    "notFound",
    `${given} is not connected: ${disconnectedBy} disconnected it. \`checkweigh connect ${name}\` connects it again.`,
  );
}

/** The same for one that may have been disconnected, whose history is kept. */
export async function knownRepo(call: Call, given: string): Promise<string> {
  return (await repoRow(call, given)).name;
}

async function repoRow({ store }: Call, given: string): Promise<RepoRow> {
  const repos = await store.repos("all");
  const connected = repos.filter(({ disconnectedBy }) => !disconnectedBy);
  const found = findRepo(connected, given) ?? findRepo(repos, given);
  if (found) return found;
  throw new ApiError(
    "notFound",
    `${given} is not connected. Connected: ${connected.map(({ name }) => name).join(", ") || "none"}.`,
  );
}

/**
 * A forge numbers issues, discussions and pull requests from one sequence, so a train or a revert goes by its pull
 * request's. A number that was never started is taken for an issue.
 */
export async function findItem(
  call: Call,
  path: z.infer<typeof ItemPath>,
): Promise<{ id: string; row: ItemRow | null }> {
  const key = { repo: await knownRepo(call, `${path.owner}/${path.repo}`), number: path.number };
  for (const kind of NUMBERED_KINDS) {
    const row = await call.store.item(itemId({ ...key, kind }));
    if (row) return { id: row.id, row };
  }
  const train = await trainWithPull(call, key.repo, key.number);
  return { id: train?.id ?? itemId({ ...key, kind: "issue" }), row: train };
}

async function trainWithPull({ store }: Call, repo: string, pull: number): Promise<ItemRow | null> {
  const { rows } = await store.items({ repo, kinds: ["train", "revert"], pull, limit: 1 });
  return rows[0] ?? null;
}

export async function startedItem(call: Call, path: z.infer<typeof ItemPath>): Promise<ItemRow> {
  const { row } = await findItem(call, path);
  if (row) return row;
  throw new ApiError(
    "notFound",
    `Checkweigh has no record of ${path.owner}/${path.repo}#${path.number}. \`checkweigh status\` lists its items.`,
  );
}
