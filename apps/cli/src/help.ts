import type { Command } from "commander";

/** The commands by task, in the order of `--help`. */
const GROUPS = {
  "Get started:": "demo init start login-link doctor selftest",
  "See what is going on:": "status inbox watch diff logs plan prompt",
  "Decide:": "approve reject answer resolve",
  "Steer the work:": "propose stop retry abandon train pause resume agent",
  "Work on an issue by hand:": "peek pop land proof",
  "Manage repositories and their policy:": "connect disconnect secret config what-if",
  "Deploy, and keep the data:": "worker web migrate backup restore export import rebuild forget",
  "Read files:": "body verify",
};

/** Commander lists groups and commands in the order of registration, so the commands are put in order too. */
export function groupHelp(program: Command): void {
  const order = Object.values(GROUPS).join(" ").split(" ");
  for (const [heading, names] of Object.entries(GROUPS))
    for (const command of program.commands)
      if (names.split(" ").includes(command.name())) command.helpGroup(heading);
  (program.commands as Command[]).sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
  program.commandsGroup("Help:").helpCommand("help [command]", "show a command's options");
}
