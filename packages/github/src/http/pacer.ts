import { SECOND } from "@checkweigh/domain";

export type Pace = <T>(write: () => Promise<T>) => Promise<T>;

export const unpaced: Pace = (write) => write();

/** Sends this process's writes one at a time, a second apart. The limits per minute and hour are the engine's. */
export function createPacer(): Pace {
  let line: Promise<unknown> = Promise.resolve();
  let nextStart = 0;

  return (write) => {
    const turn = line.then(async () => {
      const wait = Math.min(nextStart - Date.now(), SECOND);
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
      nextStart = Date.now() + SECOND;
      return write();
    });
    line = turn.catch(() => undefined);
    return turn;
  };
}
