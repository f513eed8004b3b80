import { appendFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import type { Code, Heading, Image } from "mdast";
import { nodesOf, root, textOf } from "../../manual/pages";
import { ownBin, readLogs } from "../stack";
import type { Forge } from "./forges";
import { ShownOutput } from "./shown-output";
import { Terminal, type Server } from "./terminal";

type Part = (Code | Heading | Image)[];
/** Called where the tutorial shows the picture of this name. */
export type AtPicture = (name: string, server: Server) => Promise<void>;

/** The demo's scripted agent stands in for Claude Code, and the forge is polled as often as in the demo. */
const NO_MODEL_AND_NO_WAITING = {
  CHECKWEIGH_RUNNERS: JSON.stringify({
    claude: {
      kind: "command",
      command: `"${process.execPath}" "${join(root, "packages/demo/dist/agent.js")}"`,
    },
  }),
  CHECKWEIGH_POLL_SECONDS: "2",
  CHECKWEIGH_LAG_SECONDS: "3",
  CHECKWEIGH_PACING: "false",
};
/** These only look, so they are repeated until the work has come as far as the tutorial shows. */
const LOOKS = /^checkweigh (inbox|status|logs)\b/;

/** Follows the tutorial up to the reader's own repository. This puts `checkweigh` on the PATH for the rest. */
export function followDemo(atPicture?: AtPicture): Promise<void> {
  return new Reader(new Terminal(root)).follow(parts().demo, atPicture);
}

export function followOwnRepository(forge: Forge, atPicture?: AtPicture): Promise<void> {
  const terminal = new Terminal(forge.clone, { ...NO_MODEL_AND_NO_WAITING, ...forge.settings });
  return new Reader(terminal, forge).follow(parts().own, atPicture);
}

function parts(): { demo: Part; own: Part } {
  const nodes = nodesOf("docs/tutorial.md", "code", "heading", "image");
  const at = nodes.findIndex((node) => node.type === "heading" && textOf(node) === "Connect your repository");
  if (at < 0) throw new Error('The tutorial has no section "Connect your repository".');
  return { demo: nodes.slice(0, at), own: nodes.slice(at) };
}

/** Does what each block of the tutorial says. A kind of block that it does not know is an error, so none is passed over. */
class Reader {
  private readonly shown = new ShownOutput();
  private exports = "";
  private server?: Server;

  constructor(
    private readonly terminal: Terminal,
    private readonly forge?: Forge,
  ) {}

  async follow(part: Part, atPicture?: AtPicture): Promise<void> {
    try {
      for (const node of part) {
        if (node.type === "code") await this.block(node);
        if (node.type === "image" && this.server) await atPicture?.(basename(node.url), this.server);
      }
    } catch (error) {
      if (this.server) console.error(readLogs(join(this.server.dataDir, "logs")));
      throw error;
    } finally {
      await this.server?.stop();
    }
  }

  private async block({ lang, meta, value }: Code): Promise<void> {
    if (lang === "sh") return this.commands(value);
    if (lang === "console") return this.session(value);
    if (lang === "yaml" && this.forge)
      return appendFileSync(join(this.forge.clone, ".checkweigh.yml"), `${value}\n`);
    if (meta === "issue" && this.forge) {
      const [title, ...body] = value.split("\n\n");
      return this.forge.startIssue(title, body.join("\n\n"));
    }
    throw new Error(`The tutorial has a block that this test cannot follow:\n${value}`);
  }

  private async commands(text: string): Promise<void> {
    if (text.startsWith("export ")) return this.export(text);
    // `npm start` builds and then runs the demo. A build would change files under the other tests' servers.
    const commands = text === "npm start" ? `"${process.execPath}" "${ownBin}" demo` : this.exports + text;
    if (text === "npm start" || /^checkweigh start\b.*$(?!\n)/m.test(text))
      this.server = await this.terminal.serve(`${commands} --port 0`);
    else await this.terminal.run(commands);
  }

  /** The tutorial has one such line for each forge. */
  private export(line: string): void {
    if (!this.forge || !line.includes(this.forge.tokenName)) return;
    const filled = Object.entries(this.forge.placeholders).reduce(
      (text, [placeholder, real]) => text.replace(placeholder, real),
      line,
    );
    this.exports += `${filled}\n`;
  }

  /** Commands after `$`, each with lines of its output. */
  private async session(text: string): Promise<void> {
    for (const entry of text.split(/^\$ /m).slice(1)) {
      const [typed, ...lines] = entry.trimEnd().split("\n");
      const command = this.shown.withRealIds(typed);
      const attempt = async () => {
        const printed = await this.terminal.run(command);
        expect(this.shown.missingFrom(printed, lines), `${command} printed:\n${printed}\n`).toEqual([]);
      };
      await (LOOKS.test(command)
        ? expect(attempt).toPass({ intervals: [2000], timeout: 180_000 })
        : attempt());
    }
  }
}
