import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Guidance } from "../ports/runners";
import type { RepoFile, RepoWorkspace } from "../ports/workspace";

const INSTRUCTIONS = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md"];
const RULES = ".claude/rules";
const FOLDERS = [
  ...[".agents", ".claude", ".codex", ".gemini", ".opencode", ".pi"].map((cli) => `${cli}/skills`),
  ...[".claude", ".gemini", ".opencode"].map((cli) => `${cli}/agents`),
];
/** How far Claude Code itself follows imports. */
const DEEPEST_IMPORT = 5;
const LARGEST_IMPORT = 100_000;
/** Code comes first, so that an @ inside it is passed over. */
const IMPORT = /```[^]*?(?:```|$)|`[^`\n]*`|(?<=^|\s)@((?:[\w./-]|\\ ){0,300}\w)/g;
const ROOT = "file:///repository/";

/** What the repository tells every agent. `commit` is the default branch's, so that no change can rewrite it. */
export async function readGuidance(
  git: RepoWorkspace,
  commit: string,
  tell: (notice: string) => void,
): Promise<Guidance> {
  const { files, leftOut } = await git.readFiles(commit, [...INSTRUCTIONS, RULES, ...FOLDERS]);
  if (leftOut.length > 0)
    tell(`The repository's skills are too large to load whole. Left out: ${leftOut.slice(0, 20).join(", ")}`);

  const texts = new Map<string, string>();
  const rules = files.filter(({ path }) => path.startsWith(RULES) && /\.md$/i.test(path));
  let next = [...INSTRUCTIONS.flatMap((name) => files.filter(({ path }) => path === name)), ...rules];
  for (let depth = 0; next.length > 0 && depth <= DEEPEST_IMPORT; depth++) {
    for (const { path, content } of next) texts.set(path, legacyHookDecode(content).trim());
    const imports = next.flatMap(({ path }) => importsOf(path, texts.get(path) ?? ""));
    const unread = [...new Set(imports)].filter((path) => !texts.has(path));
    next =
      unread.length > 0
        ? (await git.readFiles(commit, unread, { skipsFolders: true })).files.filter(isSmallText)
        : [];
  }
  // One file is often a link to another, or a copy of it.
  const distinct = new Map([...texts].reverse().map(([path, text]) => [text, path]));
  return {
    instructions: [...texts]
      .filter(([path, text]) => text && distinct.get(text) === path)
      .map(([path, text]) => `# From the repository's ${path}\n\n${withoutImports(path, text, texts)}\n`)
      .join("\n"),
    files: files.filter(({ path }) => FOLDERS.some((folder) => path.startsWith(folder))),
  };
}

function isSmallText({ content }: RepoFile): boolean {
  return content.length <= LARGEST_IMPORT && !content.includes(0);
}

function importsOf(path: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, name]) => targetOf(path, name) ?? []);
}

/** Their text is given already, and a CLI would look for them beside its own settings. */
function withoutImports(path: string, text: string, given: Map<string, string>): string {
  return text.replace(IMPORT, (whole, name?: string) => {
    const target = targetOf(path, name);
    return target && given.has(target) ? target : whole;
  });
}

function targetOf(path: string, name: string | undefined): string | null {
  if (!name || name.startsWith("/")) return null;
  const from = ROOT + path.split("/").map(encodeURIComponent).join("/");
  const { href } = new URL(name.replaceAll("\\ ", " "), from);
  return href.startsWith(ROOT) ? decodeURIComponent(href.slice(ROOT.length)) : null;
}
