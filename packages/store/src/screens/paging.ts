import { Refused, type Page, type Paging } from "@checkweigh/engine";
import { storable } from "../database/columns";
import { Prisma } from "../generated/client";

export interface Listed {
  id: string;
  time: Date;
  data: string;
}

export const { sql } = Prisma;

/** A falsy one is left out, so that a filter that may be absent can stand in a list. */
export type Condition = Prisma.Sql | undefined | false | "";

export function whereAll(conditions: Condition[]): Prisma.Sql {
  return sql`WHERE ${Prisma.join([sql`true`, ...conditions.filter((one) => !!one)], " AND ")}`;
}

/** The end of a query for one page, newest first, with one row more to tell whether another follows. */
export function newestFirst(
  time: Prisma.Sql,
  id: Prisma.Sql,
  { after, limit }: Paging,
  filters: Condition[],
): Prisma.Sql {
  const place = after ? placeOf(after) : undefined;
  const conditions = [...filters, place && sql`(${time}, ${id}) < (${place.time}, ${place.id})`];
  return sql`${whereAll(conditions)} ORDER BY ${time} DESC, ${id} DESC LIMIT ${limit + 1}`;
}

export function pageOf<Found extends Listed, Row>(
  found: Found[],
  { limit }: Paging,
  read: (one: Found) => Row,
): Page<Row> {
  const last = found.length > limit ? found[limit - 1] : undefined;
  const next = last ? Buffer.from(`${last.time.getTime()} ${last.id}`).toString("base64url") : null;
  return { rows: found.slice(0, limit).map(read), next };
}

function placeOf(after: string): { time: Date; id: string } {
  const [, ms, id] = /^(\d{1,14}) (.+)$/s.exec(Buffer.from(after, "base64url").toString()) ?? [];
  if (!id)
    throw new Refused("That `after` is not from an earlier page. Pass a page's `next`, or leave it out.");
  return { time: new Date(Number(ms)), id: storable(id) };
}
