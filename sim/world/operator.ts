import { SECOND, type InboxRow, type Verb } from "@checkweigh/domain";
import type { Web } from "./web";
import type { World } from "./world";

const ADMIN = { kind: "person", name: "maintainer", role: "admin" } as const;
/** How many entries other than plain approvals get an answer, so that every world ends. */
const MAX_RESCUES = 4;

/** The person at the inbox. In liveness mode they only ever say yes, and rescue nothing. */
export function attendInbox(world: World, web: Web): void {
  const { random, time, tables } = world;
  const seen = new Set<string>();
  let rescues = 0;

  function choose({ kind, verbs, stream }: InboxRow): Verb | null {
    const yes = verbs.find((verb) => verb === "approve" || verb === "answer");
    if (world.setup.mode === "liveness") return yes ?? null;
    // Nobody raises an item's limits for ever.
    const isExtension =
      kind === "approval" && world.items.get(stream)?.step?.plan.transition.startsWith("extend.");
    if (yes && !isExtension && random.chance(0.9)) return yes;
    if (++rescues > MAX_RESCUES || random.chance(0.15)) return null;
    return kind === "stuck" && verbs.includes("retry") && random.chance(0.8) ? "retry" : random.pick(verbs);
  }

  function attend(entry: InboxRow, verb: Verb): void {
    if (!tables.inbox.get(entry.stream)?.some(({ id }) => id === entry.id)) return void seen.delete(entry.id);
    const step = world.items.get(entry.stream)?.step;
    if (verb === "approve" && step?.id === entry.id) world.emit("approving", step);
    world.log(() => `person answers ${verb} to ${entry.kind} ${entry.id}`);
    web.ask((desk) => desk.answer(ADMIN, { id: entry.id, verb, text: "As discussed." }));
    // The request may be lost to a fault, and they would then ask again.
    time.after(20 * SECOND, () => attend(entry, verb));
  }

  world.on("event", ({ stream }) => {
    for (const entry of tables.inbox.get(stream) ?? []) {
      if (seen.has(entry.id)) continue;
      seen.add(entry.id);
      const verb = choose(entry);
      if (verb) time.after(random.between(100, 20 * SECOND), () => attend(entry, verb));
    }
  });
}
