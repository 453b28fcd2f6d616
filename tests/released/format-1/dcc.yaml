party: The Gongfarmers' Guild
characters:
  - {name: Odda Thistlewick, class: halfling, level: 2, str: 9, agi: 16, sta: 8, per: 5, int: 11, luck: 13,
     augur: Lucky sign (+1), hp: 9, ac: 14}
  - {name: Hrolf the Unwashed, class: warrior, level: 2, str: 16, agi: 10, sta: 14, per: 7, int: 8, luck: 16,
     augur: Survived a spider bite (+2), hp: 21, ac: 15}
  - {name: Mother Vex, class: cleric, level: 2, str: 10, agi: 8, sta: 11, per: 16, int: 12, luck: 9,
     bonus: fear +2, hp: 13, ac: 13, notes: Holy symbol of Justicia}
  - {name: Zanzibel, class: wizard, level: 1, str: 6, agi: 13, sta: 9, per: 11, int: 17, luck: 14,
     augur: Guardian angel (+1), hp: 5, ac: 11}
  - {occupation: Turnip farmer, level: 0, str: 12, agi: 5, sta: 13, per: 10, int: 9, luck: 11, hp: 3, ac: 8}
  - {occupation: Rat-catcher, level: 0, str: 8, agi: 14, sta: 10, per: 6, int: 13, luck: 7,
     augur: Lived through famine (-1), hp: 2, ac: 11}
