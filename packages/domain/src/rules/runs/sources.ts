import { z } from "zod";
import { imagesIn, linksIn, type Home } from "../../words/text/references";

/** The most linked issues, images and logs, each, that a run gets. */
export const MOST_FILES = 10;
/** More are listed than are fetched, so that an agent can be told what it lacks. */
const MOST_LISTED = 50;

const Log = z.union([
  z.object({ check: z.string(), job: z.string() }),
  z.object({ command: z.string(), run: z.string() }),
]);
export type LogSource = z.infer<typeof Log>;

/** What is fetched as a run begins, and handed to it as files. Each list has the most wanted first. */
export const Sources = z.object({
  links: z.array(z.int()),
  images: z.array(z.string()),
  logs: z.array(Log),
  /** When a writer accepted the text that has the links. What strangers wrote in those since is withheld. */
  acceptedAt: z.string(),
  /** A phase's parent. A writer accepted only the parent's text, so the parent's time counts if it is earlier. */
  phaseOf: z.int().optional(),
});
export type Sources = z.infer<typeof Sources>;

export interface Mentions extends Pick<Sources, "acceptedAt" | "phaseOf"> {
  home: Home;
  /** The numbers that the run is about, and so has already. */
  own: number[];
  /** What people wrote that the prompt quotes, the most important first. */
  texts: string[];
  logs?: LogSource[];
}

/** Null if there is nothing to fetch. */
export function sourcesOf({ home, own, texts, logs = [], ...trust }: Mentions): Sources | null {
  const listed = <T>(all: T[]): T[] => [...new Set(all)].slice(0, MOST_LISTED);
  const links = listed(
    texts.flatMap((text) => linksIn(text, home)).filter((number) => !own.includes(number)),
  );
  const images = listed(texts.flatMap(imagesIn));
  return links.length + images.length + logs.length > 0
    ? { links, images, logs: listed(logs), ...trust }
    : null;
}
