"use client";
import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { messageOf, queryClient, trpc } from "@/live/trpc";
import { toast } from "@/ui/toasts";

/** Settings are not events, so no live update follows a change to them. */
export function useChange<Input, Output>(
  send: (input: Input) => Promise<Output>,
): UseMutationResult<Output, Error, Input> {
  return useMutation({
    mutationFn: (input: Input) => send(input),
    // Its input or output may be a secret.
    gcTime: 0,
    onError: (error) => toast("refused", messageOf(error)),
    onSuccess: () =>
      Promise.all(
        [trpc.settings, trpc.tokens].map((part) => queryClient.invalidateQueries(part.pathFilter())),
      ),
  });
}
