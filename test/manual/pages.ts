import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const parsed = new Map<string, Nodes[]>();

/** The Markdown files under docs/. Every path here is from the repository's root. */
export function manualPages(): string[] {
  return readdirSync(join(root, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`);
}

/** The project's README, and those of the apps, packages and test folders. */
export function readmes(): string[] {
  const below = (parent: string) =>
    readdirSync(join(root, parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${parent}/${name}`)
      .filter((folder) => readdirSync(join(root, folder)).includes("README.md"))
      .map((folder) => `${folder}/README.md`);
  return ["README.md", ...["apps", "packages", "test"].flatMap(below)];
}

/** The page's nodes of these types, in reading order. */
export function nodesOf<Type extends Nodes["type"]>(
  page: string,
  ...types: Type[]
): Extract<Nodes, { type: Type }>[] {
  const nodes = parsed.get(page) ?? flatten(fromMarkdown(readFileSync(join(root, page), "utf8")));
  parsed.set(page, nodes);
  return nodes.filter((node): node is Extract<Nodes, { type: Type }> =>
    types.some((type) => type === node.type),
  );
}

export function textOf(node: Nodes): string {
  return flatten(node)
    .map((part) => ("value" in part ? part.value : ""))
    .join("");
}

/** The anchors that GitHub and Gitea give the page's headings. A repeated one gets a number. */
export function anchorsOf(page: string): string[] {
  const slugs = nodesOf(page, "heading").map((heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function flatten(node: Nodes): Nodes[] {
  return [node, ...("children" in node ? node.children.flatMap(flatten) : [])];
}
