import { short } from "../../rules/commands/fields";
import { markerOf } from "../../rules/marks/markers";
import type { Actor } from "../../words/decider";
import { elapsed, SECOND, type Instant } from "../../words/instant";
import { hasRole } from "../../words/role";
import type { Comment, Person } from "../../words/snapshot/people";
import { sameName } from "../../words/text/names";
import { clip, neutraliseLine } from "../../words/text/neutralise";
import { decideAnswer } from "../answer";
import { isAsideDecision } from "../gate";
import { markHandled, recordId } from "../handled";
import { entryOf } from "../inbox";
import type { Conversation, ItemKind } from "../kind";
import { buildPlan } from "../plan/build";
import type { Observation, PlanInput } from "../plan/input";
import { record, type Decision, type Plan } from "../plan/plan";
import { refuseOutsider, replyWhyNot, type Replier } from "../slash/refuse";
import { isVerdict, pendingSlashes, type Slash } from "../slash/slash";
import { isUnderWay } from "../step";
import type { Terms } from "../terms";
import { statusCommentsIn } from "./mirror";
import { offerIn, offerOf } from "./offer";
import type { Offer, StatusRecord } from "./record";

interface Shown {
  status: Comment;
  since: Instant;
}

/** Each `/reject`, and then each `/approve`, that has yet to be answered. */
export function pendingVerdicts(kind: ItemKind, input: Observation): Slash[] {
  const { state, now } = input;
  if (state.life.status === "unstarted") return [];
  const places = kind.conversations?.(input) ?? [];
  const comments = places.flatMap((place) => place.comments);
  // Other bots take these words too, so one from before both the start and the status comment is not for us.
  const beginnings = [
    state.startedAt ?? now,
    ...places.flatMap(statusCommentsIn).map(({ createdAt }) => createdAt),
  ];
  const isOurs = ({ comment }: Slash): boolean =>
    beginnings.some((time) => elapsed(comment.createdAt, time) < SECOND);
  return pendingSlashes("issue", comments, state, now)
    .filter((slash) => isVerdict(slash) && isOurs(slash))
    .sort((a, b) => Number(a.name === "approve") - Number(b.name === "approve"));
}

/** Takes the next verdict, or says why it does not count. `next` is what the item would do otherwise. */
export function takeVerdict(kind: ItemKind, input: PlanInput, next: Decision): Decision | null {
  const { state, capacity } = input;
  const verdicts = pendingVerdicts(kind, input);
  const [slash] = verdicts;
  const isPassing =
    next.kind === "record" || isAsideDecision(next) || (next.kind === "wait" && next.wait.isTransient);
  if (!slash || isPassing || state.hold) return null;
  const isDecided = isUnderWay(state.step) || state.step?.status === "approved";
  // An approval too many must not hold up the step that has been approved. It is answered afterwards.
  if (isDecided && slash.name === "approve") return null;

  const { comment } = slash;
  const places = kind.conversations?.(input) ?? [];
  const replier = replierIn(kind, input, places, comment);
  const deciderOf = (one: Slash) => capacity.deciders?.[one.comment.author.accountId ?? ""];
  const decider = deciderOf(slash);
  if (!decider && !comment.author.canWrite) {
    const withoutRole = verdicts.filter((one) => !deciderOf(one));
    return refuseOutsider(slash, withoutRole, replier, input.snapshot.repository);
  }
  const offer = isDecided ? null : offerIn(next);
  const standing = next.kind === "wait" ? neutraliseLine(clip(next.wait.summary, 500)) : "";
  if (!offer) return replyWhyNot(slash, `nothing here waits for a decision now. ${standing}`.trim(), replier);

  const plan = next.kind === "plan" ? next.plan : null;
  const actor = actorFor(comment.author, decider, plan);
  const why = whyNotCounted(slash, plan) ?? whyNotShown(slash, offer, state.status, places);
  if (why || !actor) return replyWhyNot(slash, why ?? whyNoSay(comment.author, plan), replier);

  // After an answer to someone else, the offer has first to be put back in the inbox.
  const entry = offerOf(state)?.hash === offer.hash && entryOf(state);
  if (!entry) return null;
  const verb = slash.name === "approve" ? "approve" : "reject";
  const text = verb === "approve" ? partsOf(slash).reason : slash.text;
  const events = decideAnswer(kind, state, { entry: entry.id, verb, text }, actor);
  if ("refused" in events)
    return replyWhyNot(
      slash,
      events.message.replace(/^./, (letter) => letter.toLowerCase()),
      replier,
    );
  const signed = events.map((event) =>
    event.type === "inbox.answered" ? { ...event, by: actor.name } : event,
  );
  return record<Terms>(markHandled(recordId(comment)), ...signed);
}

