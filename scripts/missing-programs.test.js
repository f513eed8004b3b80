import { expect, it } from "vitest";
import { missingPrograms } from "./missing-programs.js";

const nothing = async () => undefined;
const namesIn = (missing) =>
  missing.map(({ message, isFatal }) => `${message.split(" ")[0]}${isFatal ? "!" : ""}`);

it.runIf(process.platform === "linux")("names each missing program, and stops only for git", async () => {
  expect(namesIn(await missingPrograms([], nothing))).toEqual(["git!", "bubblewrap", "Postgres", "Temporal"]);
  expect(namesIn(await missingPrograms([], async (name) => name !== "bwrap"))).toEqual(["bubblewrap"]);
});

it("does not ask for bubblewrap with --no-sandbox", async () => {
  expect(namesIn(await missingPrograms(["--no-sandbox"], nothing))).not.toContain("bubblewrap");
});
