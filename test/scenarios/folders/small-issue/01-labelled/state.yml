next:
  transition: acknowledge
  outcomes: [{ issue: { reactions: [I_1] } }]
