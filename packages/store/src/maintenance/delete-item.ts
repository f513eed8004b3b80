import { Refused } from "@checkweigh/engine";
import { storable } from "../database/columns";
import type { PrismaClient } from "../generated/client";

export function deleteItem(db: PrismaClient, id: string): Promise<void> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM log_head FOR UPDATE`;
    const item = await tx.item.findUnique({ where: { id: storable(id) }, select: { outcome: true } });
    if (!item) throw new Refused(`There is no item ${id}.`);
    if (item.outcome === null)
      throw new Refused(`${id} is unfinished. Abandon it first, or wait until it ends.`);
    await tx.$executeRaw`SELECT delete_stream(${id})`;
  });
}
