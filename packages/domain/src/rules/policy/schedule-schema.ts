import { z } from "zod";
import { faultInCron } from "../../words/cron";
import { Label, list, Text } from "./schema-parts";

const Schedule = z.strictObject({
  title: Text.max(200).describe("The issue's title, which also tells this schedule from the others."),
  cron: Text.max(100)
    .superRefine((pattern, context) => {
      const fault = faultInCron(pattern);
      if (fault)
        context.addIssue({
          code: "custom",
          message: `must be a cron time in five fields, such as "0 6 * * 1": ${fault}`,
        });
    })
    .describe("When to file it: minute, hour, day, month and weekday, in UTC."),
  body: z.string().max(20_000).default("").describe("The issue's text."),
  labels: list(Label, "Labels that it gets besides the ready label."),
});

export const Schedules = z
  .array(Schedule)
  .max(20)
  .superRefine((schedules, context) => {
    const twin = schedules.findIndex(
      ({ title }, index) => schedules.findIndex((one) => one.title === title) < index,
    );
    if (twin >= 0)
      context.addIssue({
        code: "custom",
        path: [twin, "title"],
        message: "is used twice: give each schedule its own",
      });
  })
  .default([])
  .describe("Issues to file and start at set times.");
