import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { expect, it, vi } from "vitest";
import { createRefresher, FOLLOWS_TRANSCRIPTS } from "./refresh";

it("does not miss a change that comes while the first fetch is under way", async () => {
  const client = new QueryClient();
  const replies = [];
  const stop = new QueryObserver(client, {
    queryKey: ["inbox"],
    queryFn: () => new Promise((resolve) => replies.push(resolve)),
  }).subscribe(() => {});
  const refreshed = createRefresher(client, "events")();
  replies[0]("before");
  await vi.waitUntil(() => replies[1], { timeout: 30_000 });
  replies[1]("after");
  await refreshed;
  expect(client.getQueryData(["inbox"])).toBe("after");
  stop();
});

it("leaves alone what follows another topic, or never changes", async () => {
  const client = new QueryClient();
  const fetched = [];
  const watch = (name, options) =>
    new QueryObserver(client, {
      queryKey: [name],
      queryFn: () => fetched.push(name),
      initialData: 0,
      staleTime: Infinity,
      ...options,
    }).subscribe(() => {});
  const stops = [
    watch("inbox"),
    watch("transcript", FOLLOWS_TRANSCRIPTS),
    watch("diff", { staleTime: "static" }),
  ];
  await createRefresher(client, "events")();
  expect(fetched).toEqual(["inbox"]);
  stops.forEach((stop) => stop());
});
