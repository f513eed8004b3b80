import { AS_PREDICTED, JUDGED, type ItemRow, type StepRow } from "@checkweigh/domain";
import type { Queries, Store } from "@checkweigh/engine";
import { rowOf, storable } from "../database/columns";
import type { Database } from "../database/connect";
import { Prisma } from "../generated/client";
import { newestFirst, pageOf, sql, type Listed } from "./paging";
import { anyOf, hasTrigram, stepMatches, wordsOf } from "./search";

const RECORD_LENGTH = 200;

export function stepQueries(
  db: Database,
): Pick<Queries & Store, "steps" | "step" | "stepCounts" | "transitionRecord" | "totals"> {
  return {
    async steps({ id, item, repo, risks, statuses, search, since, ...paging }) {
      const [firstWord, ...otherWords] = wordsOf(search);
      const filters = [
        ...otherWords.map((word) => anyOf(stepMatches(word))),
        id && sql`id = ${storable(id)}`,
        item && sql`stream = ${storable(item)}`,
        repo && sql`repo = ${storable(repo)}`,
        !!risks?.length && sql`risk = ANY (${risks})`,
        !!statuses?.length && sql`status = ANY (${statuses})`,
        since && sql`"plannedAt" >= ${new Date(since)}`,
      ];
      const pageWhere = (match?: Prisma.Sql): Prisma.Sql =>
        sql`(SELECT id, stream, "plannedAt" AS time FROM steps ${newestFirst(sql`"plannedAt"`, sql`id`, paging, [...filters, match])})`;
      const pageMatching = (word: string): Prisma.Sql => {
        const ways = stepMatches(word);
        // No index serves an OR across two tables, so each way to match finds a page of its own.
        return hasTrigram(word)
          ? sql`(${Prisma.join(ways.map(pageWhere), " UNION ")} ORDER BY time DESC, id DESC LIMIT ${paging.limit + 1})`
          : pageWhere(anyOf(ways));
      };
      const found = await db.$queryRaw<(Listed & { item: string })[]>`
        SELECT page.*, steps.data, items.data AS item FROM ${firstWord ? pageMatching(firstWord) : pageWhere()} AS page
        JOIN steps USING (id) JOIN items ON items.id = page.stream ORDER BY time DESC, page.id DESC`;
      return pageOf(found, paging, (one) => {
        const { title, number } = rowOf<ItemRow>({ data: one.item });
        return { ...rowOf<StepRow>(one), title, number };
      });
    },
    async stepCounts() {
      const groups = await db.step.groupBy({ by: "status", _count: true });
      return Object.fromEntries(groups.map(({ status, _count }) => [status, _count]));
    },
    async step(id) {
      const row = await db.step.findUnique({ where: { id: storable(id) }, select: { data: true } });
      return row && rowOf<StepRow>(row);
    },
    async transitionRecord(repo, transition) {
      const [record] = await db.$queryRaw<[{ asPredicted: number; total: number }]>`
        SELECT count(*) FILTER (WHERE status = ANY (${AS_PREDICTED}))::int AS "asPredicted", count(*)::int AS total FROM (
          SELECT status FROM steps WHERE repo = ${repo} AND transition = ${transition} AND status = ANY (${JUDGED})
          ORDER BY "plannedAt" DESC LIMIT ${RECORD_LENGTH}) AS newest`;
      return record;
    },
    async totals(since) {
      const gte = new Date(since);
      const [merged, { _sum }, judged] = await Promise.all([
        db.item.count({ where: { kind: "issue", outcome: "merged", updatedAt: { gte } } }),
        db.run.aggregate({ where: { startedAt: { gte } }, _sum: { usd: true, tokens: true } }),
        db.step.groupBy({
          by: "status",
          where: { status: { in: JUDGED }, plannedAt: { gte } },
          _count: true,
        }),
      ]);
      const count = (statuses: string[]): number =>
        judged.reduce((sum, { status, _count }) => sum + (statuses.includes(status) ? _count : 0), 0);
      return {
        merged,
        usd: _sum.usd ?? 0,
        tokens: _sum.tokens ?? 0,
        judged: count(JUDGED),
        asPredicted: count(AS_PREDICTED),
      };
    },
  };
}
