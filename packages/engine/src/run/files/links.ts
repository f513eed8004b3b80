import {
  isAfter,
  issueId,
  issueStream,
  linkedText,
  MOST_FILES,
  pinnedOf,
  type Instant,
  type Pinned,
  type Sources,
} from "@checkweigh/domain";
import { orMissing, type Fetched, type Fetching } from "./fetched";

/** Each linked issue, with the images that it shows. Its own links are not followed. */
export function fetchLinks(
  fetching: Fetching,
  sources: Sources,
): Promise<(Fetched & { images?: string[] })[]> {
  const { forge } = fetching.engine;
  return Promise.all(
    sources.links.map((number, index) => {
      const file = { kind: "link", of: `#${number}` } as const;
      return orMissing(file, async () => {
        if (index >= MOST_FILES) return { ...file, why: `Only ${MOST_FILES} links are followed.` };
        const linked = await forge.repo(fetching.key.repo).readLinked(number);
        const pinned = forge.capabilities.editHistory ? null : await pinnedText(fetching, number);
        const seen = linkedText(linked, await acceptedAt(fetching, sources), forge.capabilities, pinned);
        if ("withheld" in seen) return { ...file, why: seen.withheld };
        const name = `${linked.isPull ? "pull" : "issue"}-${number}.md`;
        return { ...file, name, content: seen.text, images: seen.images };
      });
    }),
  );
}

async function pinnedText({ engine, key }: Fetching, number: number): Promise<Pinned | null> {
  const { state } = await engine.store.load(issueStream, issueId(key.repo, number));
  return pinnedOf(state.work.intake);
}

/** A phase links to its parent, and would otherwise be a way round the parent's pinned text. */
async function acceptedAt(fetching: Fetching, { acceptedAt: own, phaseOf }: Sources): Promise<Instant> {
  if (!phaseOf) return own;
  const parents = (await pinnedText(fetching, phaseOf))?.at;
  return parents && isAfter(own, parents) ? parents : own;
}
