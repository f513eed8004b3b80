import fc from "fast-check";
import { expect, it } from "vitest";
import { fit } from "../terminal/text";
import { frameOf, inboxRoom } from "./frame";
import { nextRows } from "./inbox-rows";

function sceneOf(text, count) {
  const many = (make) => Array.from({ length: count }, (_, index) => make(index + 1));
  const repo = "acme/shop";
  const actor = { kind: "person", name: "maintainer" };
  const entries = many((issue) => ({ id: `a${issue}`, kind: "approval", repo, issue, summary: text }));
  return {
    isConnected: true,
    status: {
      repos: [{ name: repo, pausedBecause: text }],
      agents: [{ id: "agent001", state: "working" }],
      items: many((issue) => ({
        repo,
        issue,
        title: text,
        state: "working",
        waitingFor: text,
        outcome: null,
      })),
    },
    entries,
    inbox: nextRows([], entries, inboxRoom(24), 0),
    events: many((issue) => ({
      stream: `issue:${repo}:${issue}`,
      at: "2026-03-01T00:00:00Z",
      actor,
      summary: text,
    })),
  };
}

it("shows the inbox, the items and the latest event on a small screen", () => {
  const frame = frameOf(sceneOf("Merge", 50), 24, 80);
  expect(frame.join("\n")).toMatch(/1 of 1 agents working · 50 in the inbox.*INBOX.*STATE.*EVENT/s);
  expect(frame.at(-1)).toContain("acme/shop#50  Merge [maintainer]");
});

it("says how many entries do not fit", () => {
  expect(frameOf(sceneOf("Merge", 50), 24, 80)).toContain("and 46 more, which `checkweigh inbox` lists");
});

it("keeps each entry on its row, and gives the row of one that has left to no other for a minute", () => {
  const scene = sceneOf("Merge", 4);
  const [first, second, third, fourth] = scene.entries;
  scene.inbox = [];
  const rowsAt = (now, entries) => {
    Object.assign(scene, { entries, inbox: nextRows(scene.inbox, entries, 4, now) });
    const frame = frameOf(scene, 24, 80);
    return frame.flatMap((line, row) => (/^a\d/.test(line) ? `${row} ${line.split(/ +/, 2).join(" ")}` : []));
  };
  expect(rowsAt(0, [first, second])).toEqual(["3 a1 approval", "4 a2 approval"]);
  scene.status.repos = [];
  expect(rowsAt(1, [third, second])).toEqual(["3 a1 gone", "4 a2 approval", "5 a3 approval"]);
  expect(rowsAt(60_001, [second, fourth])).toEqual(["3 a4 approval", "4 a2 approval", "5 a3 gone"]);
  expect(rowsAt(120_001, [second, fourth])).toEqual(["3 a4 approval", "4 a2 approval"]);
});

it("stays within the screen and prints no control character", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\x1b", "\x9b", "\n", "\u202E", "é"), maxLength: 200 });
  const property = fc.property(
    text,
    fc.nat(30),
    fc.integer({ min: 1, max: 50 }),
    fc.integer({ min: 2, max: 120 }),
    (given, count, rows, columns) => {
      const frame = frameOf(sceneOf(given, count), rows, columns);
      expect(frame.length).toBeLessThanOrEqual(rows);
      expect(frame.filter((line) => line.length >= columns || /[\p{Cc}\u202E]/u.test(line))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

it("counts wide characters as two columns, and never splits one", () => {
  expect([fit("日本語のタイトル", 7), fit("👩‍💻👩‍💻👩‍💻", 5)]).toEqual(["日本語…", "👩‍💻👩‍💻…"]);
});
