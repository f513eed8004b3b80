import { randomUUID } from "node:crypto";
import type { Player, Reply, Take } from "../script/player";
import type { Answer, Conversation } from "./protocol";

interface SentCall {
  take: Take;
  tool: string;
  /** Kept so that a client's retry gets the same answer and no callback runs twice. */
  answer?: Promise<Answer>;
}

/** Tells interleaved runs apart by the id of the tool call that each request answers. */
export function servedModel(player: Player): (conversation: Conversation) => Promise<Answer> {
  const sentCalls = new Map<string, SentCall>();
  const refusedPrompts = new Map<string, Reply>();

  function advance(take: Take, model: string): Answer {
    const id = `call_${randomUUID().replaceAll("-", "")}`;
    const reply = player.next(take);
    if (reply.end.kind === "call") sentCalls.set(id, { take, tool: reply.end.tool });
    return { id, model, reply };
  }

  return async ({ model, prompt, results }) => {
    for (const { id, ...result } of results) {
      const sent = sentCalls.get(id);
      if (!sent) continue;
      sent.answer ??= player
        .receive(sent.take, { tool: sent.tool, ...result })
        .then(() => advance(sent.take, model));
      return sent.answer;
    }
    const refused = refusedPrompts.get(prompt);
    if (refused && !player.turnFor(prompt)) return { id: "retry", model, reply: refused };
    const answer = advance(player.begin(prompt), model);
    const { kind } = answer.reply.end;
    if (kind === "fail" || kind === "usageLimit") refusedPrompts.set(prompt, answer.reply);
    else refusedPrompts.delete(prompt);
    return answer;
  };
}
