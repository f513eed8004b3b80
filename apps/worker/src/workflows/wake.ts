import { condition, defineSignal, setHandler } from "@temporalio/workflow";

/** The only signal. It carries nothing: it says to look again. */
export const wake = defineSignal("wake");

export class Bell {
  hasRung = false;

  constructor() {
    setHandler(wake, () => void (this.hasRung = true));
  }

  async wait(ms: number | null, summary: string): Promise<void> {
    await (ms === null ? condition(() => this.hasRung) : condition(() => this.hasRung, ms, { summary }));
  }
}