function whyNoSay({ login }: Person, plan: Plan | null): string {
  const writers = plan?.openToWriters;
  const own = writers && sameName(writers.except ?? "", login);
  const reason = own ? "on your own pull request " : writers ? "over someone else's remark " : "";
  return `${reason}it takes a role in Checkweigh, which an admin gives under Settings, People.`;
}

function actorFor(
  { login, canWrite }: Person,
  decider: Omit<Extract<Actor, { kind: "person" }>, "kind"> | undefined,
  plan: Plan | null,
): Actor | null {
  if (decider && hasRole(decider.role, "approver")) return { kind: "person", ...decider };
  const writers = plan?.openToWriters;
  const counts =
    canWrite &&
    writers &&
    !sameName(writers.except ?? "", login) &&
    writers.remarksBy.every((author) => sameName(author, login));
  if (counts) return { kind: "person", name: login, role: "approver" };
  return decider ? { kind: "person", ...decider } : null;
}

function whyNotCounted({ comment }: Slash, plan: Plan | null): string | null {
  // Any writer can edit anyone's comment.
  if (comment.editedAt) return "an edited comment never counts. Say it in a new one.";
  return plan?.risk === "critical" ? "a Critical plan is decided on the dashboard or with the CLI." : null;
}

/** Null only if the status comment showed this very offer when the verdict was written, and no other can be meant. */
function whyNotShown(
  slash: Slash,
  offer: Offer,
  { latest, offers, isInherited }: StatusRecord,
  places: Conversation[],
): string | null {
  const { name, comment } = slash;
  const advice = `Read the status comment, and then say \`/${name}${name === "approve" ? ` ${short(offer.name)}` : ""}\`.`;
  const status = asFirstShown(places.flatMap(statusCommentsIn), latest);
  const isNameShared = offers.some((other) => other.name === offer.name && other.hash !== offer.hash);
  if (latest?.offer?.hash !== offer.hash || !status || !follows(comment, status, places, isNameShared))
    return `it was written before the status showed what waits now. ${advice}`;
  if (name === "reject") return null;

  const { named } = partsOf(slash);
  if (!named)
    return offers.length > 1 || isInherited
      ? `more than one plan has been shown, so name it. ${advice}`
      : null;
  return named.length >= 7 && offer.name.startsWith(named) ? null : `that is not what waits now. ${advice}`;
}

/** The status comment, and since when it has shown the latest offer. A later edit, as for a proof, voids no answer. */
function asFirstShown(posted: Comment[], latest: StatusRecord["latest"]): Shown | null {
  const current = posted.find((one) => markerOf(one) === latest?.marker);
  const status = current ?? (latest?.shownAt ? posted[0] : undefined);
  return status ? { status, since: latest?.shownAt ?? status.editedAt ?? status.createdAt } : null;
}

/** The rest of an approval's own line names what it approves. Any lines below are its reason. */
function partsOf({ text, comment }: Slash): { named: string; reason: string } {
  const [first = "", ...rest] = /\/approve[ \t]*\r?\n/i.test(comment.body) ? ["", text] : text.split("\n");
  return { named: first.replaceAll("`", "").trim().toLowerCase(), reason: rest.join("\n").trim() };
}

/**
 * Whether the comment came after the status showed the offer. The forge's times are whole seconds, so one in the same
 * second counts unless it is listed above the status comment, or another offer has had the same name.
 */
function follows(
  comment: Comment,
  { status, since }: Shown,
  places: Conversation[],
  isNameShared: boolean,
): boolean {
  const after = elapsed(since, comment.createdAt);
  if (after !== 0) return after > 0;
  const isAbove = ({ comments }: Conversation): boolean =>
    comments.includes(comment) && comments.indexOf(comment) < comments.indexOf(status);
  return !isNameShared && !places.some(isAbove);
}

function replierIn(
  kind: ItemKind,
  input: PlanInput,
  places: Conversation[],
  comment: Comment,
): Replier<Terms> {
  const { snapshot, state, policy } = input;
  const issue = places.find(({ comments }) => comments.includes(comment))?.number ?? state.key.number;
  return {
    state,
    comment: (message) => ({ kind: "github.comment", issue, ...message }),
    build: (draft) => buildPlan(kind.tree(snapshot, state, policy), input, draft),
  };
}
