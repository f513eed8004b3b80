import type { WakeUp } from "@checkweigh/engine/workflow";
import { condition, defineSignal, setHandler } from "@temporalio/workflow";

/** The only signal. It carries nothing: it says to look again. */
export const wake = defineSignal("wake");

export function listenForWakeUps(): WakeUp {
  const wakeUp = { isPending: false };
  setHandler(wake, () => void (wakeUp.isPending = true));
  return wakeUp;
}

export async function waitForWakeUp(wakeUp: WakeUp, ms: number | null, summary: string): Promise<void> {
  const isWoken = (): boolean => wakeUp.isPending;
  await (ms === null ? condition(isWoken) : condition(isWoken, ms, { summary }));
}
