given:
  - { type: item.started, by: maintainer }
  - { type: branch.adopted, name: agent001/1, pull: null }
  - { type: item.moved, stage: working }
next:
  transition: restoreBranch
  reasons: [{ code: branchMissing, risk: low }]
