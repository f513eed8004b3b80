import {
  issueStream,
  itemId,
  refusedHostFindings,
  trainStream,
  type InboxRow,
  type ItemRow,
} from "@checkweigh/domain";
import type { Queries, Store } from "@checkweigh/engine";
import { proofView, type ProofView } from "./proof";

/** What an entry shows of its item's work, which its plan does not hold. */
export interface Background {
  /** The agent's latest summary of its work, in Markdown. Nothing has checked it. */
  claim: string | null;
  /** The latest reason for which a person sent the work back. */
  sentBack: { by: string; reason: string } | null;
  proof: ProofView | null;
  /** Says which hosts the sandbox refused. An issue's merge has that among its reasons instead. */
  refusedHosts: string | null;
}

export const NO_BACKGROUND: Background = { claim: null, sentBack: null, proof: null, refusedHosts: null };

type Reader = Pick<Store, "load"> & Pick<Queries, "runs">;

export async function readBackground(
  store: Reader,
  { kind, step }: InboxRow,
  item: ItemRow | null,
): Promise<Background> {
  if (!item) return NO_BACKGROUND;
  if (kind === "proposal") return withRefusedHosts(store, [item.id]);
  if (!step) return NO_BACKGROUND;
  if (item.kind === "train") {
    const members = (await store.load(trainStream, item.id)).state.work.lineup?.members ?? [];
    return withRefusedHosts(
      store,
      members.map(({ issue }) => itemId({ repo: item.repo, kind: "issue", number: issue })),
    );
  }
  if (item.kind !== "issue") return NO_BACKGROUND;
  const { state } = await store.load(issueStream, item.id);
  const { by = "", reason } = state.rejections.findLast((one) => one.isOfWork && one.reason) ?? {};
  return {
    ...NO_BACKGROUND,
    claim: state.work.attempt.summaries.at(-1) ?? null,
    sentBack: reason ? { by, reason } : null,
    proof: proofView(state),
  };
}

async function withRefusedHosts(store: Reader, items: string[]): Promise<Background> {
  const rows = (await Promise.all(items.map((item) => store.runs(item)))).flat();
  const [finding] = refusedHostFindings(rows.map(({ run }) => run));
  return { ...NO_BACKGROUND, refusedHosts: finding?.message ?? null };
}
