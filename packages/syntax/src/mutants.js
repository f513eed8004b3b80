/** A minified line can hold thousands. */
const MOST_OF_A_LINE = 8;

/**
 * The mutants that begin on these lines, the outermost of each line first.
 * @param {import("@ast-grep/napi").SgNode} root
 * @param {typeof import("./languages.js").PYTHON} language
 * @param {[number, number][]} stretches
 * @returns {import("@checkweigh/domain").Mutant[]}
 */
export function mutantsIn(root, { mutators }, stretches) {
  const room = new Map();
  for (const [first, last] of stretches)
    for (let line = first; line <= last; line++) room.set(line, MOST_OF_A_LINE);

  const nodes = root.findAll({ rule: { any: Object.keys(mutators).map((kind) => ({ kind })) } });
  const mutants = [];
  for (const [part, replacement] of nodes.flatMap((node) => mutators[node.kind()](node))) {
    const { start, end } = part.range();
    const line = start.line + 1;
    if (!room.get(line) || part.text() === replacement) continue;
    room.set(line, room.get(line) - 1);
    mutants.push({ line, start: start.index, end: end.index, replacement });
  }
  return mutants;
}
