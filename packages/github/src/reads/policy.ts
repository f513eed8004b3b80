import { MAX_POLICY_BYTES } from "@checkweigh/domain";
import { BrokenPolicy } from "@checkweigh/engine";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import type { FolderNode, RepositoryNode } from "../graphql/nodes";
import type { Source } from "./source";

const Blob = z.object({ content: z.string(), encoding: z.literal("base64") });
/** UTF-16 takes two bytes for most characters, and two for its byte-order mark. */
const MAX_STORED_BYTES = 2 * MAX_POLICY_BYTES + 2;
/** GraphQL gives a link as a file that holds its target's path, and a submodule as nothing. */
const OTHER_MODES: Partial<Record<number, string>> = { 0o120000: "a symbolic link", 0o160000: "a submodule" };

/** Null only where there is no such file: a policy that cannot be read must not pass for no policy. */
export async function readPolicyText(
  { rest }: Source,
  node: RepositoryNode["policy"],
  root: FolderNode,
): Promise<string | null> {
  const other = OTHER_MODES[root?.entries?.find(({ name }) => name === ".checkweigh.yml")?.mode ?? 0];
  if (node === null && !other) return null;
  if (other || node?.__typename !== "Blob")
    throw new BrokenPolicy(`.checkweigh.yml is ${other ?? "a folder"}. Make it a file.`);
  if (node.byteSize > MAX_STORED_BYTES)
    throw new BrokenPolicy(".checkweigh.yml is larger than 64 KB. Shorten it.");
  if (node.text !== null && !node.isBinary && !node.isTruncated) return node.text;
  // GraphQL takes UTF-16 for binary, and gives no text for it.
  const { content } = await rest.get(`/git/blobs/${node.oid}`, Blob);
  return legacyHookDecode(Buffer.from(content, "base64"), "utf-8");
}
