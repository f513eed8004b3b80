import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findPostgres } from "../../../packages/supervisor/src/index";
import type { Json, Stack } from "../stack";
import { checkout, succeed } from "./programs";

/** Waits until `read` finds something, and returns it. It needs no test around it. */
export async function until(stack: Stack, what: string, read: () => Json): Promise<Json> {
  for (let tries = 0; tries < 600; tries++, await sleep(300)) {
    const found = await read();
    if (found) return found;
  }
  const { items } = await stack.api("/status");
  const lines = items.map((item: Json) => `${item.id} is ${item.state}: ${item.waitingFor}`);
  throw new Error(`Waited in vain for ${what}.\n${lines.join("\n")}\n${stack.logs()}`);
}

/** Plain SQL that any version of Postgres loads. */
export async function dumpDatabase(url: string, leftEmpty: string[]): Promise<string> {
  const options = [
    "--inserts",
    "--no-owner",
    "--no-privileges",
    ...leftEmpty.map((name) => `--exclude-table-data=${name}`),
  ];
  const dump = await succeed([join(await findPostgres(), "pg_dump"), ...options, url], {});
  // Less comments, psql's own commands and settings that an older Postgres lacks.
  return dump.replace(/^(--.*|\\(un)?restrict .*|SET \w+_timeout = 0;|)\n/gm, "");
}

/** Throws if a recording holds a path of this machine, or one of `others`. Postgres dumps bytes in hex. */
export function refuseLeaks(name: string, content: string | Buffer, others: string[]): void {
  const leak = [checkout, `${tmpdir()}/`, `${homedir()}/`, ...others].find(
    (text) => content.includes(text) || content.includes(Buffer.from(text).toString("hex")),
  );
  if (leak) throw new Error(`${name} holds ${leak}, which belongs to this machine.`);
}
