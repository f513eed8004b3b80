export interface Line {
  path: string;
  /** A removed line has its number in the old file, and any other in the new. */
  isRemoved: boolean;
  number: number;
  /** How it begins. Numbers shift between plans, and between the branch and the merged file that is shown. */
  code: string;
}

export interface LineComment extends Line {
  text: string;
}

export const QUOTED_LENGTH = 200;

export function idOf({ path, isRemoved, number, code }: Line): string {
  return JSON.stringify([path, isRemoved, number, code]);
}

export function placeOf({ path, isRemoved, number }: Line): string {
  return `${path}, ${isRemoved ? "removed " : ""}line ${number}`;
}

export function written(comments: LineComment[]): LineComment[] {
  return comments
    .filter(({ text }) => text.trim())
    .sort((a, b) => a.path.localeCompare(b.path) || a.number - b.number);
}

/** The text of a rejection, as the agent and the receipt get it. */
export function withComments(reason: string, comments: LineComment[]): string {
  const points = written(comments).map(
    (comment) =>
      `On ${placeOf(comment)}, which reads ${JSON.stringify(comment.code.trim())}:\n${comment.text.trim()}`,
  );
  return [reason.trim(), ...points].filter(Boolean).join("\n\n");
}
