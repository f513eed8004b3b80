import { issueId, parseItemId, SECOND } from "@checkweigh/domain";
import { setShadow } from "@checkweigh/engine";
import { REPO } from "../ports/github/hub";
import { addLabel, comment, removeLabel } from "../ports/github/issue-writes";
import { atAwkwardMoments } from "./moments";
import { ADMIN } from "./operator";
import type { Web } from "./web";
import type { No, World } from "./world";

const HOLD_LABEL = "do-not-merge";

/** A command on an issue, from a person with write access. */
export function say(world: World, issue: number, command: string): void {
  const item = issueId(REPO, issue);
  if (command !== "/stop") world.emit("retrying", item);
  world.act(`says ${command} on #${issue}`, (scope) => comment(scope, issue, command));
  if (command === "/stop") world.emit("saidNo", { kind: "stop", item, where: "github" });
}

/** People say no in each way that there is, and mostly take it back after a while. */
export function object(world: World, web: Web): void {
  const { time, random } = world;
  const switchedOn = new Set<string>();
  const aWhile = (): Promise<void> => time.sleep(random.between(SECOND, random.pick([30, 400]) * SECOND));

  async function toggle(
    name: string,
    kind: No["kind"],
    set: (isOn: boolean) => Promise<unknown>,
  ): Promise<void> {
    if (switchedOn.has(name)) return;
    const no: No = { kind, item: null, where: "dashboard" };
    switchedOn.add(name);
    await set(true);
    world.log(() => `person has switched on ${name}`);
    world.emit("saidNo", no);
    await aWhile();
    world.log(() => `person switches off ${name}`);
    world.emit("relenting", no);
    await set(false);
    switchedOn.delete(name);
  }

  function pause(repo: string | null): Promise<void> {
    return toggle(`the pause of ${repo ?? "the fleet"}`, "pause", (isOn) =>
      web.insist(
        async (operations) =>
          (repo && world.isDisconnected) || operations.order(ADMIN, { do: isOn ? "pause" : "resume", repo }),
      ),
    );
  }

  async function hold(issue: number): Promise<void> {
    const no: No = { kind: "label", item: issueId(REPO, issue), where: "github" };
    const { issues, pulls } = world.hub.site;
    if ((issues[issue] ?? pulls[issue])?.labels.includes(HOLD_LABEL)) return;
    world.act(`holds #${issue}`, (scope) => addLabel(scope, issue, HOLD_LABEL));
    world.emit("saidNo", no);
    await aWhile();
    world.emit("relenting", no);
    world.act(`lets #${issue} go`, (scope) => removeLabel(scope, issue, HOLD_LABEL));
  }

  async function stop(item: string): Promise<void> {
    const { ok } = await web.insist((operations) => operations.answer(ADMIN, { id: item, verb: "stop" }));
    if (!ok) return;
    world.log(() => `person has stopped ${item}`);
    // Another person's retry can come between the stop and its reply.
    if (world.items.get(item)?.life.status === "parked")
      world.emit("saidNo", { kind: "stop", item, where: "dashboard" });
    await maybeRetry(item);
  }

  async function disconnect(): Promise<void> {
    await web.insist((operations) => operations.disconnect(ADMIN, REPO));
    world.log(() => `person has disconnected ${REPO}`);
    world.emit("saidNo", { kind: "disconnect", item: null, where: "dashboard" });
  }

  async function maybeRetry(item: string): Promise<void> {
    if (random.chance(0.2)) return;
    await aWhile();
    const { kind, number } = parseItemId(item);
    if (kind === "issue" && random.chance(0.5)) return say(world, number, "/retry");
    world.log(() => `person retries ${item}`);
    await web.insist((operations) => {
      world.emit("retrying", item);
      return operations.answer(ADMIN, { id: item, verb: "retry" });
    });
  }

  atAwkwardMoments(world, (item, boost) => {
    if (world.strikes("operatorPauses", boost)) void pause(random.chance(0.5) ? REPO : null);
    if (world.strikes("operatorShadows", boost))
      void toggle("shadow mode", "shadow", (isOn) =>
        web.insist(async (_, engine) => world.isDisconnected || setShadow(engine, ADMIN, REPO, isOn)),
      );
    if (world.strikes("operatorDisconnects", boost)) void disconnect();

    // A train that is in the queue is also stopped by way of a member.
    const members = [...world.items].filter(([, { stage }]) => stage === "bundled").map(([id]) => id);
    const target = item.startsWith("train:") ? random.pick([item, ...members]) : item;
    if (world.strikes("operatorStops", boost)) void stop(target);
    const { kind, number } = parseItemId(target);
    if (kind !== "issue") return;
    if (world.strikes("personStops", boost)) {
      say(world, number, "/stop");
      void maybeRetry(target);
    }
    if (world.strikes("personHolds", boost)) void hold(number);
    if (world.strikes("personReserves", boost)) {
      world.act(`keeps #${number} for people`, (scope) => addLabel(scope, number, "route:human-only"));
      world.emit("saidNo", { kind: "humanOnly", item: target, where: "github" });
    }
  });
}
