import type { ItemKindName, WaitReason } from "@checkweigh/domain";
import type { Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";

export function queue(db: Database): Pick<Store, "offerAgent" | "isTurnFree" | "unfinishedItems"> {
  return {
    // The nth in line is offered the nth free agent, so items that are woken together do not collide.
    async offerAgent({ id, priority, startedAt }) {
      const [offer] = await db.$queryRaw<{ agent: string }[]>`
        SELECT agent FROM free_agents() AS agent ORDER BY agent LIMIT 1 OFFSET (
          SELECT count(*) FROM items WHERE outcome IS NULL AND "waitReason" = 'agent' AND id <> ${id}
          AND (priority, "startedAt", id) < (${priority}, ${new Date(startedAt)}, ${id}))`;
      return offer?.agent ?? null;
    },
    async isTurnFree(repo) {
      return (await db.item.findUnique({ where: { turn: repo }, select: { id: true } })) === null;
    },
    async unfinishedItems({ repo, waitingFor } = {}) {
      const rows = await db.item.findMany({
        where: { outcome: null, repo, waitReason: waitingFor && { in: waitingFor } },
        select: { id: true, repo: true, kind: true, number: true, pull: true, waitReason: true },
        orderBy: [{ priority: "asc" }, { startedAt: "asc" }, { id: "asc" }],
      });
      return rows.map((row) => ({
        ...row,
        kind: row.kind as ItemKindName,
        number: Number(row.number),
        pull: row.pull === null ? null : Number(row.pull),
        waitReason: row.waitReason as WaitReason | null,
      }));
    },
  };
}
