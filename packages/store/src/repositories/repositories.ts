import type { RepoRow } from "@checkweigh/domain";
import type { Store } from "@checkweigh/engine";
import { rowOf } from "../database/columns";
import type { Database } from "../database/connect";

export function repositories(db: Database): Pick<Store, "repos" | "pollCursor" | "savePollCursor"> {
  return {
    async repos(which) {
      const rows = (await db.repo.findMany({ orderBy: { id: "asc" } })).map(rowOf<RepoRow>);
      return rows.filter(({ disconnectedBy }) => which === "all" || !disconnectedBy);
    },
    async pollCursor(repo) {
      return (await db.pollCursor.findUnique({ where: { repo } }))?.cursor ?? null;
    },
    async savePollCursor(repo, cursor) {
      await db.pollCursor.upsert({ where: { repo }, create: { repo, cursor }, update: { cursor } });
    },
  };
}
