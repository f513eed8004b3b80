import {
  earnedKinds,
  isNarrower,
  isOfKind,
  nameOfKind,
  parseItemId,
  recordsOf,
  ruleFor,
  yamlOfRule,
  type MergeRule,
  type Policy,
  type RuleKind,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { policyOf } from "../observe/observe";
import type { ItemOffer, Queries } from "../ports/queries";
import { connectedRepo } from "../repo/connected";
import { inPlainWords } from "./backlog";
import type { SuggestedRule, Trust } from "./operations";
import { replayOf } from "./what-if";

/** Each replay loads a state and a stored input, so only the newest are made. */
const MOST_REPLAYS = 200;

type TrustEngine = Engine & { store: Queries };

export function trust(engine: TrustEngine): Trust {
  return {
    trustRecord: async (repo) =>
      recordsOf(await engine.store.offers((await connectedRepo(engine, repo)).name)),
    async suggestedRules(repo, tolerated) {
      const { name } = await connectedRepo(engine, repo);
      const offers = await engine.store.offers(name);
      const earned = earnedKinds(offers, tolerated);
      if (earned.length === 0) return [];
      const policy = await engine.forge.repo(name).readRepository().then(policyOf).catch(inPlainWords);
      const suggested = new Map<RuleKind, SuggestedRule>();
      for (const kind of earned) {
        if ([...suggested.keys()].some((wider) => isNarrower(kind, wider))) continue;
        const rule = ruleFor(kind);
        const past = offers
          .filter(({ traits, step }) => step && isOfKind(traits, kind))
          .slice(0, MOST_REPLAYS);
        const changed = await changedBy(engine, policy, rule, past);
        // A rule that changes nothing is covered by the policy, or overruled by it.
        if (changed.length > 0)
          suggested.set(kind, {
            name: nameOfKind(kind),
            yaml: yamlOfRule(rule),
            replayed: past.length,
            changed,
          });
      }
      return [...suggested.values()];
    },
  };
}

async function changedBy(
  engine: TrustEngine,
  policy: Policy,
  rule: MergeRule,
  offers: ItemOffer[],
): Promise<SuggestedRule["changed"]> {
  // Last, so that every rule that the policy already has still wins.
  const withRule = { ...policy, risk: { ...policy.risk, rules: [...policy.risk.rules, rule] } };
  const changed = [];
  for (const { item, pull, fate, step } of offers) {
    const row = step && (await engine.store.step(step));
    if (!row) continue;
    const under = await replayOf(engine, item, row.step);
    if (under(policy).effect === "asks" && under(withRule).effect !== "asks")
      changed.push({ issue: parseItemId(item).number, pull, fate });
  }
  return changed;
}
