import { expect, it } from "vitest";
import { parsePolicy } from "../../rules/policy/parse";
import { dueChores, withSchedules } from "./schedules";

const SUNDAY = "2026-03-01T12:00:00Z";
const weekly = { title: "Weekly", cron: "0 6 * * MON" };

it("is due from its first slot in UTC after it was added, and once however many were missed", () => {
  const known = withSchedules([], [weekly], SUNDAY);
  const due = [{ number: 1, title: "Weekly", slot: "2026-03-02T06:00:00.000Z" }];
  const times = ["2026-03-02T05:59:59Z", "2026-03-02T06:00:00Z", "2026-04-01T00:00:00Z"];
  expect(times.map((now) => dueChores(known, now))).toEqual([[], due, due]);
});

it("keeps each schedule's number and its slot through changes to the others", () => {
  const daily = { title: "Daily", cron: "@daily" };
  const known = withSchedules(withSchedules([], [daily, weekly], SUNDAY), [weekly], "2026-03-02T07:00:00Z");
  expect(dueChores(known, "2026-03-03T07:00:00Z")).toMatchObject([{ number: 2, title: "Weekly" }]);
});

it.each(["weekly", "0 6 * *", "* * * * * *", "61 * * * *", "0 0 30 2 *", "2030-01-01T00:00:00"])(
  "refuses the cron %j",
  (cron) => {
    expect(parsePolicy(`schedules:\n  - title: A\n    cron: "${cron}"`)).toMatchObject({
      error: { line: 3, message: expect.stringContaining("schedules[0].cron must be a cron time") },
    });
  },
);
