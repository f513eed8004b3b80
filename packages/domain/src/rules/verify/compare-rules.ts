import type { FieldDiff, HistoryEntry } from "./tree";

type Rule = (expected: unknown, actual: unknown, path: string) => FieldDiff[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function rule(
  comparison: FieldDiff["comparison"],
  holds: (expected: unknown, actual: unknown) => boolean,
): Rule {
  // JSON drops undefined, and a stored diff must keep its `actual`.
  return (expected, actual = null, path) =>
    holds(expected, actual) ? [] : [{ path, expected, actual, comparison }];
}

function equal(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((member, index) => equal(member, b[index]));
  }
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every((key) => equal(a[key], b[key]));
  return a === b;
}

const listOf = <T>(value: unknown): T[] => (Array.isArray(value) ? (value as T[]) : []);

/** GitHub ignores letter case in these. */
const CASELESS = new Set(["labels", "assignees", "reviewers"]);

function memberOf(field: string, list: unknown): (member: unknown) => boolean {
  const fold = (member: unknown): unknown => (CASELESS.has(field) ? String(member).toLowerCase() : member);
  const members = new Set(listOf(list).map(fold));
  return (member) => members.has(fold(member));
}

export const exact = rule("exact", equal);
const gte = rule("gte", (expected, actual) => Number(actual) >= Number(expected));
const lte = rule("lte", (expected, actual) => Number(actual) <= Number(expected));
const exactOrCleared = rule("exact", (expected, actual) => actual === expected || actual === 0);
const ifExpected = rule("exact", (expected, actual) => expected !== true || actual === true);
const superset = (field: string): Rule =>
  rule("superset", (expected, actual) => listOf(expected).every(memberOf(field, actual)));

const history: Rule = (expected, actual, path) => {
  const actions = new Map<string, string[]>();
  for (const entry of listOf<HistoryEntry>(actual)) {
    const key = historyKey(entry);
    actions
      .set(key, actions.get(key) ?? [])
      .get(key)
      ?.push(entry.action);
  }
  return listOf<HistoryEntry>(expected).flatMap((entry): FieldDiff[] => {
    const found = actions.get(historyKey(entry)) ?? [];
    if (found.some((action) => action.startsWith(entry.action))) return [];
    return [
      {
        path: `${path}[${historyKey(entry)}]`,
        expected: entry.action,
        actual: found,
        comparison: "history_entry",
      },
    ];
  });
};

function historyKey({ iteration, phase }: HistoryEntry): string {
  return `iter=${iteration},phase=${phase}`;
}

const RULES = new Map<string, Rule>([
  ["iteration", gte],
  ["failures", exactOrCleared],
  ["labels", superset("labels")],
  ["assignees", superset("assignees")],
  ["markers", superset("markers")],
  ["reactions", superset("reactions")],
  ["blockedBy", superset("blockedBy")],
  ["hasBranch", ifExpected],
  ["hasPR", ifExpected],
  ["pr.reviewers", superset("reviewers")],
  ["pr.markers", superset("markers")],
  ["pr.checkIds", superset("checkIds")],
  ["body.todoStats.total", gte],
  ["body.todoStats.completed", gte],
  ["body.todoStats.uncheckedNonManual", lte],
  ["body.questionStats.total", gte],
  ["body.questionStats.answered", gte],
  ["body.historyEntries", history],
]);

/** The rule for a field of an issue, such as `pr.reviewers`. A field with none is compared exactly. */
export function ruleFor(field: string): Rule | undefined {
  return RULES.get(field) ?? (/^body\.has[A-Z]\w*$/.test(field) ? ifExpected : undefined);
}

/** `unwanted` is members that a list must not hold, or `true` for a flag that must be false. */
export function absent(field: string, unwanted: unknown, actual: unknown, path: string): FieldDiff[] {
  const present = unwanted === true ? actual === true : listOf(unwanted).some(memberOf(field, actual));
  return present ? [{ path, expected: unwanted, actual, comparison: "absent" }] : [];
}
