import { HOUR, MINUTE, SECOND } from "@checkweigh/domain";
import { Unavailable } from "@checkweigh/engine";

export type Pace = <T>(write: () => Promise<T>) => Promise<T>;

/** GitHub's limits on creating content. */
const WINDOWS = [
  { span: HOUR, most: 500, name: "an hour" },
  { span: MINUTE, most: 80, name: "a minute" },
];

export const unpaced: Pace = (write) => write();

/** Sends writes one at a time, a second apart. They count from when they join the line, which keeps it short. */
export function createPacer(): Pace {
  let admitted: number[] = [];
  let line: Promise<unknown> = Promise.resolve();
  let nextStart = 0;

  function admit(now: number): void {
    admitted = admitted.filter((at) => at > now - HOUR);
    for (const { span, most, name } of WINDOWS) {
      const freeAt = (admitted.at(-most) ?? -Infinity) + span;
      if (freeAt <= now) continue;
      const retryAt = new Date(freeAt).toISOString();
      throw new Unavailable(`GitHub allows ${most} writes ${name}. Writing goes on at ${retryAt}.`, retryAt);
    }
    admitted.push(now);
  }

  return async (write) => {
    admit(Date.now());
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
