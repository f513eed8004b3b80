github:
  branch:
    {
      name: agent001/1,
      head: { sha: "1111111111111111111111111111111111111111", tree: t, parents: [] },
      recent: [],
    }
  comparison: { ahead: 0, behind: 0, conflicts: [], diff: { files: [], secrets: [], conflictMarkers: [] } }
verdict: { status: verified }
next:
  transition: repairLabels
  reasons: [{ code: labelMismatch }]
