import { expect, it } from "vitest";
import { whyNotSent } from "./verbs";

const plan = { kind: "approval", risk: "high" };

it("asks for feedback before a proposal is rejected, but not a plan", () => {
  expect(whyNotSent({ kind: "proposal", risk: null }, "reject", "", 0)).toMatch(
    /what the agent should change/,
  );
  expect(whyNotSent(plan, "reject", "", 0)).toBeNull();
});

it("lets no approval drop comments on lines, and sends no text that the server would refuse", () => {
  expect(whyNotSent(plan, "approve", "Fine.", 2)).toMatch(/Only a rejection sends your 2 comments/);
  expect(whyNotSent(plan, "reject", "x".repeat(20_000), 2)).toBeNull();
  expect(whyNotSent(plan, "reject", "x".repeat(20_003), 0)).toBe("This is 3 characters too long.");
});
