import type { Files } from "../ports/git";

/** A file with this text fails the tests. */
export const BROKEN = "Broken\n";
/** A file with this text passes everywhere but in the checks of a base. */
export const FRAGILE = "Fragile\n";

const NEEDS = "Needs ";

/** The text of a test that fails without the file at `path`. */
export function testOf(path: string): string {
  return `${NEEDS}${path}\n`;
}

export function passesTests(files: Files): boolean {
  const fails = (text: string): boolean =>
    text === BROKEN || (text.startsWith(NEEDS) && !(text.slice(NEEDS.length, -1) in files));
  return !Object.values(files).some(fails);
}

export function passesOnBase(files: Files): boolean {
  return passesTests(files) && !Object.values(files).includes(FRAGILE);
}

/** Whether the head passes, and has a test of something that the base lacks. */
export function isProven(base: Files, head: Files): boolean {
  const texts = Object.values(head);
  return (
    passesTests(head) && Object.keys(head).some((path) => !(path in base) && texts.includes(testOf(path)))
  );
}
