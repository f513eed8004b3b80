import type { SettledOffer } from "@checkweigh/domain";
import type { Queries } from "@checkweigh/engine";
import { storable } from "../database/columns";
import type { Database } from "../database/connect";

export function offerQueries(db: Database): Pick<Queries, "offers"> {
  return {
    async offers(repo) {
      const rows = await db.$queryRaw<{ id: string; offers: string }[]>`
        SELECT id, offers FROM items WHERE repo = ${storable(repo)} AND offers IS NOT NULL`;
      return rows
        .flatMap(({ id, offers }) =>
          (JSON.parse(offers) as SettledOffer[]).map((one) => ({ ...one, item: id })),
        )
        .sort((a, b) => Date.parse(b.at) - Date.parse(a.at) || b.pull - a.pull);
    },
  };
}
