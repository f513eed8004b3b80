import { hashOf } from "../plan/hash";

const OUR_BLOCK = /<!-- checkweigh:begin -->[\s\S]*?<!-- checkweigh:(description-\w+) -->/;

/** Puts our text into a pull request's description, in a marked block. What people wrote around it stays. */
export function describedAs(text: string, current: string): { body: string; marker: string } {
  const marker = `description-${hashOf(text).slice(0, 10)}`;
  const block = `<!-- checkweigh:begin -->\n\n${text}\n\n<!-- checkweigh:${marker} -->`;
  if (OUR_BLOCK.test(current)) return { marker, body: current.replace(OUR_BLOCK, () => block) };
  return { marker, body: current ? `${current}\n\n${block}` : block };
}

export function descriptionMarker(body: string): string | null {
  return OUR_BLOCK.exec(body)?.[1] ?? null;
}
