import { expect, it } from "vitest";
import { started } from "../../test/stages";

const marker = (phase, id = "a") => `<!-- checkweigh:phase-${id}-${phase} -->`;
const sub = (number, state, body = marker(number - 1)) => ({
  ...{ number, state, body },
  ...{ notPlanned: false, byViewer: true, labels: [], blockedBy: [] },
});

/** Its two phases have been filed and started. */
function parent(...subIssues) {
  const phases = ["Model", "Screen"].map((title) => ({ title, description: "", todos: [] }));
  return started()
    .given(
      { type: "issue.split", id: "a", phases },
      { type: "item.moved", stage: "phases" },
      { type: "input.handled", ids: ["filed-a", "started-a"] },
    )
    .shows({ issue: { subIssues } });
}

it.each([
  ["typed above", `Careful!\n${marker(2)}`],
  ["removed", "Rewritten."],
])("waits for a phase whose marker someone %s", (_, body) => {
  expect(parent(sub(2, "closed"), sub(3, "open", body)).next()).toMatchObject({
    summary: "1 of 2 phases are open: #3.",
    watches: [3],
  });
  const dropped = { ...sub(2, "closed"), notPlanned: true };
  expect(parent(dropped, sub(3, "closed", body)).next().commands[0]).toMatchObject({ as: "completed" });
});
