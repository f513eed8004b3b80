github:
  issue:
    body: |
      ## Iteration History

      | # | Phase | Action |
      |---|---|---|
      | 0 | filePhases | 🚀 Split into 2 phases |
    subIssues:
      - {
          number: 2,
          state: open,
          byViewer: true,
          labels: [],
          blockedBy: [],
          body: "<!-- checkweigh:phase-a-1 -->",
        }
verdict:
  status: diverged
  diffs: [{ path: "subIssues[phase-a-2]", actual: missing }]
next: { transition: notice }
