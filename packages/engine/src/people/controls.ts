import {
  baseOf,
  FLEET,
  fleetStream,
  isActive,
  isStopping,
  issueId,
  issueStream,
  itemId,
  lacksRole,
  preflightOf,
  repoId,
  repoStream,
  trainStream,
  type Finding,
  type FleetOrder,
  type IssueState,
  type Refusal,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { send } from "../log/send";
import { gatherWith } from "../observe/input";
import { issueObserver } from "../observe/issue";
import { policyOf } from "../observe/observe";
import { passengersIn } from "../observe/train";
import { connectedRepo } from "../repo/connected";
import { whyPaused } from "../repo/pause";
import { callTrain } from "../repo/train";
import type { PersonActor } from "./person";

/** `pause` is of one repository, or with null of everything. Runs in progress go on, and no new work begins. */
export type Order =
  Exclude<FleetOrder, { do: "pause" | "resume" }> | { do: "pause" | "resume"; repo: string | null };

export interface Queued {
  repo: string;
  issue: number;
  title: string;
  url: string;
}

/** An agent's changes that were never pushed. `patch` leads from `base`, and is in Base64. */
export interface HandedEdits {
  base: string;
  mergeParent: string | null;
  patch: string;
  /** The contents behind the Git LFS pointers that it adds, in Base64. */
  lfsObjects: { oid: string; content: string }[];
}

/** `pop` waits this long for a run that was stopped to hand in its edits. */
const STOPPING = { tries: 80, ms: 250 };

/** Running the fleet, and working in it. All take the operator role. A no is a `Refusal`; bad input throws `Refused`. */
export interface Controls {
  order(actor: PersonActor, order: Order): Promise<Refusal | null>;
  sendTrain(actor: PersonActor, repo: string): Promise<{ train: number } | Refusal>;
  /** The issues that wait for an agent, first in line first. */
  peek(repo: string, limit: number): Promise<Queued[]>;
  /** Takes that issue, or the first in line, into the person's lane. The loop then makes its branch. */
  pop(
    actor: PersonActor,
    repo: string,
    issue: number | null,
  ): Promise<
    (Queued & { agent: string; branch: string; feedback: string[]; edits: HandedEdits | null }) | Refusal
  >;
  /** Hands in what is pushed, unless a finding is fatal. A dry run only gives the findings. */
  land(
    actor: PersonActor,
    repo: string,
    issue: number,
    options?: { dryRun: boolean },
  ): Promise<{ isHandedIn: boolean; findings: Finding[]; base: string } | Refusal>;
}

export function createControls(engine: Engine): Controls {
  const { store } = engine;
  const issueState = async (id: string): Promise<IssueState> => (await store.load(issueStream, id)).state;

  const connected = async (name: string): Promise<string> => (await connectedRepo(engine, name)).name;

  async function ifPaused(repo: string): Promise<Refusal | null> {
    const why = await whyPaused(engine, (await store.load(repoStream, repoId(repo))).state);
    return why ? { refused: "wrongState", message: `Work on ${repo} is paused. ${why}` } : null;
  }

  async function peek(name: string, limit: number): Promise<Queued[]> {
    const repo = await connected(name);
    const line = (await store.unfinishedItems({ repo, waitingFor: ["agent"] })).filter(
      ({ kind }) => kind === "issue",
    );
    const states = await Promise.all(line.slice(0, limit).map(({ id }) => issueState(id)));
    return states.map(({ key, title, url }) => ({ repo, issue: key.number, title, url }));
  }

  async function untilStopped(id: string): Promise<void> {
    for (let tries = 0; tries < STOPPING.tries && isStopping(await issueState(id)); tries += 1)
      await engine.clock.sleep(STOPPING.ms);
  }

  /** Taking an issue again gives the edits again, until the person has pushed. */
  async function editsOf({ key, work }: IssueState, isAgain: boolean): Promise<HandedEdits | null> {
    const { unpushed, head } = work.attempt;
    if (!unpushed) return null;
    const { base, mergeParent, patch } = unpushed;
    if (isAgain && head && head.sha !== base) return null;
    const { diff, objects } = gitOf(engine, key.repo).unpack(await store.getBlob(itemId(key), patch));
    const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
    return {
      base,
      mergeParent,
      patch: base64(diff),
      lfsObjects: objects.map(({ oid, content }) => ({ oid, content: base64(content) })),
    };
  }

  return {
    peek,

    async order(actor, order) {
      const repo = "repo" in order && order.repo !== null ? await connected(order.repo) : null;
      const suspension = { type: "suspend", isSuspended: order.do === "pause" } as const;
      const { refusal } = await (repo
        ? send(engine, repoStream, repoId(repo), suspension, actor)
        : send(engine, fleetStream, FLEET, { ...order, type: "order" }, actor));
      if (refusal || order.do !== "resume") return refusal;
      // The poll sends the wake-ups that the pause put off. A write that ends during a pause clears its item's wait,
      // so every item in progress is woken too.
      for (const name of repo ? [repo] : (await store.repos()).map((row) => row.name)) {
        const items = await store.unfinishedItems({ repo: name });
        await store.wake([{ id: repoId(name) }, ...items.map(({ id }) => ({ id }))]);
      }
      return null;
    },

    async sendTrain(actor, name) {
      const repo = await connected(name);
      const refusal = lacksRole(actor, "operator") ?? (await ifPaused(repo));
      if (refusal) return refusal;
      if (policyOf(await engine.forge.repo(repo).readRepository()).delivery !== "train") {
        return {
          refused: "wrongState",
          message: `${repo} merges each pull request alone. Set delivery: train in .checkweigh.yml.`,
        };
      }
      if ((await passengersIn(engine, repo)).length === 0)
        return { refused: "wrongState", message: `Nothing has landed in ${repo}.` };
      const train = await callTrain(engine, repo, actor);
      const { hold, life } = (await store.load(trainStream, itemId({ repo, kind: "train", number: train })))
        .state;
      if (!hold && life.status !== "parked") return { train };
      const message = `Train ${train} is ${hold ? "held" : "stopped"}. Retry or abandon it before the next can leave.`;
      return { refused: "wrongState", message };
    },

    async pop(actor, name, issue) {
      const repo = await connected(name);
      const paused = await ifPaused(repo);
      if (paused) return paused;
      const { state: fleet, refusal } = await send(engine, fleetStream, FLEET, { type: "openLane" }, actor);
      const agent = fleet.lanes.find(({ by }) => by === actor.name)?.agent;
      if (refusal || !agent) return refusal ?? { refused: "wrongState", message: "No lane is free." };

      if (issue) await untilStopped(issueId(repo, issue));
      let why: Refusal = { refused: "wrongState", message: `No issue of ${repo} is waiting in the queue.` };
      for (const number of issue ? [issue] : (await peek(repo, 10)).map((queued) => queued.issue)) {
        const sent = await send(
          engine,
          issueStream,
          issueId(repo, number),
          { type: "request", request: { type: "take", agent } },
          actor,
        );
        const { title, url } = sent.state;
        const { attempt } = sent.state.work;
        // Taking one's own issue again is fine: it gives the branch to another clone.
        if (isActive(sent.state) && attempt.lane?.by === actor.name) {
          const feedback = attempt.feedback.map(({ about, text }) => `${about}: ${text}`);
          return {
            repo,
            issue: number,
            title,
            url,
            agent,
            branch: attempt.branch ?? `${agent}/${number}`,
            feedback,
            edits: await editsOf(sent.state, sent.refusal !== null),
          };
        }
        why = sent.refusal ?? why;
      }
      return why;
    },

    async land(actor, name, issue, options) {
      const id = issueId(await connected(name), issue);
      const intent = { type: "request", request: { type: "handIn" } } as const;
      const state = await issueState(id);
      const trial = issueStream.decide(state, intent, { actor, at: engine.clock.now() });
      if ("refused" in trial) return trial;
      const input = await gatherWith(engine, issueObserver, state);
      const findings = preflightOf(input);
      const base = baseOf(input.snapshot).name;
      if (options?.dryRun || findings.some(({ fatal }) => fatal))
        return { isHandedIn: false, findings, base };
      return (
        (await send(engine, issueStream, id, intent, actor)).refusal ?? { isHandedIn: true, findings, base }
      );
    },
  };
}
