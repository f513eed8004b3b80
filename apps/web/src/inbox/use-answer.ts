"use client";
import type { Verb } from "@checkweigh/domain";
import { useState } from "react";
import { client, messageOf } from "@/live/trpc";
import { refresh } from "@/live/use-live";
import { toast } from "@/ui/toasts";
import { VERBS } from "./verbs";

/** Answers an inbox entry or an item. `answered` is the last verb that the server took. */
export function useAnswer(
  id: string,
  subject: string,
): { isBusy: boolean; answered: Verb | null; answer(verb: Verb, text?: string): void } {
  const [isBusy, setBusy] = useState(false);
  const [answered, setAnswered] = useState<Verb | null>(null);

  async function send(verb: Verb, text?: string): Promise<void> {
    setBusy(true);
    const { refusal } = await client.inbox.answer
      .mutate({ id, verb, text })
      .catch((error: unknown) => ({ refusal: messageOf(error) }));
    if (refusal) toast("refused", `${subject}: ${refusal}`);
    else toast("done", `${VERBS[verb].done}: ${subject}`);
    if (!refusal) setAnswered(verb);
    await refresh.events();
    setBusy(false);
  }

  return { isBusy, answered, answer: (verb, text) => void send(verb, text) };
}
