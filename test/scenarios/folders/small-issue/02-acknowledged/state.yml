github: { issue: { viewerReacted: true } }
verdict: { status: verified }
next:
  transition: triage
  risk: safe
