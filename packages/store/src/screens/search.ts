import { searchable } from "../database/columns";
import type { Prisma } from "../generated/client";
import { sql } from "./paging";

/** Whether the trigram indexes can serve it. For other text, they are slower than reading every row. */
export function hasTrigram(search: string): boolean {
  return /[a-z0-9]{3}/i.test(search);
}

export function contains(column: Prisma.Sql, search: string): Prisma.Sql {
  const text = searchable(search.trim());
  return hasTrigram(text)
    ? sql`${column} LIKE ${`%${text.replace(/[\\%_]/g, "\\$&")}%`}`
    : sql`strpos(${column}, ${text}) > 0`;
}

/** By title, or by number with or without its `#`. */
export function itemMatches(search: string): Prisma.Sql {
  const byTitle = contains(sql`items.search`, search);
  const digits = /^#?(\d{1,15})$/.exec(search.trim())?.[1];
  return digits ? sql`(${byTitle} OR items.number = ${Number(digits)})` : byTitle;
}
