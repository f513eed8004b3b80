next:
  transition: triage
  risk: safe
