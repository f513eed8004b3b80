import { parseItemId, type ItemKindName, type WaitReason } from "@checkweigh/domain";
import type { Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";

export function queue(
  db: Database,
): Pick<Store, "offerAgent" | "countWaitingForPeople" | "isTurnFree" | "unfinishedItems"> {
  return {
    // The nth in line is offered the nth free agent, so items that are woken together do not collide.
    async offerAgent({ id, repo, startedAt, priority, agentLimit, maxWaiting }) {
      const { number } = parseItemId(id);
      const asking = JSON.stringify({ id, repo, number, startedAt, priority, agentLimit, maxWaiting });
      const [offer] = await db.$queryRaw<{ agent: string }[]>`
        SELECT agent FROM (SELECT agent, row_number() OVER (ORDER BY agent) AS place FROM free_agents() AS agent) AS free
        JOIN line_for_agents(jsonb_populate_record(NULL::items, ${asking}::text::jsonb)) AS line USING (place)
        WHERE line.id = ${id}`;
      return offer?.agent ?? null;
    },
    async countWaitingForPeople() {
      const [{ count }] = await db.$queryRaw<[{ count: bigint }]>`SELECT waiting_for_people() AS count`;
      return Number(count);
    },
    async isTurnFree(repo) {
      return (await db.item.findUnique({ where: { turn: repo }, select: { id: true } })) === null;
    },
    async unfinishedItems({ repo, waitingFor, numbers } = {}) {
      const rows = await db.item.findMany({
        where: {
          outcome: null,
          repo,
          waitReason: waitingFor && { in: waitingFor },
          OR: numbers && [{ number: { in: numbers } }, { pull: { in: numbers } }],
        },
        select: {
          id: true,
          repo: true,
          kind: true,
          number: true,
          pull: true,
          parent: true,
          waitReason: true,
          isWriting: true,
        },
        orderBy: [{ priority: "asc" }, { startedAt: "asc" }, { number: "asc" }, { id: "asc" }],
      });
      return rows.map((row) => ({
        ...row,
        kind: row.kind as ItemKindName,
        number: Number(row.number),
        pull: row.pull === null ? null : Number(row.pull),
        parent: row.parent === null ? null : Number(row.parent),
        waitReason: row.waitReason as WaitReason | null,
      }));
    },
  };
}
