import { createHash } from "node:crypto";
import { canonical, type Commit, type Comparison, type DiffSummary } from "@checkweigh/domain";

/** Text by path. */
export type Files = Record<string, string>;

/** A path and its new text, or null where it is deleted. */
export type Edit = [path: string, text: string | null];

export interface Merged {
  files: Files;
  conflicts: string[];
}

const idOf = (value: unknown): string => createHash("sha1").update(canonical(value)).digest("hex");

export function treeOf(files: Files): string {
  return idOf(files);
}

function pathsOf(...trees: Files[]): string[] {
  return [...new Set(trees.flatMap((files) => Object.keys(files)))].sort();
}

export function changedPaths(before: Files, after: Files): string[] {
  return pathsOf(before, after).filter((path) => before[path] !== after[path]);
}

export function edited(files: Files, edits: Edit[]): Files {
  const entries = Object.entries({ ...files, ...Object.fromEntries(edits) });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
}

/** The new path of each file that moved. A file is one line here, so git would follow it only if it is unchanged. */
function movesOf(before: Files, after: Files): Map<string, string> {
  const added = Object.keys(after).filter((path) => !(path in before));
  const moves = new Map<string, string>();
  for (const from of Object.keys(before).filter((path) => !(path in after))) {
    const to = added.find((path) => after[path] === before[from]);
    if (to) moves.set(from, to);
  }
  return moves;
}

export function summarise(before: Files, after: Files): DiffSummary {
  const moves = movesOf(before, after);
  const paths = changedPaths(before, after).filter((path) => !moves.has(path));
  return {
    digest: idOf(changedPaths(before, after).map((path) => [path, before[path], after[path]])),
    files: paths.map((path) => {
      const previousPath = [...moves].find(([, to]) => to === path)?.[0] ?? null;
      if (previousPath) return { path, previousPath, status: "renamed", additions: 0, deletions: 0 };
      return {
        path,
        previousPath,
        status: path in before ? (path in after ? "modified" : "deleted") : "added",
        additions: Number(path in after),
        deletions: Number(path in before),
      };
    }),
    secrets: [],
    conflictMarkers: paths.filter((path) => after[path]?.startsWith("<<<<<<< ")),
  };
}

/** Each file is one line here, so two changes to one file always conflict. An edit follows a file that moved. */
export function mergeFiles(...sides: [base: Files, ours: Files, theirs: Files]): Merged {
  const moves = new Map([...movesOf(sides[0], sides[1]), ...movesOf(sides[0], sides[2])]);
  const moved = (side: Files): Files =>
    moves.size === 0
      ? side
      : Object.fromEntries(Object.entries(side).map(([path, text]) => [moves.get(path) ?? path, text]));
  const [base, ours, theirs] = [moved(sides[0]), moved(sides[1]), moved(sides[2])];
  const files: Files = {};
  const conflicts: string[] = [];
  for (const path of pathsOf(ours, theirs)) {
    const [was, our, their] = [base[path], ours[path], theirs[path]];
    let text = our === was ? their : our;
    if (our !== was && their !== was && our !== their) {
      conflicts.push(path);
      text = `<<<<<<< ours\n${our ?? ""}=======\n${their ?? ""}>>>>>>> theirs\n`;
    }
    if (text !== undefined) files[path] = text;
  }
  return { files, conflicts };
}

/** Every commit that anyone has made. Branches are GitHub's. */
export class Commits {
  /** Those that the forge made through its API. */
  readonly signed = new Set<string>();
  /** `ancestry` holds the commit itself and all before it, newest first. */
  private readonly all = new Map<
    string,
    { commit: Commit; files: Files; order: number; ancestry: string[] }
  >();

  add(parents: string[], files: Files, message: string): string {
    const tree = treeOf(files);
    const sha = idOf([parents, tree, message]);
    const earlier = [...new Set(parents.flatMap((parent) => this.find(parent).ancestry))];
    earlier.sort((a, b) => this.find(b).order - this.find(a).order);
    if (!this.all.has(sha))
      this.all.set(sha, {
        commit: { sha, tree, parents },
        files,
        order: this.all.size,
        ancestry: [sha, ...earlier],
      });
    return sha;
  }

  commit(sha: string): Commit {
    return this.find(sha).commit;
  }

  files(sha: string): Files {
    return this.find(sha).files;
  }

  ancestry(sha: string): string[] {
    return this.find(sha).ancestry;
  }

  mergeBase(a: string, b: string): string {
    const shared = this.ancestry(a).find((sha) => this.ancestry(b).includes(sha));
    if (!shared) throw new Error(`${a} and ${b} share no history.`);
    return shared;
  }

  merge(ours: string, theirs: string): Merged {
    return mergeFiles(this.files(this.mergeBase(ours, theirs)), this.files(ours), this.files(theirs));
  }

  compare(base: string, head: string): Comparison {
    const mergeBase = this.mergeBase(base, head);
    const { files, conflicts } = this.merge(base, head);
    const only = (one: string, other: string): number =>
      this.ancestry(one).filter((sha) => !this.ancestry(other).includes(sha)).length;
    return {
      mergeBase,
      ahead: only(head, base),
      behind: only(base, head),
      conflicts,
      diff:
        conflicts.length > 0
          ? summarise(this.files(mergeBase), this.files(head))
          : summarise(this.files(base), files),
    };
  }

  private find(sha: string): { commit: Commit; files: Files; order: number; ancestry: string[] } {
    const found = this.all.get(sha);
    if (!found) throw new Error(`There is no commit ${sha}.`);
    return found;
  }
}
