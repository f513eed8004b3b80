import { SECOND, type InboxRow, type Verb } from "@checkweigh/domain";
import type { Web } from "./web";
import type { World } from "./world";

export const ADMIN = { kind: "person", name: "maintainer", role: "admin" } as const;
/** How many entries other than plain approvals get an answer, so that every world ends. */
const MAX_RESCUES = 4;
/** How often they give an answer that is refused, while its entry stays. */
const MAX_TRIES = 10;

/** The person at the inbox. In liveness mode they only ever say yes, and rescue nothing. */
export function attendInbox(world: World, web: Web): void {
  const { random, time, tables } = world;
  const seen = new Set<string>();
  let rescues = 0;

  function choose({ kind, verbs, stream }: InboxRow): Verb | null {
    const yes = verbs.find((verb) => verb === "approve" || verb === "answer");
    if (world.setup.mode === "liveness") return yes ?? null;
    if (kind === "approval" && world.strikes("operatorRejects")) return "reject";
    // Nobody raises an item's limits for ever.
    const isExtension =
      kind === "approval" && world.items.get(stream)?.step?.plan.transition.startsWith("extend.");
    if (yes && !isExtension && random.chance(0.9)) return yes;
    if (++rescues > MAX_RESCUES || random.chance(0.15)) return null;
    return kind === "stuck" && verbs.includes("retry") && random.chance(0.8) ? "retry" : random.pick(verbs);
  }

  async function attend(entry: InboxRow, verb: Verb): Promise<void> {
    const text = verb === "reject" && random.chance(0.6) ? "" : "As discussed.";
    for (let tries = 0; tables.inbox.get(entry.stream)?.some(({ id }) => id === entry.id); tries += 1) {
      if (tries === MAX_TRIES) return;
      const step = world.items.get(entry.stream)?.step;
      const shown = step?.id === entry.id ? step : null;
      if (verb === "approve" && shown) world.emit("approving", shown);
      if (verb === "retry") world.emit("retrying", entry.stream);
      world.log(() => `person answers ${verb} to ${entry.kind} ${entry.id}`);
      const { ok } = await web.insist((operations) => operations.answer(ADMIN, { id: entry.id, verb, text }));
      if (ok && verb === "reject" && shown) {
        world.reached.add(text ? "rejectedWithReason" : "rejectedWithoutReason");
        world.emit("rejected", shown);
      }
      if (ok) break;
      await time.sleep(20 * SECOND);
    }
    seen.delete(entry.id);
  }

  world.on("event", ({ stream }) => {
    for (const entry of tables.inbox.get(stream) ?? []) {
      if (seen.has(entry.id)) continue;
      seen.add(entry.id);
      const verb = choose(entry);
      if (verb) time.after(random.between(100, 20 * SECOND), () => void attend(entry, verb));
    }
  });
}
