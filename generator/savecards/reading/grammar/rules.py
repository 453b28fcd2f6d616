"""Every form that reading knows, as a pattern over tokens. A cell, a heading and a line of text share them.

    TAG         a token with that tag, from `words/tokens.py`. FIELD.level is a heading of that one field
    A&B, A&!B   a token with both, or with one and not the other
    ':'         a mark of punctuation. '(' is any bracket, ';' is also a bar, and '-' is any dash
    ANY, END    any token, and the end
    <level>     another rule
    name:(...)  a part that the code asks for by name

Brackets, `|`, `?`, `*`, `+`, `{2,4}`, `(?=` and `(?!` are as in a regular expression.
"""

RULES = {
    # Small parts
    "bracket": "'(' (!'('&!')' | '(' !')'{0,20} ')'){0,40} ')'",
    "plus": "SIGNED | ('+' | '-') NUMBER",
    "comma": "',' | ';' | '/'",
    "is": "('.'+ | ':' | '=' | '-')?",
    # A level: "level 3", "3rd-level", "de nivel 3", "3. Stufe", "L3"
    "whole": "NUMBER | NUMERAL | MINUS&GLUED",
    "nth": "level:(NUMBER | NUMERAL) '.'? (ORDINAL&GLUED)?",
    "level": """
        (OF | ARTICLE)? FIELD.level ('.' | ':' | '-')? level:(<whole>)
        | (OF | ARTICLE)? <nth> '-'? FIELD.level (?! NUMBER&!FIRST)
        | LEVEL_LETTER level:(NUMBER&GLUED)
    """,
    "rank": "WORD&CAPITAL&GLUED | '(' (WORD | ',' | '-')+ ')'",
    "level_value": "(<level> | <nth> LEVEL_LETTER?) <rank>? ('/' experience:(NUMBER) ANY*)?",
    # A calling, which is a class with its level: "Fighter 3", "3rd-level lawful elf", "F3"
    "classes": "(BESIDE&!CLASS '-'?)* CLASS (('/' | '-')? (CLASS | BESIDE) | '(' BESIDE ')')*",
    "shorthand": "letter:(LETTER) (':' | '-')? level:(NUMBER | MINUS&GLUED)",
    "calling": """
        <classes> (',' | ':' | '-' | '/')? (<level> <classes>? | level:(NUMBER | MINUS&GLUED) (ORDINAL&GLUED)?)
        | <classes> '(' (<level> | <nth> | <shorthand>) ')'
        | (BESIDE ','?)* <level> (',' | '-' | ':')? <classes>
        | <nth> (?= CLASS) <classes> (?! NUMBER)
        | NORMAL_HUMAN (?= ',' | ')' | END)
        | BESIDE* (?= LETTER&CAPITAL (NUMBER&GLUED | MINUS&GLUED)) <shorthand>
    """,
    # A class that the rules lack, or an occupation: "level 3 warlock", "Gravedigger, level 0"
    "trade": "WORD&!FIELD (('/' | '-')? WORD&!FIELD){0,2}",
    "joint": "',' | ':' | '-'&!GLUED | '('",
    "other_header": """
        (name:(ANY+?) <joint>)?? (<level> trade:(<trade>)?
            | trade:(<trade>) (','? <level> | level:(NUMBER) | '(' <level>))
        (')' | '.' | ':' | ',')*
    """,
    "class_header": "(name:(ANY+?) <joint>)?? classes:(<classes>) (')' | '.' | ':' | ',')*",
    # A name on a line, perhaps with how many there are: "2. Goblins (6)", "1d6 Mudlings"
    "numbering": """
        ('#' NUMBER ('.' | ')' | ':')? | NUMBER ('-' NUMBER)? (WORD&GLUED&!ORDINAL)? ('.' | ')' | ':'))
        (?= WORD&!FIELD)
    """,
    "how_many": "DICE <plus>? | NUMBER ('-' NUMBER)?",
    "name_line": """
        (numbering:(<numbering>) | count:(<how_many>) (QUANTITY | '*')? (?= WORD&!GLUED))?
        name:((!':'&!';'&!'='&!'!'&!'?'&!'+'&!'@'&!SIGNED&!'.' | '.' (?= WORD))+?)
        ('(' (QUANTITY | '*')? count:(<how_many>) SUMMARY? ')' | (QUANTITY | '*') count:(NUMBER)
            | count:(NUMBER '-' NUMBER) <bracket>?)?
        (':' | ',' | '-' | '(' | '*')*
    """,
    "running_name": """
        (ARTICLE | count:(<how_many> | NUMERAL) (?! GLUED)) name:((WORD&!ARTICLE&!FILLER&!PREPOSITION '-'?){1,3})
        ('.' | ':' | '(' | ',')* END
    """,
    "name_and_trade": """
        name:(ANY+?) ('(' trade:((!NUMBER&!'('&!')')+) ')' | ',' trade:(WORD&!CAPITAL&!ARTICLE (WORD | '-')*))
    """,
    "name_the_class": "ANY+ ARTICLE class:(CLASS)",
    "companion_label": "COMPANION ('#'? NUMBER | WORD)?",
    "chat_sender": """
        '('? (NUMBER (('/' | '.') NUMBER){2} ','?)? NUMBER (':' NUMBER)+ WORD? (')' | '-') WORD{1,3} ':'
    """,
    "someone": "<label_then_number>{5} | (TOTAL <is> SIGNED <comma>?){3} | (NUMBER <comma>?){6}",
    "bare_calling": "calling:(NORMAL_HUMAN | (?= LETTER&CAPITAL NUMBER&GLUED) <shorthand>) (',' | ';' | '.' | ')')*",
    "banner": "BANNER? (NO '.'? | '#')? NUMBER ':'? | BANNER&!FIELD&!GROUP",
    # Numbers: "13 (+1)", "9/13", "1d20+1", "4+1*"
    "score": "'('? today:(NUMBER) ')'? '*'? ('/' full:(NUMBER))? remark:(ANY*)",
    "total": "(die:(DICE) plus:(<plus>)? | plus:(<plus> | NUMBER)) '*'? remark:(<bracket>?)",
    "hit_dice": """
        FIELD.hd? (
            (small:(FRACTION | NUMBER '/' NUMBER | (DICE | NUMBER ('-' NUMBER)?) FIELD.hp)
            | dice:(NUMBER | DICE) '*'* plus:(<plus>)?)
        ) '*'* FIELD.hd? (FILLER | <bracket> | '*')*
    """,
    "hit_points": "'(' (hp:(NUMBER (',' NUMBER)*) FIELD.hp? | FIELD.hp ':'? hp:(NUMBER (',' NUMBER)*)) FILLER? ')'",
    "book_save": "(BOOK_SAVE (WORD&!SCORE&!CLASS | '/' | ',' | '&'){0,8}? | WORD&!SCORE&!CLASS&!FIELD)? <is> NUMBER",
    "five_saves": """
        '('? saves:(<book_save> (<comma>? <book_save>){4}) (?! '/' NUMBER | <comma>? INITIAL&!FIRST NUMBER)
        (','? bracket:(<bracket>))? ')'?
    """,
    # An augur: "#19 Survived a spider bite: saves against poison (+1)"
    "augur_size": "'(' size:(SIGNED | NUMBER) (FILLER !')'*)? ')' | size:(SIGNED)",
    "augur": """
        (('#' | NO '.'?)? roll:(NUMBER) ('.' | ')' | ':')? '-'? (?= WORD | '(' | SIGNED | END)
            | size:(SIGNED) (?= WORD))?
        name:(ANY*?) <augur_size>? '.'?
    """,
    "words_and_a_size": "WORD{2,12} '(' SIGNED ')'",
    # A stat line. Each of these finds a label and the start of its value, which runs on to the end of its clause
    "a_number": "(NUMBER | SIGNED) (?! ORDINAL&GLUED)",
    "modifier": "'(' (SIGNED | NUMBER) ')'",
    "stat_label": "SCORE | TOTAL | INITIAL&CAPITAL",
    "labelled_score": """
        label:(SCORE) (QUALIFIER&!FIRST)? <is> ('('? DICE ')'? (':' | '='))? '"'? value:(<a_number> | '(' NUMBER ')')
    """,
    "labelled_total": """
        label:(TOTAL) FIELD.saves? ('.'+ | ':' | '=' | '-' (?= SIGNED))? '"'? value:(<plus> | <a_number> | DICE | NO)
        (?! AGAINST | FIELD.level)
    """,
    "labelled_hit_dice": """
        label:(FIELD.hd) <is> '"'? value:(NUMBER | DICE | FRACTION)
        | value:((NUMBER | FRACTION) (<plus>)? '*'*) label:(FIELD.hd) (?! <is> (NUMBER | DICE))
    """,
    "labelled_hp": """
        label:(MAXIMUM? FIELD.hp MAXIMUM?) <is> '"'?
        value:(NUMBER ('/' NUMBER | (',' NUMBER (?= ',' | ';' | ')' | '.' | FIRST | END))+)? (?! ORDINAL&GLUED))
        | value:(NUMBER) label:(FIELD.hp) (?! <is> NUMBER&!FIRST)
    """,
    "labelled_ac": """
        label:(FIELD.ac) <is> '"'? (value:(<a_number> (<modifier> | '/' NUMBER)?) | '(' value:(NUMBER) ')')
    """,
    "labelled_level": """
        label:(FIELD.level) (':' | '=') '"'? value:(NUMBER)
        | label:(FIELD.level) value:(NUMBER) (?= <comma> | FIRST | WIDE | END)
    """,
    "labelled_saves": """
        label:(FIELD.saves | FIELD.saves_as) AGAINST? <is> value:(<five_saves>)
        | label:(FIELD.saves | FIELD.saves_as | INITIAL) (AGAINST | QUALIFIER)? <is> '"'?
          ARTICLE? value:(NORMAL_HUMAN | <calling>
            | <shorthand> (?! ','? WORD NUMBER ','? WORD NUMBER ','? WORD NUMBER))
        | label:(FIELD.saves_as) <is> value:(NUMBER)
    """,
    "restated": """
        label:(FIELD.level | CLASS | SCORE&CAPITAL | SCORE (?= QUALIFIER)) (WORD&!FIELD&!SCORE){0,3}
        <is> number:(NUMBER)
    """,
    "calling_and_bonus": """
        calling:(<calling> | <shorthand>) ('(' bonus:(SIGNED !')'*) ')' | (PREPOSITION | CONDITION) bonus:(SIGNED)) '.'?
    """,
    "may_be_a_save": "<calling> | <five_saves> | UNKNOWN&CAPITAL NUMBER&GLUED",
    "bare_five_saves": "(BOOK_SAVE&CAPITAL ':'? NUMBER <comma>?){4} BOOK_SAVE&CAPITAL ':'? NUMBER <bracket>?",
    "label_then_number": "<stat_label> <is> (NUMBER | SIGNED) <modifier>? <comma>?",
    "labels_with_numbers": "(<stat_label> ('.' | ':' | '=')* (<plus> | NUMBER) <modifier>? <comma>?)+",
    "initials": """
        pairs:(<label_then_number>{6}) (?! INITIAL&!FIRST NUMBER&GLUED)
        | pairs:(((TOTAL | INITIAL&CAPITAL) ':'? SIGNED <comma>?){3})
    """,
    "number_before_a_label": "ANY (<plus> | '*')* (SCORE | TOTAL | FIELD.hd | FIELD.hp)",
    "number_then_label": "(NUMBER | SIGNED) (SCORE | TOTAL)",
    "numbers_first": """
        (NUMBER SCORE <bracket>? (SIGNED&!FIRST)? <comma>?){4,6} | (SIGNED TOTAL <comma>?){3}
    """,
    "labels_then_numbers": """
        (FIELD.saves '(')? labels:(((<stat_label> | FIELD.hp | FIELD.ac) <comma>?){3,12}) ')'? ':'?
        numbers:(((NUMBER | SIGNED) <modifier>? <comma>?){3,12})
    """,
    "after_a_stat": "(<bracket> | <comma> | '*' | '+' | '-' | SIGNED | NUMBER){0,4}",
    # The punctuation of typed text
    "open_sentence": "(WORD&!CAPITAL&!CLASS){4} (!'.'&!':'&!'('&!CLASS)* END",
    "new_sentence": "'.' WORD&CAPITAL&!GLUED",
    "no_labels_colon": "NUMBER ':' NUMBER&GLUED | ANY ':' ('/' | ')'&GLUED)",
    "quoted": """'"' value:(ANY+) '"' | ''' value:(ANY+) ''' | '(' value:((!'('&!')')+) ')' END""",
    "list_value": "'-'? (<quoted> | value:((!'('&!')')+) ')' '.'? | value:(ANY*?)) (',' | ';')*",
    "total_value": "(<quoted> | value:(ANY*?)) (',' | ';' | '(' | '-' | '/' | '\"' | '.' | '!')*",
    "short_value": "('-'&!GLUED)? <total_value>",
    # Where a line has wrapped: the last word of one and the first of the next, or only the first of the next
    "broken_phrase": """
        '(' | '-' | (?! CAPITAL) (OF | AND | AGAINST | ARTICLE | FILLER | ALL | ORDINAL) | BESIDE CLASS
        | (CLASS | FIELD.level) NUMBER (END | FIRST | <comma> | ':' | '.' | ')') | (PROTECTIVE | HAZARD | ALL) SIGNED
        | WORD '(' DICE | LABEL&CAPITAL NUMBER !'.'&!')'
    """,
    "rest_of_a_line": "(?! <chat_sender> | <next_in_a_list>) (!CAPITAL | CLASS)",
    "next_in_a_list": """
        NUMBER ('-' NUMBER)? ('.' | ')') UNKNOWN | <how_many> (WORD&!FIELD&!LABEL | '-'){1,4} ('(' | ':') <foes_stat>
    """,
    "foes_stat": "(FIELD.ac | FIELD.hd | DCC_LABEL) <is> (NUMBER | SIGNED | FRACTION)",
    "bracket_of_stats": "'(' <foes_stat> (!')' | ')' (?! END)){0,30}? (<foes_stat> | FIELD.hp | FIELD.saves)",
    "rest_of_a_name": "(UNKNOWN | PARTICLE){1,3} (END | FIRST | <comma>)",
    # What a bonus or an item says of itself
    "not_in_use": """
        UNUSED (?! FROM) | NOT WORN | WORN ':'? (NO | NOT) | (PREPOSITION | ARTICLE) CONTAINER | CONTAINER END
    """,
    "put_away": "(UNUSED | NOT) (END | WORN | FILLER | CONDITION | PREPOSITION)",
    "short_form": "(AGAINST | PROTECTIVE) '.' (SIGNED | WORD)",
    "item_name": """
        (QUALIFIER | FILLER | SOURCE | ITEM | PROTECTIVE | CLASS | VERB | WORN | ',')+ (OF (WORD | ''' | '-'){1,6})?
    """,
    "own_name": "(WORD&!SITUATION&!CONDITION&!ONLY&!UNTIL | ARMS | QUALIFIER | ''' | '-' | '.'){1,8}",
    "proper_name": "(UNKNOWN&CAPITAL (''' WORD | '.' | '-')? PARTICLE*)+ UNKNOWN?",
    "given_by": "SOURCE? FROM giver:(ANY+)",
    "bare_plus": "(FIELD.bonus | MODIFIER) ':'? (SIGNED | NUMBER) | SIGNED",
    "ward": "WARD (HAZARD | SITUATION) | (HAZARD | SITUATION) WARD",
    "against": """
        ONLY? AGAINST '.'? threats:((!CONDITION&!PREPOSITION&!UNTIL&!ONLY | AND | ARTICLE | OF | HAZARD)*) (ONLY END)?
    """,
    "only_threats": "(HAZARD | SITUATION | AND | ',' | '/')+ ONLY",
    "plus_by_a_save": """
        SIGNED (FILLER | ')')* (AGAINST | HAZARD | TOTAL | ALL | ITEM)
        | (HAZARD | TOTAL | ALL | ITEM WORD{0,4}) (':' | '(')? SIGNED
    """,
    "immune_to": "IMMUNE (FILLER | AGAINST | ':')*",
    "immunity": """
        <immune_to> threats:((WORD&!CONDITION&!UNTIL&!ONLY&!VERB | AND | ARTICLE | ',' | '/' | '-' | '''){1,30})
        ('(' COUNTED ')')?
    """,
    "lasting": "UNTIL (FILLER | VERB)* CURE | PERMANENT | PREPOSITION? (NUMBER | DICE | NUMERAL | ARTICLE) DURATION",
    "starters_hint": "ALL WORD{0,3} ',' (WORD&!UNUSED&!GM){1,5} AND (WORD&!UNUSED&!GM){1,5} END",
    "unticked": "'-'? '(' ')'",
    "how_many_of_it": "NUMBER QUANTITY | QUANTITY NUMBER",
    "name_then_more": "(SOURCE | ITEM) UNKNOWN&!CAPITAL END",
    "frequency": "NUMBER ('*' | QUANTITY)? ('/' | CONDITION | ARTICLE) WORD",
    # The GM's part of a note: "Secret: a spy", "(GM: a spy)", "A spy (GM only)"
    "gms": "GM (GM | ONLY | FIELD.notes | QUALIFIER | ''' WORD)*",
    "gms_part": """
        '(' WORD{0,2} within:(<gms>) WORD{0,2} (':' | '-') secret:(!')'*) ')'?
        | '(' mark:(WORD{0,3} <gms> WORD{0,3}) ')' (?= END | '.' | ';' | FIRST)
        | label:('('? <gms> WORD{0,2} (':' | '-'&!GLUED | ')')) secret:(ANY*)
    """,
    "opening_bracket": "'(' WORD (WORD | ''')* ')' (?= WORD&!FIRST)",
    "bracket_alone": "'(' WORD (WORD | ''')* ')' (?= END | FIRST)",
    "named_thing": "(ITEM | PROTECTIVE | SOURCE | ARMS) OF ARTICLE? WORD&CAPITAL+",
    # A death: "dead", "RIP (session 4)", "killed by a troll in May"
    "gone": "('(' | ('#' WORD)* '#')? (gone:(DEAD | RETIRED) '.'?)+",
    "story": "((CIRCUMSTANCE | ':' | '-') (WORD&!ALIVE&!BUT&!NOT&!AND | NUMBER | ''' | '-'){1,7}){1,3}",
    "death": "<gone> (<story> | '('? (<story> | NUMBER | '-' | '/' | MINUS)+)? (')' | '.' | '!')*",
    "manner_of_death": "DEAD CIRCUMSTANCE",
    "someones_death": "UNKNOWN{1,3} <death>",
    "death_and_more": "<gone> (CIRCUMSTANCE | ':' | '-' | '(' | ',') | DEAD '.' CAPITAL",
    "marked_name": """
        mark:('(' <death> ')' | DEAD&!WORD | DEAD&CAPITAL (?= CAPITAL)) name:(ANY+)
        | name:(ANY+?) mark:('(' <death> | '-'&!GLUED <death> | DEAD&!WORD)
    """,
}
