import { expect, it } from "vitest";
import { missingText } from "./verbs";

it("asks for feedback before a proposal is rejected, but not a plan", () => {
  expect(missingText({ kind: "proposal", risk: null }, "reject")).toMatch(/what the agent should change/);
  expect(missingText({ kind: "approval", risk: "high" }, "reject")).toBeNull();
});
