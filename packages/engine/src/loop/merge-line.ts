import type { Command } from "@checkweigh/domain";
import pLimit, { type LimitFunction } from "p-limit";
import type { Forge } from "../ports/forge";

const lines = new WeakMap<Forge, Map<string, LimitFunction>>();

/**
 * Where merges collide, this worker's merges into one base take turns. `execute` includes the last look for a veto, so
 * that the wait here does not make that look old.
 */
export function inMergeLine<T>(
  forge: Forge,
  repo: string,
  command: Command,
  execute: () => Promise<T>,
): Promise<T> {
  if (command.kind !== "github.merge" || !forge.mergesCollide) return execute();
  const byBase = lines.get(forge) ?? new Map<string, LimitFunction>();
  const key = `${repo} ${command.base}`;
  const line = byBase.get(key) ?? pLimit(1);
  lines.set(forge, byBase.set(key, line));
  return line(execute);
}
