"use client";
import type { Verb } from "@checkweigh/domain";
import { useState } from "react";
import { client, messageOf } from "@/live/trpc";
import { refresh } from "@/live/use-live";
import { toast } from "@/ui/toasts";
import { VERBS } from "./verbs";

/** The ids that this tab has answered, to tell them from entries that left for another reason. */
export const answeredHere = new Set<string>();

/** Answers an inbox entry or an item. The result is a toast, because a stale entry leaves the screen at once. */
export function useAnswer(
  id: string,
  subject: string,
): { isBusy: boolean; answer(verb: Verb, text?: string): void } {
  const [isBusy, setBusy] = useState(false);

  async function send(verb: Verb, text?: string): Promise<void> {
    setBusy(true);
    answeredHere.add(id);
    const { refusal } = await client.inbox.answer
      .mutate({ id, verb, text })
      .catch((error: unknown) => ({ refusal: messageOf(error) }));
    if (refusal) toast("refused", `${subject}: ${refusal}`);
    else toast("done", `${VERBS[verb].done}: ${subject}`);
    await refresh.events();
    setBusy(false);
  }

  return { isBusy, answer: (verb, text) => void send(verb, text) };
}
