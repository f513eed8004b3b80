import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { deflate, inflate } from "node:zlib";
import { Refused, type Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";
import type { Blob } from "../generated/client";

export async function contentOf({
  bytes,
  isDeflated,
}: Pick<Blob, "bytes" | "isDeflated">): Promise<Uint8Array> {
  return isDeflated ? promisify(inflate)(bytes) : bytes;
}

export function blobs(db: Database): Pick<Store, "putBlob" | "getBlob"> {
  return {
    async putBlob(item, content) {
      const name = createHash("sha256").update(content).digest("hex");
      const bytes = await promisify(deflate)(content);
      await db.$executeRaw`
        INSERT INTO blobs (item, name, bytes, is_deflated) VALUES (${item}, ${name}, ${bytes}, true) ON CONFLICT DO NOTHING`;
      return name;
    },
    async getBlob(item, name) {
      const blob = await db.blob.findUnique({ where: { item_name: { item, name } } });
      if (!blob) throw new Refused(`${item} has no stored file named ${name}.`);
      return contentOf(blob);
    },
  };
}
