import { absent, exact, isRecord, ruleFor } from "./compare-rules";
import type { FieldDiff } from "./tree";

/** Compares the fields that `expected` holds, each by its rule. `name` is the path within an issue. */
export function compareNode(expected: object, actual: object, path = "", name = ""): FieldDiff[] {
  const pathTo = (key: string): string => (path ? `${path}.${key}` : key);
  const actualAt = (key: string): unknown =>
    Object.hasOwn(actual, key) ? Reflect.get(actual, key) : undefined;

  return Object.entries(expected).flatMap(([key, wanted]: [string, unknown]) => {
    if (wanted === undefined) return [];
    if (key === "absent" && isRecord(wanted)) {
      return Object.entries(wanted).flatMap(([field, unwanted]) =>
        absent(field, unwanted, actualAt(field), pathTo(field)),
      );
    }
    const field = name ? `${name}.${key}` : key;
    const found = actualAt(key);
    const rule = ruleFor(field);
    if (rule) return rule(wanted, found, pathTo(key));
    if (wanted === null && MAY_BE_UNPREDICTED.has(field)) return [];
    if (!isRecord(wanted)) return exact(wanted, found, pathTo(key));

    const inner = path === "" ? "" : field;
    if (isRecord(found)) return compareNode(wanted, found, pathTo(key), inner);
    if (MUST_EXIST.has(field)) return exact(wanted, null, pathTo(key));
    return compareNode(wanted, {}, pathTo(key), inner);
  });
}

const MAY_BE_UNPREDICTED = new Set(["pr", "body", "body.todoStats", "body.questionStats"]);

/** When one of these is missing, that is one diff and not one for each of its fields. */
const MUST_EXIST = new Set(["issue", "discussion", "pr", "head"]);
