// For each kind of syntax node, its mutants: each is the node to replace and the text to put there.

const OPERATORS = {
  ...{ "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "===": "!==", "!==": "===" },
  ...{ "+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "*", "+=": "-=", "-=": "+=", "*=": "/=" },
  ...{ "&&": "||", "||": "&&", and: "or", or: "and" },
};
const PYTHON_OPERATORS = { ...OPERATORS, in: "not in", "not in": "in", is: "is not", "is not": "is" };

const swap = (operators) => (node) =>
  node
    .children()
    .filter((child) => !child.isNamed() && Object.hasOwn(operators, child.kind()))
    .map((child) => [child, operators[child.kind()]]);

const becomes = (text) => (node) => [[node, text]];

/** Gives a part of the node each of these values, but for one that it has already. */
const set = (partOf, values, same) => (node) => {
  const part = partOf(node);
  return part && !same?.test(part.text()) ? values.map((value) => [part, value]) : [];
};

const field = (name) => (node) => node.field(name);
const operands = (node) => node.children().filter((child) => child.isNamed() && child.kind() !== "comment");
const operand = (node) => operands(node)[0];
const plusOne = (node) => (/^\d{1,15}$/.test(node.text()) ? [[node, String(Number(node.text()) + 1)]] : []);

/** Blanking one of these only keeps the file from loading, and the code inside has mutants of its own. */
const DEFINITION = /^(?:arrow_function|function|function_expression|generator_function|class|lambda)$/;
const plainValue = (partOf) => (node) => {
  const part = partOf(node);
  return part && !DEFINITION.test(part.kind()) && !part.text().startsWith("require(") ? part : null;
};

/** `cast` keeps a type checker from noticing a mutant in the place of a test. */
function scriptLanguage(grammar, cast) {
  const [yes, no, nothing] = [cast("true", "boolean"), cast("false", "boolean"), cast("undefined", "never")];
  const isNothing = /^(?:undefined|null|void 0)$/;
  const inParentheses = (node) => operand(node.field("condition"));
  return {
    grammar,
    comment: { kind: "comment" },
    mutators: {
      if_statement: set(inParentheses, [no, yes]),
      while_statement: set(inParentheses, [no]),
      ternary_expression: set(field("condition"), [no, yes]),
      // A falsy value and undefined are the same to most callers, so `false` is only turned to `true`.
      return_statement: set(plainValue(operand), [nothing], /^(?:undefined|null|void 0|false)$/),
      arrow_function: (node) =>
        node.field("body").kind() === "statement_block"
          ? []
          : set(plainValue(field("body")), [nothing], isNothing)(node),
      variable_declarator: set(plainValue(field("value")), [nothing], /^(?:undefined|null|void 0|false)$/),
      expression_statement: (node) => (operand(node)?.kind() === "string" ? [] : [[node, ";"]]),
      throw_statement: becomes(";"),
      break_statement: becomes(";"),
      continue_statement: becomes(";"),
      binary_expression: swap(OPERATORS),
      augmented_assignment_expression: swap(OPERATORS),
      unary_expression: (node) =>
        node.field("operator").text() === "!" ? [[node.field("operator"), "!!"]] : [],
      true: becomes("false"),
      false: becomes("true"),
      number: plusOne,
    },
  };
}

const typed = (value, type) => `(${value} as ${type})`;

export const JAVASCRIPT = scriptLanguage("JavaScript", (value) => value);
export const TYPESCRIPT = scriptLanguage("TypeScript", typed);
export const TSX = scriptLanguage("Tsx", typed);

const pythonCondition = set(field("condition"), ["False", "True"]);

export const PYTHON = {
  grammar: "python",
  comment: {
    any: [
      { kind: "comment" },
      // A docstring is a statement that holds one string and nothing else.
      {
        kind: "expression_statement",
        has: { kind: "string", not: { has: { kind: "interpolation" } } },
        not: { has: { nthChild: 2 } },
      },
    ],
  },
  mutators: {
    if_statement: pythonCondition,
    elif_clause: pythonCondition,
    while_statement: set(field("condition"), ["False"]),
    conditional_expression: set((node) => operands(node)[1], ["False", "True"]),
    return_statement: set(plainValue(operand), ["None"], /^(?:None|False)$/),
    assignment: set(plainValue(field("right")), ["None"], /^(?:None|False)$/),
    expression_statement: (node) =>
      /^(?:string|assignment|ellipsis)$/.test(operand(node)?.kind()) ? [] : [[node, "pass"]],
    raise_statement: becomes("pass"),
    break_statement: becomes("pass"),
    continue_statement: becomes("pass"),
    comparison_operator: swap(PYTHON_OPERATORS),
    boolean_operator: swap(OPERATORS),
    binary_operator: swap(OPERATORS),
    augmented_assignment: swap(OPERATORS),
    not_operator: (node) => [[node, `(${node.field("argument").text()})`]],
    true: becomes("False"),
    false: becomes("True"),
    integer: plusOne,
  },
};
