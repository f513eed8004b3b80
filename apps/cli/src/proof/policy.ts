import { parsePolicy, type Policy } from "@checkweigh/domain";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UsageError } from "../usage-error";
import type { Copy } from "./copy";

const FILE = ".checkweigh.yml";

/** The policy at the commit `rev`, which the person called `name`. */
export async function readPolicy({ git }: Copy, rev: string, name: string): Promise<Policy> {
  const unreadable = (): never => {
    throw new UsageError(`${FILE} at ${name} is not a plain file that this clone holds. Mend or fetch it.`);
  };
  const entry = String(await git("ls-tree", rev, FILE).catch(unreadable));
  if (entry && !entry.startsWith("100")) unreadable();
  const bytes = entry ? await git("cat-file", "blob", `${rev}:${FILE}`).catch(unreadable) : null;
  const result = parsePolicy(bytes && legacyHookDecode(bytes, "utf-8"));
  if (result.ok) return result.policy;
  throw new UsageError(`${FILE} at ${name}, line ${result.error.line}: ${result.error.message}`);
}
