interface Node {
  type: string;
  value?: string;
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

function show(node: Node, source: string): void {
  const { type, position, title, meta, align, children = [] } = node;
  const value = source.slice(position?.start.offset, position?.end.offset);
  // The definition stays beside its text, so that references to it are still links.
  if (type === "definition")
    return void Object.assign(node, { type: "root", children: [{ ...node }, { type: "code", value }] });
  if (type === "footnoteDefinition" || meta) return void Object.assign(node, { type: "code", value });
  if (type === "footnoteReference" || title) return void Object.assign(node, { type: "text", value });
  // A table has only as many columns as alignments.
  if (align) align.length = Math.max(...children.map((row) => row.children?.length ?? 0));
  for (const child of children) show(child, source);
}
