import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { registerClientCommands } from "./client";
import { registerDeployCommands } from "./deploy/commands";
import { registerFileCommands } from "./files";
import { groupHelp } from "./help";
import { registerProofCommand } from "./proof/command";
import { registerSelftestCommand } from "./selftest/command";
import { registerStackCommands } from "./stack/commands";
import { UsageError } from "./usage-error";

const program = new Command("checkweigh")
  .description("Takes issues to merged pull requests with coding agents, verifying every step.")
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride();

registerStackCommands(program);
registerDeployCommands(program);
registerClientCommands(program);
registerFileCommands(program);
registerProofCommand(program);
registerSelftestCommand(program);
groupHelp(program);

// A reader that leaves early, such as `head` or a closed terminal, is no reason to crash.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") process.exitCode = 1;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed it. Only a command's own `error()` call picks its exit code.
    process.exitCode = error.exitCode === 0 || error.code === "commander.error" ? error.exitCode : 2;
  } else {
    console.error(error instanceof Error ? error.message : String(error));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
