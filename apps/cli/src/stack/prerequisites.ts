import type { Settings } from "@checkweigh/engine";
import { readinessOf } from "@checkweigh/runners";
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
  const { status, detail, advice } = runner ? readinessOf(runner, process.env) : {};
  if (advice) console.error(advice);
  if (!status || status === "ready") return;
  const ready = Object.entries(runners).filter(([, one]) => readinessOf(one, process.env).status === "ready");
  const other =
    ready.length > 0 ? `--runner ${ready.map(([name]) => name).join(" or ")}` : "--runner-command";
  console.error(`Runs on ${CHECKWEIGH_RUNNER} will fail. ${detail}\nOr start with ${other}.`);
}
