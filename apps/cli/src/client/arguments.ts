import { UsageError } from "../usage-error";

export const RESOLUTIONS = [
  "verify-again",
  "retry",
  "accept",
  "rollback",
  "abandon",
  "more-rounds",
  "start-over",
  "dismiss",
];

/** The API's verb for a choice, however its words are joined or capitalised. */
export function verbOf(choice: string): string {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const found = RESOLUTIONS.find((one) => letters(one) === letters(choice));
  if (!found) throw new UsageError(`"${choice}" is not a choice. Use one of: ${RESOLUTIONS.join(", ")}.`);
  return found.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function choiceOf(verb: string): string {
  return verb.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

const REPO = String.raw`[\w-]+/(?!\.+(?:$|[#/]))[\w.-]+`;
const ITEM_FORMS = [
  new RegExp(String.raw`^(${REPO})?#(\d+)$`),
  /^()(\d+)$/,
  new RegExp(String.raw`^https?://[^?#]+?/(${REPO})/(?:issues|discussions|pulls?)/(\d+)/?(?:[#?].*)?$`, "i"),
];

/** Reads `owner/repo#123`, an issue's URL, or a bare number, which leaves the repository open. */
export function parseItem(text: string): { repo: string | undefined; number: number } {
  const [, repo, digits] = ITEM_FORMS.map((form) => form.exec(text.trim())).find(Boolean) ?? [];
  const number = Number(digits);
  if (number >= 1 && number < 2 ** 31) return { repo: repo || undefined, number };
  throw new UsageError(`"${text}" names no item. Write owner/repo#123, or give the issue's URL.`);
}

export function parseRepo(text: string): string {
  if (new RegExp(`^${REPO}$`).test(text.trim())) return text.trim();
  throw new UsageError(`"${text}" names no repository. Write owner/name.`);
}

const UNIT_MS: Record<string, number> = { h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** A date or time with no zone is in UTC. */
export function parseSince(given: string, now: number): string {
  const text = given.trim().toUpperCase();
  const [, count, unit = ""] = /^(\d{1,4}) ?([HDW])$/.exec(text) ?? [];
  if (count) return new Date(now - Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 0)).toISOString();

  const [, day, time = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const instant = new Date(`${day}T${time}${zone}`);
  // Date reads 30 February as a day in March.
  if (day && !Number.isNaN(instant.getTime()) && new Date(day).toISOString().startsWith(day))
    return instant.toISOString();
  throw new UsageError(
    `--since "${given}" is neither a date such as 2026-01-31 nor an age such as 12h, 30d or 4w.`,
  );
}
