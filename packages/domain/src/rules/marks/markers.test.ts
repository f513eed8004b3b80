import { expect, it } from "vitest";
import { checkCommand } from "../commands/catalog";
import { markerOfIssue, withLeadingMarker } from "./markers";

const filing = (marker) => ({ kind: "github.createIssue", marker, title: "A thing", body: "", parent: null });

it.each(["phase-a-1", "chore-93cac3ad99-o63es6ao", "issue-d8e0f285c8-r3-2"])(
  "finds the issue that it files as %s",
  (marker) => {
    const body = withLeadingMarker("Please.", checkCommand(filing(marker)).marker);
    expect(markerOfIssue({ body, byViewer: true })).toBe(marker);
    expect(markerOfIssue({ body, byViewer: false })).toBeNull();
  },
);

it.each(["phase", "note-1", "phase-a b"])("files no issue as %s, which it could not find again", (marker) => {
  expect(() => checkCommand(filing(marker))).toThrow(/marker/);
});
