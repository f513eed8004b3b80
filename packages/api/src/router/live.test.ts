import { expect, it } from "vitest";
import { changes } from "./live";

function subscribe() {
  const listeners = new Map();
  const controller = new AbortController();
  const listen = (topic, onChange) => {
    listeners.set(topic, onChange);
    return () => listeners.delete(topic);
  };
  return { listeners, controller, stream: changes({ listen }, controller.signal) };
}

it("names every topic first, then turns a burst into one message", async () => {
  const { listeners, controller, stream } = subscribe();
  expect((await stream.next()).value).toEqual(["events", "transcripts"]);
  for (let count = 0; count < 100; count++) listeners.get("events")();
  expect((await stream.next()).value).toEqual(["events"]);
  listeners.get("transcripts")();
  expect((await stream.next()).value).toEqual(["transcripts"]);

  const last = stream.next();
  controller.abort();
  expect((await last).done).toBe(true);
  expect(listeners.size).toBe(0);
});
