characters:
  - name: Mertrand
    class: fighter
    level: 3
    str: 13
    int: 9
    wis: 8
    dex: 11
    con: 14
    cha: 10
    bonus: poison +4  # to all saves, one ability or one hazard
    items: [Ring of protection +1]
  - {name: Blinky, class: thief, level: 1, str: 8, int: 12, wis: 10, dex: 16, con: 9, cha: 13}
