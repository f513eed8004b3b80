import { NUMBERED_KINDS, type AgentRow, type ItemRow, type RunRow } from "@checkweigh/domain";
import type { ItemFilter, Queries } from "@checkweigh/engine";
import { rowOf, storable } from "../database/columns";
import type { Database } from "../database/connect";
import { newestFirst, pageOf, sql, whereAll, type Condition, type Listed } from "./paging";
import { itemMatches, wordsOf } from "./search";

export function itemQueries(
  db: Database,
): Pick<Queries, "items" | "item" | "stageCounts" | "standingCounts" | "agents" | "runs"> {
  return {
    async items(filter) {
      const found = await db.$queryRaw<Listed[]>`
        SELECT id, "updatedAt" AS time, data FROM items
        ${newestFirst(sql`"updatedAt"`, sql`id`, filter, conditionsOf(filter))}`;
      return pageOf(found, filter, rowOf<ItemRow>);
    },
    async standingCounts(filter) {
      const groups = await db.$queryRaw<{ standing: string; count: number }[]>`
        SELECT standing, count(*)::int FROM items ${whereAll(conditionsOf(filter))} GROUP BY standing`;
      return Object.fromEntries(groups.map(({ standing, count }) => [standing, count]));
    },
    async item(id) {
      const row = await db.item.findUnique({ where: { id: storable(id) }, select: { data: true } });
      return row && rowOf<ItemRow>(row);
    },
    async stageCounts() {
      const groups = await db.item.groupBy({
        by: "stage",
        where: { kind: { in: NUMBERED_KINDS } },
        _count: true,
      });
      return Object.fromEntries(groups.map(({ stage, _count }) => [stage, _count]));
    },
    async agents() {
      const rows = await db.$queryRaw<(AgentRow & { item: string | null; run: string | null })[]>`
        SELECT coalesce(agents.id, held.agent) AS id, coalesce("isActive", false) AS "isActive", coalesce(status, 'retired') AS status, held.data AS item,
          (SELECT data FROM runs WHERE stream = held.id AND "endedAt" IS NULL ORDER BY "startedAt" DESC, id LIMIT 1) AS run
        FROM agents FULL JOIN (SELECT id, agent, data FROM items WHERE agent IS NOT NULL) AS held ON held.agent = agents.id
        WHERE status <> 'retired' OR held.id IS NOT NULL ORDER BY 1`;
      return rows.map(({ item, run, ...agent }) => ({
        ...agent,
        item: item === null ? null : rowOf<ItemRow>({ data: item }),
        run: run === null ? null : rowOf<RunRow>({ data: run }),
      }));
    },
    async runs(item) {
      const rows = await db.run.findMany({
        where: { stream: storable(item) },
        orderBy: [{ startedAt: "asc" }, { id: "asc" }],
      });
      return rows.map(rowOf<RunRow>);
    },
  };
}

function conditionsOf({ repo, kinds, stages, standing, search, parent, pull }: ItemFilter): Condition[] {
  return [
    repo && sql`repo = ${storable(repo)}`,
    kinds && sql`kind = ANY (${kinds})`,
    !!stages?.length && sql`stage = ANY (${stages.map(storable)})`,
    standing && sql`standing = ${storable(standing)}`,
    ...wordsOf(search).map(itemMatches),
    parent !== undefined && sql`parent = ${parent}`,
    pull !== undefined && sql`pull = ${pull}`,
  ];
}
