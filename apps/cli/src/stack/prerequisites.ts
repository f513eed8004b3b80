import type { Settings } from "@checkweigh/engine";
import { executables } from "@checkweigh/supervisor";
import { UsageError } from "../usage-error";
import { requireBuild } from "./layout";

export function checkPrerequisites(): void {
  requireBuild();
  if (executables("git").length === 0)
    throw new UsageError("git is not on PATH. Install it, and start again.");
}

/** Only a warning, since a repository may pick another runner. */
export function warnOfMissingRunner({ runners, CHECKWEIGH_RUNNER }: Settings): void {
  const runner = runners[CHECKWEIGH_RUNNER];
  if (runner && runner.kind !== "command" && !runner.path && executables(runner.kind).length === 0) {
    console.error(
      `${runner.kind} is not on PATH, so runs will fail. Install it, or pass --runner or --runner-command.`,
    );
  }
}
