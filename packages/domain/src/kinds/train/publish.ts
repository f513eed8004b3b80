import { mergeMethodOf } from "../../delivery/base";
import type { Member } from "../../delivery/seats";
import { wait } from "../../item/plan/plan";
import { itemUrl } from "../../item/url";
import { describedAs, descriptionMarker } from "../../rules/marks/description";
import { bullets, paragraphs } from "../../rules/prompts/parts";
import { gradeDiff } from "../../rules/risk/grade";
import { MINUTE } from "../../words/instant";
import { inertInCommit, wrap } from "../../words/text/commit-text";
import { counted } from "../../words/text/counted";
import { clip, neutraliseLine, oneLine } from "../../words/text/neutralise";
import { trainStep, type Boarded } from "./snapshot";
import { aboard, trainBranch, type TrainDecision } from "./work";

/** No closing keyword: each member closes its own issue, and verifies that. */
function listOf(members: Member[], asLine = neutraliseLine): string {
  return bullets(
    members.map(({ issue, pull, title }) => `#${pull}, for #${issue}: ${asLine(clip(title, 200))}`),
  );
}

/** Makes the train's branch hold the first `length` members, and its pull request say so. Null if both do. */
export function planPublish(input: Boarded, length: number): TrainDecision | null {
  const { snapshot, state, policy, capacity, lineup } = input;
  const { branch, pull, repository, nextPush } = snapshot;
  const { key } = state;
  const all = aboard(lineup);
  const members = all.slice(0, length);
  const [base, tree, heads] = [lineup.base, lineup.trees?.[length] ?? "", members.map(({ head }) => head)];
  const isPushed =
    branch?.head.tree === tree &&
    branch.head.parents[0] === base &&
    lineup.pushed?.base === base &&
    lineup.pushed.heads.join() === heads.join();
  const ejected = lineup.members.filter(({ status }) => status === "conflict" || status === "red");

  const { body, marker } = describedAs(
    paragraphs(
      length < all.length
        ? "**Do not merge.** The train failed its checks, and this tries a part of it to find out why."
        : "These are tested together and merged as one.",
      listOf(members),
      ejected.length > 0 && `Ejected, and going back to an agent:\n\n${listOf(ejected)}`,
      `[Receipts for every step](${itemUrl(capacity.dashboardUrl, key)})`,
    ),
    pull?.body ?? "",
  );
  if (isPushed && pull && descriptionMarker(pull.body) === marker) return null;

  const toGrade = isPushed || nextPush === "ungraded" ? null : nextPush;
  if (!isPushed && nextPush !== "ungraded" && nextPush?.tree !== tree) {
    const summary = "Working out what the train changes.";
    return wait({ reason: "members", summary, patienceMs: 10 * MINUTE, until: input.now });
  }

  const name = trainBranch(state);
  const title = `chore: merge train ${key.number}`;
  return trainStep(input, {
    transition: "buildTrain",
    summary:
      length < all.length
        ? `Try the first ${length} of ${all.length} members`
        : `Build the train of ${counted(length, "pull request")}`,
    commands: [
      !isPushed && {
        kind: "git.pushTrain",
        branch: name,
        replaces: branch?.head.sha ?? null,
        ...{ base, heads, tree },
        keepsHistory: mergeMethodOf(repository, policy) === "merge",
        message: paragraphs(title, wrap(inertInCommit(listOf(members, oneLine)))),
        mustSign: repository.rules.requireSignatures,
        ...(repository.signsOff && { signsOff: true }),
      },
      pull
        ? { kind: "github.describePull", pull: pull.number, body, marker }
        : { kind: "github.openPull", head: name, base: repository.defaultBranch, title, body, draft: false },
    ],
    // CI runs what is pushed, so a protected path takes an approval here and not only at the merge.
    ...(toGrade && {
      findings: gradeDiff(toGrade.diff, policy, repository.capabilities),
      restsOn: { base: repository.defaultBranch },
    }),
    facts: isPushed ? [] : [{ type: "train.pushed", base, heads }],
  });
}
