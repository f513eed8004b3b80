given:
  - { type: item.started, by: maintainer }
  - { type: item.moved, stage: ready }
next: { transition: assign }
