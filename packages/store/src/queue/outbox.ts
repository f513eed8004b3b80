import type { Store } from "@checkweigh/engine";
import type { PrismaClient } from "../generated/client";

const putOffIn = (repo: string): string => `paused:${repo}`;

export function outbox(db: PrismaClient): Pick<Store, "wake" | "putOffWake" | "wakePutOff" | "relay"> {
  return {
    async wake(targets) {
      if (targets.length > 0) await db.$executeRaw`SELECT wake(${JSON.stringify(targets)}::text::jsonb)`;
    },
    async putOffWake(repo, item) {
      await db.$executeRaw`INSERT INTO outbox (target, channel) VALUES (${item}, ${putOffIn(repo)})`;
    },
    async wakePutOff(repo) {
      await db.$executeRaw`
        WITH taken AS (DELETE FROM outbox WHERE channel = ${putOffIn(repo)} RETURNING target)
        INSERT INTO outbox (target) SELECT DISTINCT target FROM taken`;
    },
    // The rows stay locked while they are delivered: other workers pass them by, and a failure puts them back.
    relay: (deliver, channel = "wake") =>
      db.$transaction(async (tx) => {
        // If this worker freezes or loses its network, Postgres hangs up on it, which puts the rows back too.
        await tx.$executeRaw`SET LOCAL idle_in_transaction_session_timeout = '45s'`;
        const rows = await tx.$queryRaw<{ target: string }[]>`
          WITH taken AS (DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE channel = ${channel} FOR UPDATE SKIP LOCKED) RETURNING id, target)
          SELECT target FROM taken GROUP BY target ORDER BY min(id)`;
        if (rows.length > 0) await deliver(rows.map(({ target }) => target));
        return rows.length;
      }),
  };
}
