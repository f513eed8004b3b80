import picomatch from "picomatch/posix.js";
import type { ChangedFile } from "../../words/snapshot/diff";
import { memoise } from "../../words/text/memoise";
import { CI_PATHS } from "./ci-paths";

/** Every plan of a merge grades its paths again, against the same few lists. */
const compiled = memoise((key: string) => {
  const [patterns, flags] = JSON.parse(key) as [string[], string];
  return picomatch(patterns, { dot: true, nonegate: true, flags });
}, 256);

/** Files that decide what CI runs, who must review, where code is fetched from, and what Checkweigh may do. */
export const PROTECTED_PATHS = [
  ...CI_PATHS,
  ".{github,gitea,forgejo}/actions",
  "CODEOWNERS",
  "{.github,.gitea,.forgejo,.gitlab,docs}/CODEOWNERS",
  ".gitmodules",
  ".lfsconfig",
  ".checkweigh.yml",
];

const TEST_PATHS = [
  "**/{test,tests,spec,specs,__tests__,e2e}/**",
  "**/*{.,_,-}{test,spec}.*",
  "**/test_*.*",
  "**/{test,tests}.*",
];
const matchesTestPath = pathMatcher(TEST_PATHS, { anyCase: true });

/** Whether a file or folder is one that a CI system reads. */
export const isCiPath = pathMatcher(CI_PATHS, { anyCase: true });

export function isTestFile(path: string): boolean {
  return matchesTestPath(path) || /[a-z\d]Tests?\.\w+$/.test(path);
}

/** Globs start at the repository's root and match dotfiles. A folder's name covers all that is in it. */
export function pathMatcher(globs: string[], { anyCase }: { anyCase: boolean }): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const bare = glob.replace(/^\.?\//, "").replace(/\/$/, "") || "**";
    return bare.endsWith("*") ? [bare] : [bare, `${bare}/**`];
  });
  // The `s` flag: git allows a line break in a file's name.
  const matches = compiled(JSON.stringify([patterns, anyCase ? "is" : "s"]));
  return (path) => matches(path);
}

/** Every path that the files touch, on both sides of a rename. */
export function touchedPaths(files: ChangedFile[]): string[] {
  return [
    ...new Set(files.flatMap(({ path, previousPath }) => (previousPath ? [previousPath, path] : [path]))),
  ];
}
