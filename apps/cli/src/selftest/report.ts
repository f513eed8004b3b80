import type { Result } from "@checkweigh/selftest";
import type { Versions } from "./versions";

export interface Report {
  /** Nothing failed, the run was not stopped, and the clean-up is complete. */
  ok: boolean;
  stopped: boolean;
  forge: string;
  repo: string;
  versions: Versions;
  results: Result[];
  notRemoved: string[];
}

const LABELS = { passed: "passed ", failed: "FAILED ", skipped: "skipped" };

export function headOf({ forge, repo, versions }: Pick<Report, "forge" | "repo" | "versions">): string[] {
  const { checkweigh, node, git, system, forge: told } = versions;
  return [
    `Self-test of ${repo} on ${forge}${told ? `, version ${told}` : ""}`,
    `Checkweigh ${checkweigh}, Node.js ${node}, git ${git}, ${system}`,
    "",
  ];
}

export function linesOf({ group, name, status, reason }: Result): string[] {
  return [`${LABELS[status]}  ${group}: ${name}`, ...(reason ? [`         ${reason}`] : [])];
}

export function footOf({ results, stopped, notRemoved }: Report): string[] {
  const having = (status: Result["status"]) => results.filter((result) => result.status === status);
  const counts = (["passed", "failed", "skipped"] as const).map(
    (status) => `${having(status).length} ${status}`,
  );
  return [
    "",
    ...notRemoved.map((what) => `Could not remove ${what}`),
    notRemoved.length > 0 ? "The next run tries again." : "Cleaned up.",
    "Closed issues and pull requests, labels and the default branch's history stay until you delete the repository.",
    "",
    ...having("failed").map(({ group, name }) => `Failed: ${group}: ${name}`),
    `${stopped ? "Stopped: " : ""}${counts.join(", ")}. A skipped case was not tested.`,
  ];
}
