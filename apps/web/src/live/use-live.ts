"use client";
import { useEffect, useState, useSyncExternalStore } from "react";
import { createRefresher } from "./refresh";
import { client, queryClient } from "./trpc";

export const refresh = {
  events: createRefresher(queryClient, "events"),
  transcripts: createRefresher(queryClient, "transcripts"),
};

export type Connection = "connecting" | "live" | "lost";

const RETRY_MS = 2000;

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Keeps every query fresh. A hidden tab lets go of its stream, since a browser allows only six for a host. */
export function useLive(): Connection {
  const [connection, setConnection] = useState<Connection>("connecting");
  const [attempt, setAttempt] = useState(0);
  const isHidden = useSyncExternalStore(
    onVisibilityChange,
    () => document.hidden,
    () => false,
  );

  useEffect(() => {
    if (isHidden) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const startAgain = (): void => {
      setConnection("lost");
      timer ??= setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
    };
    const subscription = client.live.subscribe(undefined, {
      onData(topics) {
        setConnection("live");
        for (const topic of topics) void refresh[topic]();
      },
      onConnectionStateChange({ error }) {
        if (error) setConnection("lost");
      },
      onError() {
        // If the login has ended, a query finds that out and leaves.
        void refresh.events();
        startAgain();
      },
      onStopped: startAgain,
    });
    return () => {
      subscription.unsubscribe();
      clearTimeout(timer);
    };
  }, [isHidden, attempt]);

  return connection;
}
