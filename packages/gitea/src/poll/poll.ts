import { createHash } from "node:crypto";
import { DAY, issueOfBranch, MINUTE } from "@checkweigh/domain";
import { AccessLost, parseCursor, type Change, type ForgeReads, type PollWatch } from "@checkweigh/engine";
import { PullData } from "../http/shapes";
import { readChecks } from "../reads/checks";
import type { Source } from "../reads/source";
import { Cursor } from "./cursor";
import { changedIssues, newComments, readyIssues } from "./lists";

const LOOK_BACK = 7 * DAY;
/** Gitea stamps a change before it commits it, so each poll's lists reach back over the last one's. */
const OVERLAP = MINUTE;

export async function poll(
  source: Source,
  cursor: string | null,
  watch: PollWatch,
): ReturnType<ForgeReads["poll"]> {
  const { api } = source;
  const before = parseCursor(Cursor, cursor);
  const { full_name, default_branch, open_issues_count, readAt } = await api.summary();
  const since = readAt - OVERLAP;
  const [issues, comments, branches, ready] = await Promise.all([
    before && changedIssues(api, before, readAt),
    newComments(api, before ?? { since: readAt - LOOK_BACK, comments: [] }, since),
    readHeads(source, default_branch),
    before?.readyLabel === watch.readyLabel ? [] : readyIssues(api, watch.readyLabel),
  ]);
  const { watched, failure } = await readWatched(source, watch.pulls, branches[default_branch], before);
  const now: Cursor = {
    repository: `${full_name} ${default_branch}`,
    readyLabel: watch.readyLabel,
    openIssues: open_issues_count,
    since,
    issues: issues?.seen ?? {},
    comments: comments.seen,
    branches,
    watched,
  };
  const hints = [
    ...ready,
    ...(issues?.changes ?? []),
    ...watch.pulls.flatMap((number): Change[] =>
      watched[number] === before?.watched[number] ? [] : [{ kind: "pull", number }],
    ),
    ...(before ? moves(before, now, default_branch) : []),
  ];
  return {
    changes: [...new Map(hints.map((hint) => [JSON.stringify(hint), hint])).values(), ...comments.changes],
    cursor: JSON.stringify(now),
    ...(failure && { failure }),
  };
}

async function readHeads({ git }: Source, defaultBranch: string): Promise<Cursor["branches"]> {
  const [agents, head] = await Promise.all([git.heads("agent"), git.head(defaultBranch)]);
  const heads = [...agents].filter(([name]) => issueOfBranch(name));
  return Object.fromEntries(head ? [...heads, [defaultBranch, head]] : heads);
}

/** Neither a status nor the end of Gitea's check for conflicts moves any time that a list could be asked for. */
async function readWatched(
  { api }: Source,
  pulls: number[],
  base: string | undefined,
  before: Cursor | null,
): Promise<{ watched: Cursor["watched"]; failure?: Error }> {
  const watched: Cursor["watched"] = {};
  let failure: Error | undefined;
  async function note(key: string, read: () => Promise<unknown>): Promise<void> {
    try {
      watched[key] = createHash("sha256")
        .update(JSON.stringify(await read()))
        .digest("base64url")
        .slice(0, 12);
    } catch (error) {
      if (error instanceof AccessLost) throw error;
      // One that cannot be read must not hide the others' changes.
      failure ??= error as Error;
      watched[key] = before?.watched[key] ?? "unread";
    }
  }
  await Promise.all([
    base && note("base", () => readChecks(api, base)),
    ...pulls.map((number) =>
      note(String(number), async () => {
        const pull = await api.find(`/pulls/${number}`, PullData);
        return (
          pull && [
            pull.state,
            pull.mergeable,
            pull.head.sha,
            pull.head.sha && (await readChecks(api, pull.head.sha)),
          ]
        );
      }),
    ),
  ]);
  return { watched, failure };
}

function moves(before: Cursor, now: Cursor, defaultBranch: string): Change[] {
  const changes = Object.keys({ ...before.branches, ...now.branches })
    .filter((name) => before.branches[name] !== now.branches[name])
    .concat(before.watched.base === now.watched.base ? [] : [defaultBranch])
    .map((name): Change => ({ kind: "branch", name, isDefault: name === defaultBranch }));
  // A deleted issue is in no list, and only the count shows it.
  const isAltered = before.repository !== now.repository || now.openIssues < before.openIssues;
  return isAltered ? [{ kind: "repository" }, ...changes] : changes;
}
