import { SECOND } from "@checkweigh/domain";
import { createOperations, type Change, type Operations, type Engine } from "@checkweigh/engine";
import { REPO } from "../ports/github/hub";
import { Process } from "./process";
import { engineOf, reportError } from "./worker";
import type { World } from "./world";

type Request<Reply> = (operations: Operations, engine: Engine) => Promise<Reply>;

interface Server {
  process: Process;
  engine: Engine;
  operations: Operations;
  died: Promise<null>;
}

/** The web app, which takes webhooks and people's answers. It is started again when it has died. */
export class Web {
  private running: Server | null = null;

  constructor(private readonly world: World) {}

  ask(request: Request<unknown>): void {
    void this.attempt(request);
  }

  /** Asks again until there is a reply, as a person would. */
  async insist<Reply>(request: Request<Reply>): Promise<Reply> {
    for (;;) {
      const outcome = await this.attempt(request);
      if (outcome) return outcome.reply;
      await this.world.time.sleep(5 * SECOND);
    }
  }

  /** Null if the request failed, or the process died. */
  private attempt<Reply>(request: Request<Reply>): Promise<{ reply: Reply } | null> {
    if (!this.running || this.running.process.isDead) this.running = this.start();
    const { operations, engine, died } = this.running;
    const answered = request(operations, engine).then(
      (reply) => ({ reply }),
      (error: unknown) => {
        reportError(this.world, error);
        return null;
      },
    );
    return Promise.race([answered, died]);
  }

  private start(): Server {
    const process = new Process(this.world, "web");
    const engine = engineOf(this.world, process);
    const died = new Promise<null>((resolve) => (process.onSilence = () => process.isDead && resolve(null)));
    return { process, engine, operations: createOperations(engine), died };
  }

  /** A delay reorders it among the others. */
  sendWebhook(changes: Change[]): void {
    const { world } = this;
    if (!world.setup.hasWebhooks || changes.length === 0 || world.strikes("lostWebhook")) return;
    for (let copies = world.strikes("doubledWebhook") ? 2 : 1; copies > 0; copies -= 1) {
      const delay = world.random.between(50, world.strikes("delayedWebhook") ? 60 * SECOND : 500);
      world.time.after(delay, () => this.ask((operations) => operations.notice(REPO, changes)));
    }
  }
}
