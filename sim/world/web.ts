import { SECOND } from "@checkweigh/domain";
import { createDesk, type Change, type Desk } from "@checkweigh/engine";
import { REPO } from "../ports/github/hub";
import { Process } from "./process";
import { engineOf, reportError } from "./worker";
import type { World } from "./world";

/** The web app, which takes webhooks and people's answers. It is started again when it has died. */
export class Web {
  private running: { process: Process; desk: Desk } | null = null;

  constructor(private readonly world: World) {}

  ask(request: (desk: Desk) => Promise<unknown>): void {
    if (!this.running || this.running.process.isDead) {
      const process = new Process(this.world, "web");
      this.running = { process, desk: createDesk(engineOf(this.world, process)) };
    }
    request(this.running.desk).catch((error: unknown) => reportError(this.world, error));
  }

  /** A delay reorders it among the others. */
  sendWebhook(changes: Change[]): void {
    const { world } = this;
    if (!world.setup.hasWebhooks || changes.length === 0 || world.strikes("lostWebhook")) return;
    for (let copies = world.strikes("doubledWebhook") ? 2 : 1; copies > 0; copies -= 1) {
      const delay = world.random.between(50, world.strikes("delayedWebhook") ? 60 * SECOND : 500);
      world.time.after(delay, () => this.ask((desk) => desk.notice(REPO, changes)));
    }
  }
}
