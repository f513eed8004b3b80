import type { Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";

export function pacing(db: Database): Pick<Store, "admitWrites"> {
  return {
    async admitWrites(count, limits, now) {
      const [{ at }] = await db.$queryRaw<[{ at: Date | null }]>`
        SELECT admit_writes(${count}::int, ${JSON.stringify(limits)}::text::jsonb, ${now}::text::timestamptz) AS at`;
      return at?.toISOString() ?? null;
    },
  };
}
