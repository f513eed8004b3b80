import { createHash } from "node:crypto";
import { Refused, type Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";

export function blobs(db: Database): Pick<Store, "putBlob" | "getBlob"> {
  return {
    async putBlob(item, bytes) {
      const name = createHash("sha256").update(bytes).digest("hex");
      await db.$executeRaw`INSERT INTO blobs (item, name, bytes) VALUES (${item}, ${name}, ${bytes}) ON CONFLICT DO NOTHING`;
      return name;
    },
    async getBlob(item, name) {
      const blob = await db.blob.findUnique({
        where: { item_name: { item, name } },
        select: { bytes: true },
      });
      if (!blob) throw new Refused(`${item} has no stored file named ${name}.`);
      return blob.bytes;
    },
  };
}
