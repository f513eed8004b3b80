import { parseRepo } from "../arguments";
import type { Action } from "./context";

function connection(order: "connect" | "disconnect", headline: (repo: string) => string): Action {
  return async ({ server, args: [given = ""], show }) => {
    const path = `/repos/${parseRepo(given)}/${order}`;
    const reply = await server.call<{ repo: string; notes: string[] }>("POST", path);
    show(reply, () => [headline(reply.repo), ...reply.notes.map((note) => `  ${note}`)]);
  };
}

export const connect = connection("connect", (repo) => `${repo} is connected.`);
export const disconnect = connection(
  "disconnect",
  (repo) => `${repo} is disconnected. \`checkweigh connect ${repo}\` connects it again.`,
);
