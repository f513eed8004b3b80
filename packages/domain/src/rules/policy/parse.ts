import { Composer, type Document, Lexer, Parser } from "yaml";
import type { z } from "zod";
import { memoise } from "../../words/text/memoise";
import type { Policy } from "./policy";
import { type KeyPath, nameOf, PolicyMistake, readYaml } from "./read-yaml";
import { PolicyFile, policyJsonSchema } from "./schema";

export type PolicyResult =
  { ok: true; policy: Policy } | { ok: false; error: { line: number; message: string } };

export const MAX_POLICY_BYTES = 64 * 1024;
const MAX_DEPTH = 32;

/** A line's indentation, dash and key, where text copied from a web page has no-break spaces. */
const LAYOUT = /^[ \u00A0-]*(?:\w+:[ \u00A0]+)?/gm;

export const DEFAULT_POLICY: Policy = PolicyFile.parse({});

let shape: z.core.JSONSchema.JSONSchema | undefined;

/** Reads `.checkweigh.yml`; null is a repository that has none. A mistake never yields a partial policy. */
export function parsePolicy(text: string | null): PolicyResult {
  return recent(text ?? "");
}

/** Every look at an item reads its policy. Callers must not change the result. */
const recent = memoise(parseAfresh, 64);

function parseAfresh(text: string): PolicyResult {
  if (new TextEncoder().encode(text).length > MAX_POLICY_BYTES) {
    return { ok: false, error: { line: 1, message: "The file is larger than 64 KB. Shorten it." } };
  }
  const source = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(LAYOUT, (layout) => layout.replaceAll("\u00A0", " "));
  try {
    return { ok: true, policy: readPolicy(source) };
  } catch (error) {
    if (!(error instanceof PolicyMistake)) throw error;
    const line = source.slice(0, Math.min(error.offset, source.trimEnd().length)).split("\n").length;
    return { ok: false, error: { line, message: error.message } };
  }
}

function readPolicy(source: string): Policy {
  if (source.includes("\0"))
    throw new PolicyMistake(
      source.indexOf("\0"),
      "It holds a NUL byte, as binary files do. Save it as UTF-8.",
    );
  const document = readDocument(source);
  const { data, offsets } = document
    ? readYaml(document, (shape ??= policyJsonSchema()))
    : { data: {}, offsets: new Map<string, number>() };
  const result = PolicyFile.safeParse(data, { error: explain });
  if (result.success) return result.data;

  const offsetOf = (path: KeyPath): number =>
    offsets.get(nameOf(path)) ?? (path.length > 0 ? offsetOf(path.slice(0, -1)) : 0);
  throw result.error.issues
    .flatMap(ofNearestForm)
    .map(({ path, message }) => new PolicyMistake(offsetOf(path), `${nameOf(path)} ${message}.`))
    .reduce((first, mistake) => (mistake.offset < first.offset ? mistake : first));
}

/** Where a key takes several forms, the mistakes in the one that was written say what to mend. */
function ofNearestForm(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const isOtherForm = ({ code, path }: z.core.$ZodIssue): boolean =>
    path.length === 0 && (code === "invalid_type" || code === "invalid_value");
  const inner = issue.errors.find((mistakes) => !mistakes.some(isOtherForm)) ?? issue.errors[0];
  return inner?.map((one) => ({ ...one, path: [...issue.path, ...one.path] })) ?? [issue];
}

/** Drives the parser token by token, to stop at the first stray one and before nesting overflows the stack. */
function readDocument(source: string): Document | undefined {
  const parser = new Parser();
  function* tokens(): ReturnType<Parser["parse"]> {
    for (const lexeme of new Lexer().lex(source)) {
      for (const token of parser.next(lexeme)) {
        yield token;
        if (token.type === "error") return;
      }
      if (parser.stack.length > MAX_DEPTH)
        throw new PolicyMistake(parser.offset, "The file is nested too deeply.");
    }
    yield* parser.end();
  }

  let found: Document | undefined;
  // Duplicate keys are found later, in any letter case and in linear time.
  for (const document of new Composer({ uniqueKeys: false }).compose(tokens(), true, source.length)) {
    const [problem] = [...document.errors, ...document.warnings];
    if (problem)
      throw new PolicyMistake(
        problem.pos[0],
        `Not valid YAML: ${problem.message.slice(0, 200)}.${problem.code === "BAD_ALIAS" ? " Put a value that starts with * in quotes." : ""}`,
      );
    const [start, end] = document.contents?.range ?? [0, 0];
    if (start === end) continue;
    if (found)
      throw new PolicyMistake(document.range[0], 'A second YAML document starts here. Remove the "---".');
    found = document;
  }
  return found;
}

const KINDS: Record<string, string> = {
  object: "a mapping of keys to values",
  array: "a list",
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is required";
  const found = `not ${shown(issue.input)}`;
  switch (issue.code) {
    case "invalid_type": {
      const hint =
        issue.expected === "string" && issue.input !== null ? ". If it is text, put it in quotes" : "";
      return `must be ${KINDS[issue.expected] ?? issue.expected}, ${found}${hint}`;
    }
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}, ${found}`;
    case "too_small":
      if (issue.origin === "array" || issue.origin === "string") return "cannot be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}, ${found}`;
    case "too_big":
      if (issue.origin === "array") return `can have at most ${issue.maximum} entries`;
      if (issue.origin === "string") return `can have at most ${issue.maximum} characters`;
      return `must be at most ${issue.maximum}, ${found}`;
    default:
      return undefined;
  }
}

function shown(value: unknown): string {
  if (value === null) return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a mapping";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}
