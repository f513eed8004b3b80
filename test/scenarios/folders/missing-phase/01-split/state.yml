given:
  - { type: item.started, by: maintainer }
  - { type: item.moved, stage: phases }
  - type: issue.split
    id: a
    phases: [{ title: Model, description: "", todos: [] }, { title: Screen, description: "", todos: [] }]
next:
  transition: filePhases
  risk: low
  outcomes: [{ subIssues: [{ marker: phase-a-1 }, { marker: phase-a-2 }] }]
