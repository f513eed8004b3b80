run: { result: { size: small } }
verdict: { status: verified }
next:
  transition: assign
  outcomes: [{ issue: { labels: [agent001] } }]
