import { isProofOpen, type IssueState } from "@checkweigh/domain";
import { isProven, passesTests } from "../world/code";
import type { World } from "../world/world";

/** A verdict is true of the head that it is for, and no request for a proof is forgotten. Returns the last check. */
export function watchProofs(world: World): () => void {
  const { commits } = world.hub;

  world.on("event", ({ event, stream, after }) => {
    if (event.type === "proof.interrupted") world.reached.add("proofInterrupted");
    if (event.type === "proof.broke") world.reached.add("proofLost");
    if (event.type === "proof.returned") world.reached.add("returnedAsUnproven");
    const run = event.type === "proof.reported" && (after as IssueState).work.delivery.proof.run;
    if (!run || !run.report) return;
    const { verdict } = run.report;
    const [base, head] = [commits.files(run.base), commits.files(run.head)];
    if (verdict === "proven") world.reached.add("proven");
    if ((verdict === "proven" && !isProven(base, head)) || (verdict === "failed" && passesTests(head)))
      world.fail("only-what-was-seen", `${stream} is called ${verdict} at ${run.head}, and is not.`);
  });

  return () => {
    for (const [id, state] of world.items) {
      const isOwed = state.key.kind === "issue" && isProofOpen((state as IssueState).work.delivery.proof.run);
      const isExcused = state.wait?.reason === "parked" || (world.tables.inbox.get(id) ?? []).length > 0;
      if (isOwed && !isExcused) world.fail("nothing-is-silent", `The proof of ${id} was never made.`);
    }
  };
}
