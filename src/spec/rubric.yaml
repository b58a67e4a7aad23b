# A tilecheck rubric. Whatever you leave out keeps the value shown here.
format: 1

# The mark of a right answer.
total: 100

# Sizes weigh equally. Without this key: 3-20 for the exam profile, 4 for classic.
# sizes: 3-20

# Sections share the total in these proportions.
sections:
  slide: 70
  merge: 30
  game: 100 # only in the classic profile; see `checks`

# Rules share their section in these proportions. A weight of 0 leaves the rule's boards unasked.
rules:
  slide: 1
  blocked: 1
  pair: 1
  gap: 1
  apart: 1
  no-chain: 1
  triple: 1
  quad: 1
  long-run: 1
  mixed: 1 # crowded and played boards; each of the two sections has them

# In the classic profile: the checks that are required, and share `game` in these proportions.
# Without this key, `class` marks the move alone, and `grade` marks whatever is offered.
# The others are moved, spawn-on-no-move, spawn-place, spawn-rate, full, running-score, move-count
# and reset.
# checks: { score: 2, spawn-count: 1, game-over: 1, win: 1 }

# A group earns its share only if all its boards are right. With `proportional`, it earns a part.
credit: whole

# In C++, an index out of range stops the program. With `false`, only the answers are marked.
bounds_checks: true

# In the classic profile, if the course's game has another goal, stops there, or makes another share of 4s.
# Without these keys, only an adapter can declare them for a class.
# goal: 2048
# ends_at_win: false
# fours: 0.1
