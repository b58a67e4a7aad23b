# Every merge that the exam can ask for. The digits are hex: 0x8 and 0x8 make 0x10, not 0x16.
format: 1
cases:
  - name: 0x1 and 0x1 make 0x2
    rule: pair
    move: left
    before: |
      0x1 0x1 .
      .   .   .
      .   .   .
    after: |
      0x2 .   .
      .   .   .
      .   .   .

  - name: 0x2 and 0x2 make 0x4
    rule: pair
    move: right
    before: |
      .   0x2 0x2
      .   .   .
      .   .   .
    after: |
      .   .   0x4
      .   .   .
      .   .   .

  - name: 0x4 and 0x4 make 0x8
    rule: pair
    move: up
    before: |
      0x4 .   .
      0x4 .   .
      .   .   .
    after: |
      0x8 .   .
      .   .   .
      .   .   .

  - name: 0x8 and 0x8 make 0x10
    rule: pair
    move: down
    before: |
      .   .   .
      0x8 .   .
      0x8 .   .
    after: |
      .    .    .
      .    .    .
      0x10 .    .

  - name: 0x10 and 0x10 make 0x20
    rule: pair
    move: left
    before: |
      0x10 0x10 .
      .    .    .
      .    .    .
    after: |
      0x20 .    .
      .    .    .
      .    .    .

  - name: 0x20 and 0x20 make 0x40
    rule: pair
    move: right
    before: |
      .    0x20 0x20
      .    .    .
      .    .    .
    after: |
      .    .    0x40
      .    .    .
      .    .    .

  - name: 0x40 and 0x40 make 0x80
    rule: pair
    move: up
    before: |
      0x40 .    .
      0x40 .    .
      .    .    .
    after: |
      0x80 .    .
      .    .    .
      .    .    .

  - name: 0x80 and 0x80 make 0x100
    rule: pair
    move: down
    before: |
      .    .    .
      0x80 .    .
      0x80 .    .
    after: |
      .     .     .
      .     .     .
      0x100 .     .

  - name: 0x100 and 0x100 make 0x200
    rule: pair
    move: left
    before: |
      0x100 0x100 .
      .     .     .
      .     .     .
    after: |
      0x200 .     .
      .     .     .
      .     .     .

  - name: 0x200 and 0x200 make 0x400
    rule: pair
    move: right
    before: |
      .     0x200 0x200
      .     .     .
      .     .     .
    after: |
      .     .     0x400
      .     .     .
      .     .     .
