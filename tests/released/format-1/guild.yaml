party: The Guild
characters:
  - &peasant {occupation: Baker, level: 0, ref: 0, fort: 1, will: -1}
  - {<<: *peasant, occupation: Miller, bonus: [fear +2, poison -1], player: Ana, hp: 3, ac: 11, notes: [Owns a goose]}
  - {name: Aldous, class: paladin, primary: [STR, WIS], level: 12, scores: {str: 13, int: 9, wis: 16, dex: 11, con: 14, cha: 17}, bonus: all +1 (ring)}
  - {name: Vex, class: cleric, level: 11, saves: {ref: 3, fort: 4, will: 6}, augur: Survived a spider bite (+2), variant: dcc}
