import { markerOf } from "../../rules/marks/markers";
import { DAY, elapsed, isAfter, type Instant } from "../../words/instant";
import type { Comment } from "../../words/snapshot/people";
import { isHandled, recordId } from "../handled";
import { isActive } from "../life";
import type { Veto } from "../plan/veto";
import type { ItemState } from "../state";
import { wasRefused, wasTakenElsewhere } from "./answered";

export const SLASH_COMMANDS = {
  issue: ["lfg", "fix", "ask", "approve", "reject", "pivot", "retry", "reset", "stop"],
  discussion: ["research", "plan", "retry", "stop"],
} as const;

export type SlashName<On extends keyof typeof SLASH_COMMANDS> = (typeof SLASH_COMMANDS)[On][number];

export interface Slash<Name extends string = string, From extends Comment = Comment> {
  name: Name;
  text: string;
  comment: From;
  /** One of our replies says why it was not done. */
  isRefused: boolean;
  /** Its author has no write access, and one of our replies has refused them before. */
  isFromToldOutsider: boolean;
}

/** The word of a comment that opens as a command does, in lower case, whether or not it is one of ours. */
export function slashWordOf(body: string): string | undefined {
  return /^\/([a-z][a-z-]{0,29})(?=\s|$)/i.exec(body.trim())?.[1]?.toLowerCase();
}

/** A command opens its comment. */
export function parseSlash<On extends keyof typeof SLASH_COMMANDS>(
  on: On,
  body: string,
): { name: SlashName<On>; text: string } | null {
  const trimmed = body.trim();
  const word = slashWordOf(trimmed);
  const name = (SLASH_COMMANDS[on] as readonly SlashName<On>[]).find((known) => known === word);
  return name ? { name, text: trimmed.slice(name.length + 1).trim() } : null;
}

/** On an issue or a pull request, a mention of our bot is a `/fix`, unless a command follows it. */
export function commandIn<On extends keyof typeof SLASH_COMMANDS>(
  on: On,
  { body, mention }: Pick<Comment, "body" | "mention">,
): { name: SlashName<On>; text: string } | null {
  const trimmed = body.trim();
  if (!mention || on !== "issue" || slashWordOf(trimmed)) return parseSlash(on, trimmed);
  const text = trimmed.startsWith(mention) ? trimmed.slice(mention.length).replace(/^[\s,:]+/, "") : trimmed;
  return parseSlash(on, slashWordOf(text) ? text : `/fix ${text}`);
}

/** `/approve` and `/reject` are taken alike for every kind of item. */
export function isVerdict({ name }: Pick<Slash, "name">): boolean {
  return name === "approve" || name === "reject";
}

/** An older command is ignored, so that connecting a repository does not carry out those in its history. */
const MAX_AGE = 7 * DAY;

/** Every command from a person, oldest first. */
export function slashesIn<On extends keyof typeof SLASH_COMMANDS, From extends Comment>(
  on: On,
  comments: From[],
): Slash<SlashName<On>, From>[] {
  const told = new Set<string>();
  const replies = comments.filter((comment) => markerOf(comment));
  return comments
    .filter((comment) => !comment.author.isBot && !markerOf(comment))
    .sort((a, b) => elapsed(b.createdAt, a.createdAt))
    .flatMap((comment) => {
      const slash = commandIn(on, comment);
      if (!slash) return [];
      const { login, canWrite } = comment.author;
      const isFromToldOutsider = !canWrite && told.has(login);
      const isRefused = wasRefused(comment, replies);
      if (isRefused) told.add(login);
      return [{ ...slash, comment, isRefused, isFromToldOutsider }];
    });
}

/** The commands that neither this server nor an earlier one has dealt with, oldest first. */
export function pendingSlashes<On extends keyof typeof SLASH_COMMANDS, From extends Comment>(
  on: On,
  comments: From[],
  state: ItemState,
  now: Instant,
): Slash<SlashName<On>, From>[] {
  return slashesIn(on, comments).filter(
    ({ name, comment, isRefused, isFromToldOutsider }) =>
      !isHandled(state, recordId(comment)) &&
      (elapsed(comment.createdAt, now) < MAX_AGE ||
        isDuringWork(comment, state) ||
        isPlanned(comment, state)) &&
      !isRefused &&
      !wasTakenElsewhere(name, comment, state) &&
      // Such a command is only noted as ignored, which is no reason to make an item.
      !(isFromToldOutsider && !state.token),
  );
}

/** What is said of work in progress does not lapse, however long a pause or an outage keeps it from being read. */
function isDuringWork({ createdAt }: Comment, state: ItemState): boolean {
  return isActive(state) && state.startedAt !== null && !isAfter(state.startedAt, createdAt);
}

/** A command whose plan waits for an approval does not lapse, however long that takes. */
function isPlanned(comment: Comment, { step }: ItemState): boolean {
  return (step?.plan.facts ?? []).some((fact) => "ids" in fact && fact.ids.includes(recordId(comment)));
}

/** The ids of the comments in which someone with write access gave this command. */
export function writersAsking(slashes: Slash[], wanted: string): string[] {
  return slashes
    .filter(({ name, comment }) => name === wanted && comment.author.canWrite)
    .map(({ comment }) => comment.id);
}

/** A writer's `/stop` counts from the moment that it is seen, before the step that takes it. */
export function stopsAmong(slashes: Slash[]): Veto[] {
  return slashes
    .filter(({ name, comment }) => name === "stop" && comment.author.canWrite)
    .map(({ comment }) => ({ cause: "stop", summary: `${comment.author.login} said /stop.` }));
}
