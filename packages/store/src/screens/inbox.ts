import type { InboxRow, ItemRow } from "@checkweigh/domain";
import type { Queries, Store } from "@checkweigh/engine";
import { rowOf, storable } from "../database/columns";
import type { Database } from "../database/connect";

export function inboxQueries(db: Database): Pick<Queries & Store, "inbox" | "inboxEntry"> {
  return {
    async inbox() {
      const rows = await db.$queryRaw<{ data: string; item: string | null }[]>`
        SELECT inbox.data, items.data AS item FROM inbox LEFT JOIN items ON items.id = inbox.stream
        WHERE "isOpen" ORDER BY since, inbox.id`;
      return rows.map(({ data, item }) => ({
        ...rowOf<InboxRow>({ data }),
        title: item === null ? null : rowOf<ItemRow>({ data: item }).title,
      }));
    },
    async inboxEntry(id) {
      const row = await db.inboxEntry.findUnique({ where: { id: storable(id) } });
      return row && rowOf<InboxRow>(row);
    },
  };
}
