import {
  compareTrees,
  type FieldDiff,
  type StateTree,
  type TreeNode,
  type Verdict,
  type WeighedDiff,
} from "@checkweigh/domain";

export interface FieldView {
  path: string;
  /** With its rule in words, such as `includes "route:review"`. */
  predicted: string;
  /** Null until the step is verified. */
  actual: string | null;
  differs: boolean;
  /** Set for a diff of the outcome that was judged. */
  weight: WeighedDiff["weight"] | null;
}

export interface OutcomeView {
  /** It matched, or came closest. */
  isJudged: boolean;
  fields: FieldView[];
}

const RULE_WORDS: Record<FieldDiff["comparison"], string> = {
  exact: "",
  superset: "includes ",
  gte: "at least ",
  lte: "at most ",
  history_entry: "has the row ",
  absent: "without ",
};

export function diffView(diff: FieldDiff & Partial<WeighedDiff>): FieldView {
  return {
    path: diff.path,
    predicted: predicted(diff.comparison, diff.expected),
    actual: show(diff.actual),
    differs: true,
    weight: diff.weight ?? null,
  };
}

/** Every field that each outcome predicts, beside what was read. Those that differ come first. */
export function outcomeViews(outcomes: StateTree[], verdict: Verdict | null): OutcomeView[] {
  return outcomes.map((outcome, index) => {
    const isJudged = verdict?.outcomeIndex === index;
    const diffs = !verdict
      ? []
      : isJudged
        ? verdict.diffs
        : compareTrees([outcome], verdict.actual).bestMatch.diffs;
    const same = fieldsOf(outcome, verdict?.actual ?? {})
      .filter((field) => !diffs.some((diff) => explains(diff, field)))
      .map(({ path, comparison, expected, actual }) => ({
        path,
        predicted: predicted(comparison, expected),
        actual: verdict && show(actual),
        differs: false,
        weight: null,
      }));
    return { isJudged, fields: [...diffs.map(diffView), ...same] };
  });
}

function explains(diff: FieldDiff, field: FieldDiff): boolean {
  if (diff.path === field.path) return (diff.comparison === "absent") === (field.comparison === "absent");
  return field.path.startsWith(`${diff.path}.`) || diff.path.startsWith(`${field.path}[`);
}

function fieldsOf({ subIssues = [], ...roots }: StateTree, actual: StateTree): FieldDiff[] {
  const ofPhase = (phase: TreeNode, index: number): FieldDiff[] => {
    const key = phase.number === undefined ? "marker" : "number";
    const id = phase[key];
    const match =
      id === undefined ? actual.subIssues?.[index] : actual.subIssues?.find((one) => one[key] === id);
    return leavesOf(phase, match, `subIssues[${match?.number ?? id ?? index}]`);
  };
  return [
    ...Object.entries(roots).flatMap(([name, node]) => leavesOf(node, at(actual, name), name)),
    ...subIssues.flatMap(ofPhase),
  ];
}

/** The rules that are not plain equality, for wording only: `compareTrees` decides what differs. */
const RULES: [RegExp, FieldDiff["comparison"]][] = [
  [/\.historyEntries$/, "history_entry"],
  [/\.uncheckedNonManual$/, "lte"],
  [/\.(iteration|total|completed|answered)$/, "gte"],
];

function leavesOf(node: object, actual: unknown, parent: string, isAbsent = false): FieldDiff[] {
  return Object.entries(node).flatMap(([key, expected]: [string, unknown]): FieldDiff[] => {
    const path = `${parent}.${key}`;
    if (key === "number" || expected === undefined) return [];
    if (Array.isArray(expected)) {
      if (expected.length === 0) return [];
    } else if (typeof expected === "object" && expected !== null) {
      return key === "absent"
        ? leavesOf(expected, actual, parent, true)
        : leavesOf(expected, at(actual, key), path);
    }
    const rule =
      RULES.find(([pattern]) => pattern.test(path))?.[1] ?? (Array.isArray(expected) ? "superset" : "exact");
    return [{ path, expected, actual: at(actual, key), comparison: isAbsent ? "absent" : rule }];
  });
}

function at(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
}

function predicted(comparison: FieldDiff["comparison"], expected: unknown): string {
  return comparison === "absent" && expected === true ? "false" : RULE_WORDS[comparison] + show(expected);
}

function show(value: unknown): string {
  if (!Array.isArray(value)) return JSON.stringify(value ?? null);
  return value.length === 0 ? "none" : value.map((member) => show(at(member, "action") ?? member)).join(", ");
}
