import { hashOf } from "../../words/hash";

const OUR_BLOCK = /<!-- checkweigh:begin -->[\s\S]*?<!-- checkweigh:(description-\w+) -->/;

/** Puts our text into a pull request's description, in a marked block. What people wrote around it stays. */
export function describedAs(text: string, current: string, title = ""): { body: string; marker: string } {
  const marker = `description-${hashOf(title + text).slice(0, 10)}`;
  const block = `<!-- checkweigh:begin -->\n\n${text}\n\n<!-- checkweigh:${marker} -->`;
  return { marker, body: withBlockOf(block, current) };
}

/** `current`, with our block as `planned` has it. */
export function withBlockOf(planned: string, current: string): string {
  const block = OUR_BLOCK.exec(planned)?.[0] ?? planned;
  if (OUR_BLOCK.test(current)) return current.replace(OUR_BLOCK, () => block);
  return current ? `${current}\n\n${block}` : block;
}

/** The text that `describedAs` was given; null if the description has no block of ours. */
export function describedText(body: string): string | null {
  const block = OUR_BLOCK.exec(body)?.[0].replaceAll("\r\n", "\n");
  return block?.slice(block.indexOf("-->") + "-->".length, block.lastIndexOf("<!--")).trim() ?? null;
}

export function descriptionMarker(body: string): string | null {
  return OUR_BLOCK.exec(body)?.[1] ?? null;
}
