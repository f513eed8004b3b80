import { fork, type ChildProcess } from "node:child_process";
import { failed, type Call, type Outcome, type RunProgram } from "./run-program";

export interface Request {
  id: number;
  call: Call;
}

export interface Reply {
  id: number;
  outcome: Outcome;
}

/**
 * Runs programs as children of one small process, the built `spawner-main` at `path`. Node starts a program by forking,
 * which stops the whole of a worker for about 15 ms. The spawner is started when needed and ends with this process.
 */
export function createSpawner(path: string): RunProgram {
  let spawner: Spawner | undefined;
  return async (call) => {
    try {
      if (!spawner?.isAlive) spawner = new Spawner(path);
      return await spawner.run(call);
    } catch (error) {
      return failed(String(error));
    }
  };
}

class Spawner {
  isAlive = true;
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, (outcome: Outcome) => void>();
  private lastId = 0;

  constructor(path: string) {
    this.child = fork(path, {
      env: { NODE_ENV: "production", LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
      execArgv: ["--max-semi-space-size=1"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.child.unref();
    this.child.on("message", ({ id, outcome }: Reply) => this.settle(id, outcome));
    for (const event of ["error", "disconnect"]) this.child.on(event, () => this.lose());
  }

  run(call: Call): Promise<Outcome> {
    const request: Request = { id: ++this.lastId, call };
    return new Promise((resolve) => {
      this.child.send(request);
      this.waiting.set(request.id, resolve);
      this.child.channel?.ref();
    });
  }

  private settle(id: number, outcome: Outcome): void {
    this.waiting.get(id)?.(outcome);
    this.waiting.delete(id);
    if (this.waiting.size === 0) this.child.channel?.unref();
  }

  private lose(): void {
    this.isAlive = false;
    for (const id of this.waiting.keys()) this.settle(id, failed("the process that starts it has ended"));
  }
}
