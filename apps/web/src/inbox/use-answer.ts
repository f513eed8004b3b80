"use client";
import type { Verb } from "@checkweigh/domain";
import { useRef, useState } from "react";
import { client, messageOf } from "@/live/trpc";
import { refresh } from "@/live/use-live";
import { toast } from "@/ui/toasts";
import { VERBS } from "./verbs";

interface Answering {
  isBusy: boolean;
  answer(verb: Verb): void;
  /** `onTaken` is called once the server has taken the answer. */
  send(verb: Verb, text?: string, onTaken?: () => void): Promise<void>;
}

/** Answers an inbox entry or an item, one answer at a time. */
export function useAnswer(id: string, subject: string): Answering {
  const [isBusy, setBusy] = useState(false);
  const isSending = useRef(false);

  async function send(verb: Verb, text?: string, onTaken?: () => void): Promise<void> {
    if (isSending.current) return;
    isSending.current = true;
    setBusy(true);
    const { refusal } = await client.inbox.answer
      .mutate({ id, verb, text })
      .catch((error: unknown) => ({ refusal: messageOf(error) }));
    if (refusal) toast("refused", `${subject}: ${refusal}`);
    else toast("done", `${VERBS[verb].done}: ${subject}`);
    if (!refusal) onTaken?.();
    await refresh.events();
    isSending.current = false;
    setBusy(false);
  }

  return { isBusy, send, answer: (verb) => void send(verb) };
}
