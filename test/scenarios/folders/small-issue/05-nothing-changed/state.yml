run: { result: { summary: It is there already. } }
verdict: { status: verified, outcomeIndex: 1 }
next:
  transition: landEmpty
  risk: high
  reasons: [{ code: noCommits }]
