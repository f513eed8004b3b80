import { expect, it } from "vitest";
import { landed } from "../../test/stages";
import { NOW } from "../../test/story";

const LOW = { risk: { merge: "low" } };
const justNow = { head: { since: NOW } };

it("does not take checks that it cannot read for a pass", () => {
  const unreadable = () => landed(LOW).shows({ pull: { checks: null } });
  expect(landed(LOW).next()).toMatchObject({ transition: "merge", risk: "low" });
  expect(unreadable().has(justNow).next().reason).toBe("firstCheck");
  expect(unreadable().next().reasons).toContainEqual({
    code: "noChecks",
    risk: "high",
    message: "This credential cannot read the checks. That is not a pass.",
  });
});
