import { expect, it } from "vitest";
import { createKept } from "./kept";

function storageOf(items) {
  return Object.setPrototypeOf(items, {
    getItem: (name) => items[name] ?? null,
    setItem: (name, text) => (items[name] = text),
    removeItem: (name) => delete items[name],
  });
}

it("gives a later page the text as it was typed, and stores nothing for an empty one", () => {
  const storage = storageOf({});
  createKept(() => storage).write("reason", "12 lines\n too many ");
  const later = createKept(() => storage);
  expect(later.read("reason")).toBe("12 lines\n too many ");
  later.write("reason", "");
  expect(Object.keys(storage)).toEqual([]);
});

it("keeps a text for the page when the browser stores nothing", () => {
  const kept = createKept(() => {
    throw new Error("Storage is switched off.");
  });
  kept.clearOld();
  expect(kept.read("reason")).toBe("");
  kept.write("reason", "Half");
  expect(kept.read("reason")).toBe("Half");
});

it("clears only its own old texts", () => {
  const storage = storageOf({ "checkweigh:old": "1 Forgotten", other: "1 Not ours" });
  const kept = createKept(() => storage);
  kept.write("new", "Fresh");
  kept.clearOld();
  expect(Object.keys(storage)).toEqual(["other", "checkweigh:new"]);
});
