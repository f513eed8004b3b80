import { UsageError } from "../../usage-error";
import { parseRepo } from "../arguments";
import { counted } from "../terminal/text";
import { chosenRepo, type Action, type Context } from "./context";

export async function train({ server, args: [given], show }: Context): Promise<void> {
  const repo = await chosenRepo(server, given, "Name one.");
  const sent = await server.call<{ repo: string; train: number }>("POST", `/repos/${repo}/trains`);
  show(sent, () => [`Train ${sent.train} of ${sent.repo} is on its way.`]);
}

function suspension(order: "pause" | "resume", done: string): Action {
  return async ({ server, args: [given], show }) => {
    const repo = given === undefined ? undefined : parseRepo(given);
    show(await server.call("POST", `/${order}`, { body: { repo } }), () => [
      `${done} ${repo ?? "everything"}.`,
    ]);
  };
}

export const pause = suspension("pause", "Paused");
export const resume = suspension("resume", "Resumed");

export async function addAgents({ server, args: [given = "1"], show }: Context): Promise<void> {
  if (!/^[1-9]\d{0,2}$/.test(given))
    throw new UsageError(`"${given}" is not a number of agents. Give one from 1 to 900.`);
  const count = Number(given);
  show(await server.call("POST", "/agents", { body: { count } }), () => [
    `Added ${counted(count, "agent")}.`,
  ]);
}

function agentOrder(order: string, effect: string): Action {
  return async ({ server, args: [agent = ""], show }) => {
    const reply = await server.call("POST", `/agents/${encodeURIComponent(agent.toLowerCase())}`, {
      body: { order },
    });
    show(reply, () => [`${agent} ${effect}.`]);
  };
}

export const pauseAgent = agentOrder("pause", "is paused, and gives up its item before the next run");
export const drainAgent = agentOrder("drain", "finishes its item and takes no other");
export const resumeAgent = agentOrder("resume", "takes work again");
