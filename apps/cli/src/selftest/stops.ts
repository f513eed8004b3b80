import { whenNpmEnds } from "../stack/lifetime";

export type Stops = Record<"cases" | "cleanUp", AbortSignal>;

/** Under npm, one Ctrl-C arrives twice. */
const SAME_REQUEST_MS = 2000;

/** The first request to stop ends the cases, and a later one the clean-up. */
export function listenForStops(): Stops {
  const [cases, cleanUp] = [new AbortController(), new AbortController()];
  let firstAt: number | undefined;
  function stop(): void {
    firstAt ??= Date.now();
    cases.abort();
    if (Date.now() - firstAt > SAME_REQUEST_MS) cleanUp.abort();
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  whenNpmEnds(() => cases.abort());
  return { cases: cases.signal, cleanUp: cleanUp.signal };
}
