interface Node {
  type: string;
  value?: string;
  url?: string;
  title?: string | null;
  meta?: string | null;
  align?: unknown[];
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

/** A remark plugin. Markdown draws nothing for some text, and an agent would read what its approver never saw. */
export function showHidden(): (tree: Node, source: unknown) => void {
  return (tree, source) => show(tree, String(source));
}

/** A relative link would lead into the dashboard, where the author has no business. */
export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url);
}

/** A link that cannot be followed or has no words shows nothing of its address. One around an image would hold a link. */
function hidesAddress(node: Node): boolean {
  const { type, url } = node;
  if (url !== undefined && !isWebAddress(url)) return true;
  const inside = type.startsWith("link") ? leavesOf(node) : null;
  return (
    inside !== null &&
    (!inside.some(({ value }) => /[\p{L}\p{N}]/u.test(value ?? "")) ||
      inside.some((one) => one.type.startsWith("image")))
  );
}

function leavesOf(node: Node): Node[] {
  return node.children ? node.children.flatMap(leavesOf) : [node];
}

function show(node: Node, source: string): void {
  const { type, position, title, meta, align, children = [] } = node;
  // A bare address that was made a link after parsing has no position, and hides nothing.
  if (!position) return;
  const value = source.slice(position.start.offset, position.end.offset);
  // The definition stays beside its text, so that references to it are still links.
  if (type === "definition")
    return void Object.assign(node, { type: "root", children: [{ ...node }, { type: "code", value }] });
  if (type === "footnoteDefinition" || meta) return void Object.assign(node, { type: "code", value });
  if (type === "footnoteReference" || title || hidesAddress(node))
    return void Object.assign(node, { type: "text", value });
  // A table has only as many columns as alignments.
  if (align) align.length = Math.max(...children.map((row) => row.children?.length ?? 0));
  for (const child of children) show(child, source);
}
