import type { Running } from "./apps";

export interface Ready extends Running {
  githubUrl: string;
  /** These three are null outside the demo, where the token is the user's own secret. */
  githubToken: string | null;
  repo: string | null;
  cloneUrl: string | null;
}

export function announce(ready: Ready, options: { json?: boolean; headline: string; data: string }): void {
  if (options.json) return console.log(JSON.stringify(ready));
  const rows = [
    ["Log in", ready.loginUrl],
    ["Dashboard", ready.dashboardUrl],
    ["Temporal", ready.temporalUiUrl],
    ["Clone", ready.cloneUrl],
    ["Data, logs", options.data],
  ] as const;
  const table = rows.filter(([, value]) => value).map(([name, value]) => `  ${name.padEnd(12)}${value}`);
  const footer = "`checkweigh login-link` prints a new link. Ctrl-C stops everything.";
  console.log(["", options.headline, "", ...table, "", footer].join("\n"));
}
