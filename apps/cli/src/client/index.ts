import type { Command } from "commander";
import { RESOLUTIONS } from "./arguments";
import type { Options } from "./commands/context";

type Actions = typeof import("./commands/all");

/** The commands that talk to a running Checkweigh. Their code loads only when one runs. */
export function registerClientCommands(program: Command): void {
  function add(usage: string, description: string, action: keyof Actions, parent = program): Command {
    return parent
      .command(usage)
      .description(description)
      .option("--json", "print only JSON")
      .action(async function (this: Command) {
        const [actions, { run }] = await Promise.all([
          import("./commands/all"),
          import("./commands/context"),
        ]);
        process.exitCode = await run(actions[action], this.args, this.opts<Options>());
      });
  }
  const reason = ["--reason <text>", "why; it is recorded"] as const;
  const repo = ["--repo <owner/name>", "the repository (default: the only one)"] as const;

  add("status", "show the items and the agents", "status").option("--all", "list every finished item too");
  add("inbox", "show what waits for a person", "inbox");
  add("diff <id> [path]", "list the files that an approval changes, or show one's diff", "diff");
  add("logs <item>", "print the transcripts and test output of an item's runs and proofs", "logs").option(
    "-f, --follow",
    "keep printing until the item is finished",
  );
  add("watch", "follow the inbox, the items and the events live, and decide entries by key", "watch").option(
    "--after <cursor>",
    "start after this event; 0 replays the whole log (default: from now)",
  );
  add("approve <ids...>", "approve plans or proposals; exit 1 if one is stale", "approve").option(...reason);
  add("reject <ids...>", "reject plans or proposals; exit 1 if one is stale", "reject").option(...reason);
  add("answer <id> <text...>", "answer an agent's question", "answer");
  add("resolve <id> <choice>", `settle an inbox entry: ${RESOLUTIONS.join(", ")}`, "resolve").option(
    ...reason,
  );
  add("stop <item>", "stop work on owner/repo#123, ending its run", "stop");
  add("retry <item>", "take up a stopped or stuck item again", "retry");
  add("abandon <item>", "give up on an item", "abandon");
  add("plan <item>", "show an item's next plan, or why it waits; writes nothing", "plan");
  add("prompt <item>", "print what an item's next run would be told; exit 1 if none is next", "prompt");
  add("propose <objective...>", "file an issue and start it with a proposal", "propose").option(...repo);
  add("what-if <file>", "list the past decisions that another .checkweigh.yml would change", "whatIf")
    .option("--since <when>", "a date such as 2026-01-31, or an age such as 30d or 12h")
    .option("--repo <owner/name>", "only this repository");
  add("train [repo]", "send the train now", "train");
  add("pause [repo]", "pause a repository, or everything", "pause");
  add("resume [repo]", "end that pause", "resume");
  const agent = program.command("agent").description("manage the agents");
  add("add [count]", "add agents", "addAgents", agent);
  add("pause <agent>", "have it give up its item before the next run", "pauseAgent", agent);
  add("drain <agent>", "have it finish its item and take no other", "drainAgent", agent);
  add("resume <agent>", "have it take work again", "resumeAgent", agent);

  const clone = ["--repo <owner/name>", "the repository (default: this clone's origin)"] as const;
  add("peek", "show the issues that are next in the queue", "peek").option(...clone);
  add("pop [issue]", "take the next issue yourself, and check out its branch here", "pop").option(...clone);
  add("land", "push this branch and hand its issue in", "land").option(...clone);

  add("connect <repo>", "connect a repository, for the first time or again", "connect");
  add(
    "disconnect <repo>",
    "end all work there and delete its secrets, without asking; keeps its history",
    "disconnect",
  );
  add("rebuild", "make every projection again from the event log", "rebuild");
  add("export [file]", "write the event log as JSON Lines (default: to standard output)", "exportLog");
  add("import <file>", "load an export into a server with no items; - is standard input", "importLog");
  add("forget <item>", "delete a finished item's events, patches and transcripts", "forget");

  const secret = program.command("secret").description("manage the secrets that set-up scripts get");
  add("set <name>", "set a secret to what comes on standard input", "setSecret", secret).option(...repo);
  add("remove <name>", "remove a secret", "removeSecret", secret).option(...repo);
  add("list", "list the secrets' names", "listSecrets", secret).option(...repo);
}
