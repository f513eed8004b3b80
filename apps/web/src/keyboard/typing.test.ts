import { expect, it } from "vitest";
import { createTyping } from "./typing";

/** Presses each key 200 ms after the last, and gives those that were taken as the shortcuts a, c or j. */
function fired(keys) {
  const typing = createTyping();
  return keys.filter((key, index) => {
    const stroke = { key, timeStamp: index * 200 };
    if (!typing.isText(stroke) && ["a", "c", "j"].includes(key)) return true;
    typing.noteText(stroke);
    return false;
  });
}

it("fires no shortcut from a sentence, however long it goes on", () => {
  expect(fired([..."this is a jam a cat can cause"])).toEqual([]);
});

it("fires shortcuts in a row, after a lone space, after Escape and after a pause", () => {
  expect(fired([..."jj a"])).toEqual(["j", "j", "a"]);
  expect(fired(["t", "a", "Escape", "j"])).toEqual(["j"]);
  expect(fired(["t", ...Array(5).fill("ArrowDown"), "c"])).toEqual(["c"]);
});
