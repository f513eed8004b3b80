import type { ForgeId } from "@checkweigh/domain";

// Gitea has neither sub-issues nor replies, so the first line of a text of ours says what it belongs to. It comes
// first because a fence that is never closed would hide a later line. Readings leave it out.

const PARENT = /^Part of #(\d+) <!-- checkweigh-parent -->(?:\r?\n){0,2}/;
const THREAD = /^<!-- checkweigh-reply (thread[\d-]+) -->(?:\r?\n){0,2}/;

/** The reference puts the new issue on its parent's timeline, within the write that files it. */
export function underParent(body: string, parent: number): string {
  return `Part of #${parent} <!-- checkweigh-parent -->\n\n${body}`;
}

export function inThread(body: string, thread: ForgeId): string {
  return `<!-- checkweigh-reply ${thread} -->\n\n${body}`;
}

/** Anyone can write such a line, so it counts only in a text by our own account. */
export function splitParent(text: string, isOurs: boolean): { body: string; parent: number | null } {
  const [line = "", parent] = (isOurs && PARENT.exec(text)) || [];
  return { body: text.slice(line.length), parent: parent ? Number(parent) : null };
}

export function splitThread(text: string, isOurs: boolean): { body: string; thread: ForgeId | null } {
  const [line = "", thread = null] = (isOurs && THREAD.exec(text)) || [];
  return { body: text.slice(line.length), thread };
}
