import { searchable } from "../database/columns";
import { Prisma } from "../generated/client";
import { sql } from "./paging";

/** Each must match, in any order. The first is the one that an index finds fastest. */
export function wordsOf(search = ""): string[] {
  const words = new Set(searchable(search).split(/\s+/).filter(Boolean));
  return [...words].sort((a, b) => Number(hasTrigram(b)) - Number(hasTrigram(a)) || b.length - a.length);
}

/** Whether the trigram indexes can serve it. For other text, they are slower than reading every row. */
export function hasTrigram(word: string): boolean {
  return /[a-z0-9]{3}/.test(word);
}

export function anyOf(conditions: Prisma.Sql[]): Prisma.Sql {
  return sql`(${Prisma.join(conditions, " OR ")})`;
}

function contains(column: Prisma.Sql, word: string): Prisma.Sql {
  return hasTrigram(word)
    ? sql`${column} LIKE ${`%${word.replace(/[\\%_]/g, "\\$&")}%`}`
    : sql`strpos(${column}, ${word}) > 0`;
}

/** By title, or as `3`, `#3`, `name#3`, `owner/name#3` or `owner/name`. The number may be its pull request's. */
export function itemMatches(word: string): Prisma.Sql {
  const ways = [contains(sql`items.search`, word)];
  const [, repo, digits] = /^(?:([^#]*)#)?(\d{1,15})$/.exec(word) ?? [];
  const inRepo = repo
    ? sql`${repo} IN (lower(items.repo), split_part(lower(items.repo), '/', 2))`
    : sql`true`;
  if (digits) ways.push(sql`(${Number(digits)} IN (items.number, items.pull) AND ${inRepo})`);
  else if (word.includes("/")) ways.push(sql`lower(items.repo) = ${word}`);
  return anyOf(ways);
}

/** Each way in which a word can match a step: by its own text, by its item, or as the start of its plan's hash. */
export function stepMatches(word: string): Prisma.Sql[] {
  return [
    contains(sql`search`, word),
    sql`stream IN (SELECT id FROM items WHERE ${itemMatches(word)})`,
    // The range is for the index, which serves no LIKE under a language's collation.
    ...(/^[0-9a-f]{6,}$/.test(word)
      ? [sql`(hash BETWEEN ${word} AND ${`${word}g`} AND starts_with(hash, ${word}))`]
      : []),
  ];
}
