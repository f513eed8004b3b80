export interface Identity {
  name: string;
  email: string;
  date: string;
}

export interface CommitDraft {
  tree: string;
  parents: string[];
  author: Identity;
  committer: Identity;
  message: string;
  signature: string | null;
}
export interface Commit extends CommitDraft {
  sha: string;
}

export interface TreeEntry {
  name: string;
  mode: string;
  type: "blob" | "tree" | "commit";
  sha: string;
}

export const ZERO_SHA = "0".repeat(40);

function parseIdentity(line = ""): Identity {
  const [, name = "", email = "", seconds = "0"] = /^(.*?) ?<(.*)> (\d+)/.exec(line) ?? [];
  return { name, email, date: `${new Date(Number(seconds) * 1000).toISOString().slice(0, 19)}Z` };
}

function formatIdentity({ name, email, date }: Identity): string {
  const clean = (text: string) => text.replace(/[<>\n]/g, "");
  return `${clean(name)} <${clean(email)}> ${Math.floor(Date.parse(date) / 1000)} +0000`;
}

export function parseCommit(sha: string, content: Buffer): Commit {
  const text = content.toString();
  const end = text.includes("\n\n") ? text.indexOf("\n\n") : text.length;
  const headers = text.slice(0, end).split(/\n(?! )/);
  const values = (name: string) =>
    headers
      .filter((line) => line.startsWith(`${name} `))
      .map((line) => line.slice(name.length + 1).replaceAll("\n ", "\n"));
  return {
    sha,
    tree: values("tree")[0] ?? "",
    parents: values("parent"),
    author: parseIdentity(values("author")[0]),
    committer: parseIdentity(values("committer")[0]),
    signature: values("gpgsig")[0] ?? null,
    message: text.slice(end + 2).replace(/\n+$/, ""),
  };
}

export function formatCommit({ tree, parents, author, committer, signature, message }: CommitDraft): Buffer {
  const headers = [
    `tree ${tree}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${formatIdentity(author)}`,
    `committer ${formatIdentity(committer)}`,
    ...(signature ? [`gpgsig ${signature.trim().replaceAll("\n", "\n ")}`] : []),
  ];
  return Buffer.from(`${headers.join("\n")}\n\n${message}`);
}

export function entryType(mode: string): TreeEntry["type"] {
  if (mode === "040000") return "tree";
  return mode === "160000" ? "commit" : "blob";
}

export function parseTree(content: Buffer): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let start = 0; start < content.length;) {
    const space = content.indexOf(" ", start);
    const nul = content.indexOf(0, space);
    const mode = content.toString("utf8", start, space).padStart(6, "0");
    start = nul + 21;
    entries.push({
      mode,
      type: entryType(mode),
      name: content.toString("utf8", space + 1, nul),
      sha: content.toString("hex", nul + 1, start),
    });
  }
  return entries;
}

export function formatTree(entries: TreeEntry[]): Buffer {
  // Git sorts a folder as if its name ended in a slash.
  const sortKey = ({ name, type }: TreeEntry) => Buffer.from(type === "tree" ? `${name}/` : name);
  return Buffer.concat(
    entries
      .toSorted((a, b) => Buffer.compare(sortKey(a), sortKey(b)))
      .flatMap(({ mode, name, sha }) => [
        Buffer.from(`${mode.replace(/^0/, "")} ${name}\0`),
        Buffer.from(sha, "hex"),
      ]),
  );
}
