import { z } from "zod";
import type { FileText } from "./change";

export type ManifestPart = "settings" | "description" | "code";

const SETTINGS = ["scripts", "config", "jest", "mocha", "ava", "tap", "vitest", "nyc", "c8", "babel"];
const DESCRIPTION = [
  ...["version", "description", "keywords", "license", "author", "contributors", "maintainers"],
  ...["homepage", "repository", "bugs", "funding"],
];

const Manifest = z.record(z.string(), z.unknown());

function partOf(key: string): ManifestPart {
  return SETTINGS.includes(key) ? "settings" : DESCRIPTION.includes(key) ? "description" : "code";
}

function entriesOf(lines: string[]): [string, unknown][] | null {
  try {
    return Object.entries(Manifest.parse(JSON.parse(lines.join("").replace(/^\uFEFF/, ""))));
  } catch {
    return null;
  }
}

export function isManifest({ base, head }: FileText): boolean {
  return entriesOf(base.lines) !== null && entriesOf(head.lines) !== null;
}

/** The head's package.json with one part as the base has it. Null if that part is unchanged. */
export function withPartOfBase({ base, head }: FileText, part: ManifestPart): string | null {
  const [before, after] = [entriesOf(base.lines) ?? [], entriesOf(head.lines) ?? []];
  const inPart = ([key]: [string, unknown]): boolean => partOf(key) === part;
  if (JSON.stringify(before.filter(inPart)) === JSON.stringify(after.filter(inPart))) return null;
  const entries = [...after.filter((entry) => !inPart(entry)), ...before.filter(inPart)];
  return `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`;
}

/** The head's changed lines in that part, counted from 1. A key is at the top if it is indented as the first is. */
export function changedLinesIn({ head, hunks }: FileText, part: ManifestPart): number[] {
  let topIndent: string | undefined;
  let current: ManifestPart | undefined;
  const parts = head.lines.map((line) => {
    const [, indent, key] = /^(\s*)"([^"]*)"\s*:/.exec(line) ?? [];
    topIndent ??= indent;
    if (key !== undefined && indent === topIndent) current = partOf(key);
    return current;
  });
  const changed = hunks.flatMap(({ head: { start, end } }) =>
    parts
      .slice(start, Math.max(end, start + 1))
      .flatMap((one, index) => (one === part ? start + index + 1 : [])),
  );
  return changed.length > 0 ? changed : [1];
}
