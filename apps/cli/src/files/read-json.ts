import { parse, type ValueNode } from "@humanwhocodes/momoa";
import type { z } from "zod";
import { InputError, readTextFile } from "./read-text";

const MAX_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
const TOO_DEEP = `It is nested more than ${MAX_DEPTH} deep.`;

/** Reads a JSON file of a known shape. Throws `InputError`. */
export async function readJsonFile<Value>(file: string, schema: z.ZodType<Value>): Promise<Value> {
  const text = await readTextFile(file, MAX_BYTES);
  if (text.trim() === "") throw new InputError(file, 1, "It is empty. Expected JSON.");
  const root = readSyntax(file, text);
  const result = schema.safeParse(valueOf(file, root, 1));
  if (result.success) return result.data;

  const [{ path, message } = { path: [], message: "Invalid input" }] = result.error.issues;
  const name = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const cause = message.replace(/^Invalid \w+: /, "").replace("received undefined", "but it is missing");
  throw new InputError(file, lineOf(root, path), `${name.slice(1) || "The top level"}: ${cause}.`);
}

/** `JSON.parse` gives no position for most mistakes, and none for a value of the wrong type. */
function readSyntax(file: string, text: string): ValueNode {
  try {
    return parse(text).body;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError(file, null, TOO_DEEP);
    const { line = 1, message } = error as Error & { line?: number };
    throw new InputError(file, line, `Not valid JSON. ${message.replace(/ \(\d+:\d+\)$/, "").slice(0, 200)}`);
  }
}

function valueOf(file: string, node: ValueNode, depth: number): unknown {
  if (depth > MAX_DEPTH) throw new InputError(file, node.loc.start.line, TOO_DEEP);
  if (node.type === "Array") return node.elements.map(({ value }) => valueOf(file, value, depth + 1));
  if (node.type !== "Object") return "value" in node ? node.value : null;

  const members = new Map<string, unknown>();
  for (const { name, value } of node.members) {
    const key = name.type === "String" ? name.value : name.name;
    if (members.has(key)) {
      throw new InputError(
        file,
        name.loc.start.line,
        `The key "${key.slice(0, 60)}" is set twice. Keep one.`,
      );
    }
    members.set(key, valueOf(file, value, depth + 1));
  }
  return Object.fromEntries(members);
}

/** The line of the value at `path`, or of the nearest one around it if it is missing. */
function lineOf(node: ValueNode, [key, ...rest]: PropertyKey[]): number {
  const child =
    node.type === "Object"
      ? node.members.find(({ name }) => name.type === "String" && name.value === key)
      : node.type === "Array" && typeof key === "number" && node.elements[key];
  return child ? lineOf(child.value, rest) : node.loc.start.line;
}
