import { MAX_POLICY_BYTES } from "@checkweigh/domain";
import { BrokenPolicy } from "@checkweigh/engine";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import type { RepositoryNode } from "../graphql/nodes";
import type { Source } from "./source";

const Blob = z.object({ content: z.string(), encoding: z.literal("base64") });
/** UTF-16 takes two bytes for most characters, and two for its byte-order mark. */
const MAX_STORED_BYTES = 2 * MAX_POLICY_BYTES + 2;

/** Null only where there is no such file: a policy that cannot be read must not pass for no policy. */
export async function readPolicyText(
  { rest }: Source,
  node: RepositoryNode["policy"],
): Promise<string | null> {
  if (node === null) return null;
  if (node.__typename !== "Blob") throw new BrokenPolicy(".checkweigh.yml is a folder. Make it a file.");
  if (node.byteSize > MAX_STORED_BYTES)
    throw new BrokenPolicy(".checkweigh.yml is larger than 64 KB. Shorten it.");
  if (node.text !== null && !node.isBinary && !node.isTruncated) return node.text;
  // GraphQL takes UTF-16 for binary, and gives no text for it.
  const { content } = await rest.get(`/git/blobs/${node.oid}`, Blob);
  return legacyHookDecode(Buffer.from(content, "base64"), "utf-8");
}
