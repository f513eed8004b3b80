import { expect, it } from "vitest";
import { entryView } from "./entry";

const verbs = ["approve", "reject"];

it.each([
  ["viewer", "approval", "medium", { verbs, needs: "operator" }],
  ["operator", "approval", "medium", null],
  ["operator", "approval", "high", { verbs: ["approve"], needs: "approver" }],
  ["approver", "approval", "critical", { verbs: ["approve"], needs: "admin" }],
  ["operator", "proposal", null, { verbs: ["approve"], needs: "approver" }],
  ["admin", "approval", "critical", null],
])("tells the %s what is barred in a(n) %s of risk %s", (role, kind, risk, barred) => {
  expect(entryView({ kind, risk, verbs }, null, null, role).barred).toEqual(barred);
});
