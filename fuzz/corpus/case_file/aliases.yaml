---
cases:
- {name: a, board: &b [[2, .], [., 4]], won: no}
- {name: "b [", board: *b, is_full: no}
---
