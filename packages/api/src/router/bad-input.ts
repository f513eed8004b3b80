import type { core, ZodError } from "zod";

/** The inputs whose names are not what a person calls them. */
const NAMES: Record<string, string> = { url: "address", repo: "repository", body: "description", id: "ID" };

/** The first fault in a procedure's input: the field that has it, and a sentence to show beside that field. */
export function describeBadInput({ issues: [issue] }: ZodError): { field: string | null; message: string } {
  const field = typeof issue?.path[0] === "string" ? issue.path[0] : null;
  const fault = issue && field && faultOf(issue);
  const message = fault
    ? `The ${NAMES[field] ?? field} ${fault}.`
    : `The server does not understand ${field ? `the ${field} in ` : ""}this request. Reload the page, and try again.`;
  return { field, message };
}

/** Null for what no typing can cause. A pattern or a refinement brings its own words, which follow the field's name. */
function faultOf(issue: core.$ZodIssue): string | null {
  if (issue.code === "custom" || issue.code === "invalid_format") return issue.message;
  if (issue.code !== "too_big" && issue.code !== "too_small") return null;
  const limit = (issue.code === "too_big" ? issue.maximum : issue.minimum).toLocaleString("en");
  const bound = `${issue.code === "too_big" ? "at most" : "at least"} ${limit}`;
  if (issue.origin !== "string" && issue.origin !== "array") return `must be ${bound}`;
  if (issue.code === "too_small" && issue.minimum === 1) return "cannot be empty";
  return issue.origin === "string" ? `must be ${bound} characters` : `must be ${bound} at a time`;
}
