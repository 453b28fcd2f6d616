characters:
  - name: Odda
    class: halfling
    level: 2
    agi: 16
    sta: 8
    per: 5
    luck: 13
    augur: Lucky sign (+1)  # the Luck modifier at creation
    bonus: fear +2          # to all saves, one save or one hazard
  - {occupation: Blacksmith, level: 0, ref: -1, fort: 0, will: 0}  # or give the modifiers from the sheet
