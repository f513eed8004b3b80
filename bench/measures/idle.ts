import { HOUR, MINUTE, SECOND } from "@checkweigh/domain";
import { DISCUSSION_INTERVAL } from "../../packages/github/src/poll/poll";
import { REPO } from "../stack/github";
import { withRig } from "../stack/rig";
import { round } from "../statistics";

const OPEN_ISSUES = 1000;
const PULLS = 50;
const DEFAULT_POLL = 15 * SECOND;
/** An hour's token is renewed ten minutes early. */
const TOKEN_USE = 50 * MINUTE;
const POLLS = TOKEN_USE / DEFAULT_POLL;
/** Every poll makes this call once. */
const POLL_ROUTE = "GET /repos/{owner}/{repo}/issues/comments";
const DISCUSSIONS_ROUTE = "graphql UpdatedDiscussions";
/** By the real clock the rotation then comes over a minute after the last write, as nearly every rotation would. */
const SETTLING_POLLS = 50;
const POLLS_BEFORE_ROTATION = POLLS - 10;

/** Counts the polls of one token's life, sent in quick succession, and one rotation. */
export function measureIdle(pulls = PULLS): Promise<object> {
  return withRig({ webhooks: false, settings: { CHECKWEIGH_POLL_SECONDS: "0.2" } }, async (rig) => {
    const { sim, store } = rig;
    sim.setRules(REPO, { requiredReviews: 1 });
    for (const issue of (await rig.file(OPEN_ISSUES)).slice(0, pulls)) await rig.label(issue);
    await rig.until("pull requests wait for review", pulls, () =>
      store.prisma.item.count({ where: { waitReason: "review" } }),
    );

    const calls = (): ReturnType<typeof sim.calls.of> => sim.calls.of(sim.app().login);
    let polls = 0;
    sim.onExchange(({ route, query, status }) => {
      if (route === POLL_ROUTE && !query.page && status < 400) polls += 1;
    });
    await rig.until("polls", SETTLING_POLLS, () => polls);
    sim.calls.reset();
    polls = 0;
    await rig.until("polls", POLLS_BEFORE_ROTATION, () => polls);
    sim.expireInstallationTokens();
    await rig.until("polls", POLLS, () => polls);

    // With pacing off every poll reads the discussions. By default they have an interval of their own.
    const { counted, total, byRoute } = calls();
    const discussions = byRoute[DISCUSSIONS_ROUTE] ?? 0;
    const discussionsPerHour = (discussions / polls) * (HOUR / DISCUSSION_INTERVAL);
    const othersPerHour = (counted - discussions) * (HOUR / TOKEN_USE);
    return {
      idleCountedCallsPerHour: round(discussionsPerHour + othersPerHour),
      idle: {
        discussionsPerHour: round(discussionsPerHour),
        othersPerHour: round(othersPerHour),
        freeCallsPerPoll: round((total - counted) / polls),
        polls,
        byRoute,
      },
    };
  });
}
