import type { ForgeMemory, ServedForge } from "@checkweigh/engine";
import type { Database } from "../database/connect";

export function servedForge(db: Database): ForgeMemory {
  async function read(): Promise<ServedForge | null> {
    const rows = await db.$queryRaw<ServedForge[]>`
      SELECT kind, url, is_from_browser AS "isFromBrowser" FROM served_forge`;
    return rows[0] ?? null;
  }

  return {
    servedForge: read,
    async rememberForge({ kind, url, isFromBrowser }) {
      await db.$executeRaw`
        INSERT INTO served_forge (id, kind, url, is_from_browser) VALUES (1, ${kind}, ${url}, ${isFromBrowser})
        ON CONFLICT DO NOTHING`;
    },
  };
}
