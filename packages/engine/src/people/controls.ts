import {
  FLEET,
  fleetStream,
  issueId,
  itemStream,
  lacksRole,
  preflightOf,
  repoId,
  repoStream,
  type Finding,
  type FleetOrder,
  type IssueInput,
  type IssueWork,
  type ItemState,
  type Refusal,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { gatherInput } from "../observe/input";
import { policyOf } from "../observe/observe";
import { passengersIn } from "../observe/train";
import { Refused } from "../ports/failures";
import { callTrain } from "../repo/train";
import type { PersonActor } from "./desk";

/** `pause` is of one repository, or with null of everything. Runs in progress go on; nothing else is read or written. */
export type Order =
  Exclude<FleetOrder, { do: "pause" | "resume" }> | { do: "pause" | "resume"; repo: string | null };

export interface Queued {
  repo: string;
  issue: number;
  title: string;
  url: string;
}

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
  ): Promise<(Queued & { agent: string; branch: string; feedback: string[] }) | Refusal>;
  /** Hands in what is pushed, unless a finding is fatal. */
  land(
    actor: PersonActor,
    repo: string,
    issue: number,
  ): Promise<{ isHandedIn: boolean; findings: Finding[] } | Refusal>;
}

export function createControls(engine: Engine): Controls {
  const { store } = engine;
  const issueState = async (id: string): Promise<ItemState<IssueWork>> =>
    (await store.load(itemStream, id)).state as ItemState<IssueWork>;

  /** The name in its keys, which a rename does not change. */
  async function connected(repo: string): Promise<string> {
    const row = (await store.repos()).find(({ name, currentName }) =>
      [name, currentName].some((one) => one.toLowerCase() === repo.toLowerCase()),
    );
    if (!row) throw new Refused(`${repo} is not connected to this server.`);
    return row.name;
  }

  async function peek(name: string, limit: number): Promise<Queued[]> {
    const repo = await connected(name);
    const line = (await store.unfinishedItems({ repo, waitingFor: ["agent"] })).filter(
      ({ kind }) => kind === "issue",
    );
    const states = await Promise.all(line.slice(0, limit).map(({ id }) => issueState(id)));
    return states.map(({ key, title, url }) => ({ repo, issue: key.number, title, url }));
  }

  return {
    peek,

    async order(actor, order) {
      if (!("repo" in order) || order.repo === null)
        return (await send(engine, fleetStream, FLEET, { ...order, type: "order" }, actor)).refusal;
      const intent = { type: "suspend", isSuspended: order.do === "pause" } as const;
      return (await send(engine, repoStream, repoId(await connected(order.repo)), intent, actor)).refusal;
    },

    async sendTrain(actor, name) {
      const repo = await connected(name);
      const refusal = lacksRole(actor, "operator");
      if (refusal) return refusal;
      if (policyOf(await engine.github.repo(repo).readRepository()).delivery !== "train") {
        return {
          refused: "wrongState",
          message: `${repo} merges each pull request alone. Set delivery: train in .checkweigh.yml.`,
        };
      }
      if ((await passengersIn(engine, repo)).length === 0)
        return { refused: "wrongState", message: `Nothing has landed in ${repo}.` };
      return { train: await callTrain(engine, repo, actor) };
    },

    async pop(actor, name, issue) {
      const repo = await connected(name);
      const { state: fleet, refusal } = await send(engine, fleetStream, FLEET, { type: "openLane" }, actor);
      const agent = fleet.lanes.find(({ by }) => by === actor.name)?.agent;
      if (refusal || !agent) return refusal ?? { refused: "invalid", message: "No lane is free." };

      let why: Refusal = { refused: "wrongState", message: `No issue of ${repo} is waiting in the queue.` };
      for (const number of issue ? [issue] : (await peek(repo, 10)).map((queued) => queued.issue)) {
        const sent = await send(
          engine,
          itemStream,
          issueId(repo, number),
          { type: "request", request: { type: "take", agent } },
          actor,
        );
        const { title, url, work } = sent.state as ItemState<IssueWork>;
        // Taking one's own issue again is fine: it gives the branch to another clone.
        if (work.lane?.by === actor.name) {
          const feedback = work.feedback.map(({ about, text }) => `${about}: ${text}`);
          return {
            repo,
            issue: number,
            title,
            url,
            agent,
            branch: work.branch ?? `${agent}/${number}`,
            feedback,
          };
        }
        why = sent.refusal ?? why;
      }
      return why;
    },

    async land(actor, name, issue) {
      const id = issueId(await connected(name), issue);
      const intent = { type: "request", request: { type: "handIn" } } as const;
      const state = await issueState(id);
      const trial = itemStream.decide(state, intent, { actor, at: engine.clock.now() });
      if ("refused" in trial) return trial;
      const findings = preflightOf((await gatherInput(engine, state)) as IssueInput);
      if (findings.some(({ fatal }) => fatal)) return { isHandedIn: false, findings };
      return (await send(engine, itemStream, id, intent, actor)).refusal ?? { isHandedIn: true, findings };
    },
  };
}
