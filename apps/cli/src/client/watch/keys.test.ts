import fc from "fast-check";
import { expect, it } from "vitest";
import { frameOf } from "./frame";
import { nextRows } from "./inbox-rows";
import { paste, press } from "./keys";

const ROOM = 4;
const NAMES = { "\r": "return", "\x1b": "escape", "\x7f": "backspace" };
const entryOf = (issue, verbs = ["approve", "reject"]) => ({
  ...{ id: `e${issue}`, kind: "approval", repo: "acme/shop", issue },
  ...{ risk: "high", title: "Title", summary: `Merge #${issue}`, verbs },
});

function terminal(entries) {
  const status = { repos: [], agents: [], items: [] };
  const scene = {
    status,
    entries,
    inbox: [],
    events: [],
    hasKeys: true,
    focus: null,
    draft: null,
    message: "",
  };
  const sent = [];
  let now = 0;
  function draw(laterMs = 0) {
    scene.inbox = nextRows(scene.inbox, scene.entries, ROOM, (now += laterMs));
    return frameOf(scene, 24, 80);
  }
  function type(keys) {
    for (const sequence of keys) {
      if (press(scene, { sequence, name: NAMES[sequence] }, ROOM) === "send") {
        const { entry, verb, text } = scene.draft;
        sent.push([entry.id, verb, text]);
        Object.assign(scene, { draft: null, entries: scene.entries.filter(({ id }) => id !== entry.id) });
      }
      draw();
    }
  }
  draw();
  return { scene, sent, draw, type };
}

it("decides thirty entries in order on a screen with room for four", () => {
  const entries = Array.from({ length: 30 }, (_, index) => entryOf(index + 1));
  const { sent, type } = terminal(entries);
  type("ja\r".repeat(30));
  expect(sent).toEqual(entries.map(({ id }) => [id, "approve", ""]));
});

it("sends a reason, numbers the other choices, and sends nothing after Esc or with nothing in focus", () => {
  const { sent, type, draw } = terminal([entryOf(1), entryOf(2, ["verifyAgain", "retry"])]);
  type("a\rja\x1b\rrjust qq\x7f\rj");
  expect(draw()).toContain("1 verify-again · 2 retry · ↑↓ moves");
  type("a\r2\r");
  expect(sent).toEqual([
    ["e1", "reject", "just q"],
    ["e2", "retry", ""],
  ]);
});

it("keeps a half-written reason on its own entry when that is replaced, and takes pasted text only as text", () => {
  const { scene, sent, type, draw } = terminal([entryOf(1)]);
  paste(scene, "ja\r");
  type("jrtoo");
  scene.entries = [entryOf(2)];
  draw();
  draw(60_000);
  paste(scene, "\rbig");
  type("\ra\r");
  expect(sent).toEqual([["e1", "reject", "too big"]]);
});

it("lands a key only on the entry that was shown in focus, however the inbox changes", () => {
  const inbox = fc.uniqueArray(fc.integer({ min: 1, max: 9 }));
  const moves = fc.array(fc.oneof(fc.constantFrom("j", "k", "a", 61_000), inbox), { minLength: 40 });
  let decided = 0;
  const property = fc.property(moves, (all) => {
    const { scene, sent, type, draw } = terminal([]);
    const marked = () => draw().flatMap((row) => /^> (e\d) +approval/.exec(row)?.[1] ?? []);
    let picked = [];
    for (const move of all) {
      if (Array.isArray(move)) scene.entries = move.map((issue) => entryOf(issue));
      else if (typeof move === "number") draw(move);
      else if (move === "a") {
        const shown = marked();
        type("a\r");
        decided += sent.length;
        expect(sent.splice(0).map(([id]) => id)).toEqual(shown);
      } else {
        type(move);
        picked = marked();
      }
      expect(marked().filter((id) => !picked.includes(id) && picked.length > 0)).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
  expect(decided).toBeGreaterThan(10);
});
