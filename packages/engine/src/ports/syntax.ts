import type { SourceOutline } from "@checkweigh/domain";

export interface SourceFile {
  /** Its extension gives the language. */
  path: string;
  text: string;
  /** The first and last line, counted from 1, of each stretch to make mutants of. */
  mutate: [number, number][];
}

/** Parses untrusted source code, away from the caller's thread. */
export interface Syntax {
  /** One answer for each file: null if parsing it crashed, or was not done within the time. */
  outline(files: SourceFile[], timeLimitMs: number, signal: AbortSignal): Promise<(SourceOutline | null)[]>;
}
