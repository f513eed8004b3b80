import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { cacheDir } from "../../../packages/supervisor/src/programs/install";
import { temporaryFolder } from "../project/checkout";
import { withoutSettings } from "../stack";

export interface Server {
  /** As it printed them. */
  loginUrl: string;
  dataDir: string;
  /** Presses Ctrl-C, and waits for it to end. */
  stop(): Promise<void>;
}

/** npm's global folder, in place of the developer's own. Every terminal of this process shares it. */
let prefix: string | undefined;

/** A reader's shell, with data, logins and git settings of its own. */
export class Terminal {
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly cwd: string,
    settings: Record<string, string> = {},
  ) {
    prefix ??= temporaryFolder();
    this.env = {
      ...withoutSettings(process.env),
      PATH: join(prefix, "bin") + delimiter + process.env.PATH,
      npm_config_prefix: prefix,
      npm_config_offline: "true",
      CHECKWEIGH_CACHE: cacheDir(),
      XDG_CONFIG_HOME: temporaryFolder(),
      XDG_DATA_HOME: temporaryFolder(),
      GIT_CONFIG_GLOBAL: "/dev/null",
      ...settings,
    };
  }

  /** Gives what the commands printed, and throws it if one fails. */
  async run(commands: string): Promise<string> {
    const { closed, output } = this.launch(commands);
    const [code] = await closed;
    if (code !== 0) throw new Error(`${commands}\nexited with ${code}:\n${output()}`);
    return output();
  }

  /** Leaves the commands running, once the last of them has printed its login link. */
  async serve(commands: string): Promise<Server> {
    const { child, closed, output } = this.launch(commands);
    // As in a terminal, the whole process group gets the signal.
    const interrupt = () => void (child.pid && process.kill(-child.pid, "SIGINT"));
    process.on("exit", interrupt);
    let hasEnded = false;
    void closed.then(() => {
      hasEnded = true;
      process.off("exit", interrupt);
    });
    async function stop() {
      if (!hasEnded) interrupt();
      await closed;
    }
    while (!hasEnded) {
      const ready = /Log in +(\S+).*Data, logs +(\S+).*Ctrl-C/s.exec(output());
      if (ready) return { loginUrl: ready[1], dataDir: ready[2], stop };
      await Promise.race([once(child.stdout, "data"), closed]);
    }
    throw new Error(`${commands}\nended before it was ready:\n${output()}`);
  }

  private launch(commands: string) {
    const child = spawn("bash", ["-ec", commands], {
      cwd: this.cwd,
      env: this.env,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    let printed = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (chunk) => (printed += chunk));
    return { child, closed: once(child, "close"), output: () => printed };
  }
}
