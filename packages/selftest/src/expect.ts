import { setTimeout as sleep } from "node:timers/promises";
import { inspect, isDeepStrictEqual } from "node:util";
import { Gone, messageOf, Unavailable } from "@checkweigh/engine";
import type { Scratch } from "./scratch";

/** The forge showed or did something other than what the engine relies on. */
export class Unexpected extends Error {
  override name = "Unexpected";
}

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 3000;

/** Lists must have the same length. An object's fields that `expected` omits are not compared. */
export function expectLike(actual: unknown, expected: unknown): void {
  const found = cutTo(expected, actual);
  if (!isDeepStrictEqual(found, expected))
    throw new Unexpected(`Expected ${show(expected)}, and found ${show(found)}.`);
}

export function expectAmong(list: unknown[], expected: unknown): void {
  if (!list.some((one) => isDeepStrictEqual(cutTo(expected, one), expected)))
    throw new Unexpected(`Expected ${show(expected)} among ${show(list)}.`);
}

export function present<Value>(value: Value | null | undefined, what: string): Value {
  if (value === null || value === undefined) throw new Unexpected(`The forge shows no ${what}.`);
  return value;
}

/** Returns the error's message. */
export async function expectFailure(
  what: string,
  call: Promise<unknown>,
  failure: new (message: string) => Error,
): Promise<string> {
  try {
    await call;
  } catch (error) {
    if (error instanceof failure) return error.message;
    throw new Unexpected(`${what} failed in the wrong way: ${messageOf(error)}`);
  }
  throw new Unexpected(`${what} succeeded, and must not.`);
}

/** Repeats `look` until it passes, for as long as the forge may lag. It must write nothing. */
export async function eventually<Result>(
  { lagMs = 0, settle, signal }: Pick<Scratch, "lagMs" | "settle" | "signal">,
  look: () => Promise<Result>,
): Promise<Result> {
  await settle?.();
  const end = Date.now() + lagMs;
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, LAST_RETRY_MS)) {
    // Only a read that began after the lag shows that a write is not coming.
    const isLast = Date.now() >= end;
    try {
      return await look();
    } catch (error) {
      if (isLast || ![Unexpected, Gone, Unavailable].some((kind) => error instanceof kind)) throw error;
    }
    await sleep(wait, null, { signal });
  }
}

/** Waits until `read` gives something like `expected`, and returns it. */
export function sees<Result>(
  scratch: Parameters<typeof eventually>[0],
  read: () => Promise<Result>,
  expected: unknown,
): Promise<Result> {
  return eventually(scratch, async () => {
    const actual = await read();
    expectLike(actual, expected);
    return actual;
  });
}

function cutTo(shape: unknown, value: unknown): unknown {
  if (!isObject(shape) || !isObject(value)) return value;
  if (Array.isArray(value)) return value.map((one, index) => cutTo(shape[index], one));
  return Object.fromEntries(Object.keys(shape).map((key) => [key, cutTo(shape[key], value[key])]));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** No text is cut short, since half of a secret would escape the report's mask. */
export function show(value: unknown): string {
  return inspect(value, { depth: 6, breakLength: Infinity, compact: true, maxStringLength: null });
}
