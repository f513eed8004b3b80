"use client";
import { useState } from "react";
import { messageOf } from "@/live/trpc";
import { refresh } from "@/live/use-live";
import { toast } from "./toasts";

/** Runs a change, shows why if it fails, and refreshes the screen. */
export function useAction(): { isBusy: boolean; act(change: () => Promise<void>): void } {
  const [isBusy, setBusy] = useState(false);
  async function run(change: () => Promise<void>): Promise<void> {
    setBusy(true);
    await change().catch((error: unknown) => toast("refused", messageOf(error)));
    await refresh.events();
    setBusy(false);
  }
  return { isBusy, act: (change) => void run(change) };
}
