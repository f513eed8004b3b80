import { clip } from "../../words/text/neutralise";
import type { Finding } from "../risk/risk";
import type { RunRecord } from "./report";

const MOST_NAMED = 10;

/** An approver should know what the agents tried to reach. It raises no risk, since nothing got through. */
export function refusedHostFindings(runs: RunRecord[]): Finding[] {
  const hosts = [...new Set(runs.flatMap(({ report }) => report?.refusedHosts ?? []))];
  if (hosts.length === 0) return [];
  const named = hosts.slice(0, MOST_NAMED).map((host) => clip(host, 100));
  const more = hosts.length > MOST_NAMED ? ` and ${hosts.length - MOST_NAMED} more` : "";
  return [
    {
      code: "refusedHosts",
      risk: "safe",
      message: `The sandbox refused an agent ${named.join(", ")}${more}.`,
    },
  ];
}
