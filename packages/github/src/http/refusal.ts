import { Refused } from "@checkweigh/engine";
import { complaintOf, type Reply } from "./reply";
import { describeCall, type Call } from "./transport";

/** A REST call that GitHub turned down while the repository was within reach. */
export class Refusal extends Refused {
  readonly status: number;

  constructor(call: Call, reply: Reply) {
    super(`GitHub refused ${describeCall(call)}: ${complaintOf(reply)}.${missingPermission(reply)}`);
    this.status = reply.status;
  }
}

function missingPermission({ status, headers }: Reply): string {
  if (status !== 403) return "";
  const permissions = headers.get("x-accepted-github-permissions");
  if (permissions) return ` The credential needs the permission ${permissions.split(/;\s*/).join(" or ")}.`;
  const scopes = headers.get("x-accepted-oauth-scopes");
  return scopes ? ` The token needs one of the scopes ${scopes}.` : "";
}

/** Null where GitHub refuses with one of these statuses. */
export async function unless<T>(statuses: number[], call: Promise<T>): Promise<T | null> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof Refusal && statuses.includes(error.status)) return null;
    throw error;
  }
}
