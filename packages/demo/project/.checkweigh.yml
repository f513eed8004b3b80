tests: ["node --test"]

# A merge needs a person's approval, unless only the docs changed.
risk:
  merge: high
  rules:
    - merge: low
      when: { onlyPaths: ["docs/**"] }
