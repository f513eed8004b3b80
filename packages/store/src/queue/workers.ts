import type { Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";

export function workers(db: Database): Pick<Store, "advertise" | "workers"> {
  return {
    async advertise({ id, runners, seenAt }) {
      const row = { runners: JSON.stringify(runners), seenAt };
      await db.worker.upsert({ where: { id }, create: { id, ...row }, update: row });
    },
    async workers(since) {
      const rows = await db.worker.findMany({ where: { seenAt: { gte: since } }, orderBy: { id: "asc" } });
      return rows.map(({ id, runners, seenAt }) => ({
        id,
        runners: JSON.parse(runners) as Record<string, number>,
        seenAt: seenAt.toISOString(),
      }));
    },
  };
}
