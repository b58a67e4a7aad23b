format: 1
total: 20
sizes: 3
sections:
  slide: 3
  merge: 2
  game: 0
rules:
  slide: 1
  blocked: 1
  pair: 1
  gap: 1
  apart: 1
  no-chain: 1
  triple: 3
  quad: 1
  long-run: 1
  mixed: 1
