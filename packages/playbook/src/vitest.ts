// A second entry, so that the main one never imports Vitest.
import { expect, Snapshots } from "vitest";
import type { SessionEvent, ToolResultEvent } from "./session/events";
import type { TestSession } from "./session/session";

declare module "vitest" {
  interface Matchers {
    /** Compares a tool's result with a JSON file, whose path is relative to the test. */
    toMatchToolSnapshot(file: string): Promise<void>;
    /** Compares every event of a session with a JSON file, whose path is relative to the test. */
    toMatchSessionSnapshot(file: string): Promise<void>;
  }
}

expect.extend({
  toMatchToolSnapshot(result: ToolResultEvent | undefined, file: string) {
    if (result?.kind !== "toolResult")
      throw new TypeError("toMatchToolSnapshot needs one entry of events.toolResultsFor(tool).");
    return Snapshots.toMatchFileSnapshot.call(this, jsonOf(stable(result), result.cwd), file);
  },

  toMatchSessionSnapshot(session: TestSession | undefined, file: string) {
    if (!session?.events)
      throw new TypeError("toMatchSessionSnapshot needs a session from createTestSession().");
    return Snapshots.toMatchFileSnapshot.call(
      this,
      jsonOf(session.events.all.map(stable), session.cwd),
      file,
    );
  },
});

/** Leaves out what differs from run to run. pi's system prompt holds the date. */
function stable(event: SessionEvent): object {
  return { ...event, durationMs: undefined, cwd: undefined, system: undefined };
}

function jsonOf(value: object, cwd: string): string {
  const hideCwd = (_key: string, field: unknown): unknown =>
    typeof field === "string" ? field.replaceAll(cwd, "<cwd>") : field;
  return `${JSON.stringify(value, hideCwd, 2)}\n`;
}
