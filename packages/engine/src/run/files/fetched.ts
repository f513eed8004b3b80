import type { GivenFile, ItemKey, MissingFile } from "@checkweigh/domain";
import { messageOf, type Engine } from "../../engine";

export interface Fetching {
  engine: Engine;
  key: ItemKey;
  signal: AbortSignal;
}

export type Fetched = (GivenFile & { content: string | Uint8Array }) | MissingFile;

/** Whatever goes wrong costs that one file, and never the run. */
export async function orMissing<T>(
  file: Omit<MissingFile, "why">,
  fetch: () => Promise<T>,
): Promise<T | MissingFile> {
  try {
    return await fetch();
  } catch (error) {
    return { ...file, why: messageOf(error) };
  }
}
