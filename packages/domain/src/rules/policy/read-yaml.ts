import { closest, distance } from "fastest-levenshtein";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;
export type KeyPath = PropertyKey[];

const MAX_ALIASES = 100;
const MAX_VALUES = 20_000;
const TRUTH = new Map(
  Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }),
);

/** A mistake in the file, at a character offset. */
export class PolicyMistake extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** Such as `risk.rules[0].when`. */
export function nameOf(path: KeyPath): string {
  const name = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return name.slice(1) || "The file";
}

/**
 * Turns YAML into plain data, spelled as the schema spells it, and notes where each value was written.
 * It descends only where the schema does, so an alias cannot lead it in circles.
 */
export function readYaml(document: Document, root: Schema): { data: unknown; offsets: Map<string, number> } {
  const offsets = new Map<string, number>();
  let aliases = 0;

  function read(written: unknown, wanted: Schema, path: KeyPath, offset: number): unknown {
    offsets.set(nameOf(path), offset);
    if (offsets.size > MAX_VALUES) throw new PolicyMistake(offset, `The file has over ${MAX_VALUES} values.`);
    const node = follow(written);
    const asMapping = isMap(node) ? wanted.anyOf?.find(({ properties }) => properties) : undefined;
    const schema = asMapping ?? wanted.anyOf?.[0] ?? wanted;
    const member = (schema.items ?? {}) as Schema;

    if (isMap(node) && schema.propertyNames) return readTexts(node, path);
    if (isMap(node)) return schema.properties ? readMapping(node, schema, path) : {};
    if (isSeq(node)) {
      if (!schema.items) return [];
      return node.items.map((item, index) => read(item, member, [...path, index], startOf(item)) ?? null);
    }
    if (!isScalar(node)) return undefined;
    // A null that is written out is a value, where the schema takes one. A key with nothing after it is not.
    if (node.value === null)
      return node.source && wanted.anyOf?.some(({ type }) => type === "null") ? null : undefined;
    if (typeof node.value !== "string") return node.value;
    if (schema.items) return [read(node, member, [...path, 0], offset)];
    return readWord(node.value, wanted.anyOf?.find(({ type }) => type === "boolean") ?? schema);
  }

  function readMapping(mapping: YAMLMap, schema: Schema, path: KeyPath): Record<string, unknown> {
    const properties = (schema.properties ?? {}) as Record<string, Schema>;
    const data: Record<string, unknown> = {};
    const seen = new Set<string>();
    for (const pair of mapping.items) {
      const offset = startOf(pair.key);
      const written = isScalar(pair.key) ? String(pair.key.value) : "?";
      const key = spelledAs(written, Object.keys(properties));
      if (key === undefined) throw new PolicyMistake(offset, unknownKey(written, path, properties, root));
      const keyPath = [...path, key];
      if (seen.has(key)) throw new PolicyMistake(offset, `${nameOf(keyPath)} is set twice. Keep one.`);
      seen.add(key);
      const value = read(pair.value, properties[key] ?? {}, keyPath, offset);
      // An empty key takes its default, except among a rule's conditions, where that would widen the rule.
      if (value !== undefined || schema.minProperties) data[key] = value ?? null;
    }
    return data;
  }

  /** A mapping whose keys are the user's own. A number or a truth value there is the text that was written. */
  function readTexts(mapping: YAMLMap, path: KeyPath): Record<string, unknown> {
    const texts = new Map<string, unknown>();
    for (const pair of mapping.items) {
      const [key, value] = [isScalar(pair.key) ? String(pair.key.source) : "?", follow(pair.value)];
      const name = nameOf([...path, key]);
      if (texts.has(key)) throw new PolicyMistake(startOf(pair.key), `${name} is set twice. Keep one.`);
      offsets.set(name, startOf(pair.key));
      texts.set(key, isScalar(value) ? value.source : isSeq(value) ? [] : isMap(value) ? {} : "");
    }
    return Object.fromEntries(texts);
  }

  function follow(node: unknown): unknown {
    if (!isAlias(node)) return node;
    if (++aliases > MAX_ALIASES) {
      throw new PolicyMistake(
        startOf(node),
        `The file uses over ${MAX_ALIASES} aliases. Write the values out.`,
      );
    }
    const target: Node | undefined = node.resolve(document);
    if (target) return target;
    throw new PolicyMistake(
      startOf(node),
      `*${node.source} names no anchor. If it is a glob, put it in quotes.`,
    );
  }

  return { data: read(document.contents, root, [], startOf(document.contents)) ?? {}, offsets };
}

/** A choice in any letter case, a number in quotes, and yes or no for true or false. */
function readWord(word: string, { type, enum: choices = [] }: Schema): unknown {
  if (type === "boolean") return TRUTH.get(fold(word)) ?? word;
  if (type === "number" || type === "integer") return /^\d+(\.\d+)?$/.test(word.trim()) ? Number(word) : word;
  return spelledAs(word, choices.map(String)) ?? word;
}

function startOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : undefined) ?? 0;
}

/** `Protected_Paths` and `protected-paths` are both `protectedPaths`. */
function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

function spelledAs(written: string, words: string[]): string | undefined {
  return words.find((word) => fold(word) === fold(written));
}

function unknownKey(written: string, path: KeyPath, valid: Record<string, Schema>, root: Schema): string {
  const key = written.slice(0, 60);
  const keys = Object.keys(valid);
  const nearest = spelledAs(closest(fold(key), keys.map(fold)), keys) ?? "";
  const problem = `Unknown key ${JSON.stringify(key)}${path.length > 0 ? ` in ${nameOf(path)}` : ""}.`;
  if (distance(fold(key), fold(nearest)) <= 2) return `${problem} Did you mean "${nearest}"?`;

  const home = Object.entries(root.properties ?? {}).find(([, schema]) =>
    spelledAs(key, Object.keys((schema as Schema).properties ?? {})),
  );
  const atTop = spelledAs(key, Object.keys(root.properties ?? {}));
  const hint = atTop ? " It belongs at the top level." : home ? ` It belongs under "${home[0]}".` : "";
  return `${problem} The nearest valid key is "${nearest}".${hint}`;
}
