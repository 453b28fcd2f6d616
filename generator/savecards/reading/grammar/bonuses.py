"""What one entry of a list says: a bonus, an item that gives one, or something else."""

from savecards.common.errors import closest
from savecards.common.text import quote
from savecards.reading.grammar.entries import SCOPES, ListEntry, core_and_remarks
from savecards.reading.grammar.matching import BadValueError, Matcher, first, whole
from savecards.reading.grammar.numbers import within
from savecards.reading.grammar.verdicts import Reading, Setting, Verdict
from savecards.reading.words.fields import TARGET_LIKE
from savecards.reading.words.lexicon import Lexicon, key_of
from savecards.reading.words.tokens import SAVES_WORD, Tag, Token, Tokens, as_typed, has_any, split, words_are
from savecards.rules.character import Bonus
from savecards.rules.targets import ALL_SAVES

AMOUNTS = range(-40, 41)
WHEN = "when: "  # marks a condition in any words
_GRANTS = (Tag.ITEM, Tag.PROTECTIVE, Tag.SOURCE, Tag.CLASS)
_SMALL_WORDS = (Tag.FILLER, Tag.ARTICLE, Tag.OF, Tag.AND, Tag.MODIFIER)
_LIMITS = (Tag.AGAINST, Tag.ONLY, Tag.CONDITION, Tag.UNTIL, Tag.CURE)
_OF_AN_ITEM = (*_SMALL_WORDS, Tag.WORN, Tag.YES, Tag.QUANTITY, Tag.UNIT, Tag.QUALIFIER, Tag.SECTION, Tag.FIELD)


class EntryReader:
    """Gathers what an entry's words say. Each word must be accounted for."""

    def __init__(self, text: str, entry: ListEntry, lexicon: Lexicon, setting: Setting) -> None:
        self.text, self.entry, self.lexicon, self.setting = text, entry, lexicon, setting
        self.typed = as_typed(text, entry.tokens)
        self.saves: list[str] = []
        self.hazards: list[str] = []
        self.threats: list[str] = []  # what it is against, where that is no hazard
        self.conditions: list[str] = []
        self.sources: list[str] = []
        self.doubts: list[str] = []
        self.strangers: list[Token] = []  # words beside the number that make a sentence of it
        self.is_for_all = self.is_unused = self.is_secret = self.is_of_a_weapon = self.is_other_roll = False
        self.says_saves = self.is_protective = False

    def reading(self) -> Reading:
        try:
            return self._reading()
        except BadValueError as error:
            if self.setting is Setting.BONUSES or error.instead or self._speaks_of_saves():
                return Reading(self.typed, Verdict.WRONG, (), str(error), error.instead)
            return Reading(self.typed, Verdict.OTHER)

    def _reading(self) -> Reading:
        core, remarks = core_and_remarks(self.entry.tokens)
        # "(from Mira, sold)" is two remarks.
        remarks = [part for one in remarks for part in (split(one, ",", ";") if has_any(one, Tag.FROM) else [one])]
        if count := first("how_many_of_it", core) if self.setting is Setting.ITEMS else None:
            remarks, core = [*remarks, core[count.start : count.end]], [*core[: count.start], *core[count.end :]]
        context = [*remarks, *self.entry.afterthoughts, *([self.entry.label] if self.entry.label else [])]
        self.is_unused = any(self._is_put_away(part) for part in context if part is not self.entry.label)
        self.is_unused = self.is_unused or Matcher(self.entry.tokens[:3]).at("unticked", 0) is not None
        if self.is_unused and self.setting is Setting.BONUSES:
            return Reading(self.typed, Verdict.NOT_IN_USE)
        if len(core) > 1 and core[0].has("-") and core[1].has(Tag.WORD, Tag.SIGNED):  # a bullet
            core = core[1:]
        core, amount = self._without_amount(core, remarks)
        self._take_core(core)
        for remark in context:
            self._take_remark(remark, is_far=remark is self.entry.label and self.entry.label_is_far)
        for earlier in self.entry.before if self.setting is Setting.NOTE else ():
            if first("not_in_use", earlier) or has_any(earlier, Tag.UNKNOWN, Tag.VERB, Tag.CONDITION, Tag.NOT):
                self.doubts += [] if has_any(earlier[:3], Tag.SIGNED) else [as_typed(self.text, earlier)]
        bonuses = self._bonuses(amount or 0)
        verdict = self._verdict(amount, is_confirmed=any(has_any(part, Tag.COUNTED) for part in context))
        why = ", ".join([*self.doubts, *(token.text for token in self.strangers)][:3])
        if verdict is Verdict.UNDERSTOOD and has_any(core, Tag.HAZARD, Tag.CURE):
            # An unknown word may have narrowed it.
            why = next((token.text for token in core if token.has(Tag.UNKNOWN)), "")
        return Reading(self.typed, verdict, bonuses, why, (), self.is_secret, self.says_saves or not self.saves)

    def _verdict(self, amount: int | None, is_confirmed: bool) -> Verdict:
        is_scoped = self.is_for_all or self.saves or self.hazards or self.threats
        if self.setting is Setting.BONUSES and amount is not None and not is_confirmed:
            self._refuse_what_is_no_bonus(amount, bool(is_scoped))
        elif amount == 0 or not (self._speaks_of_saves() or is_confirmed):
            return Verdict.OTHER
        if self.is_unused:
            return Verdict.NOT_IN_USE
        if amount is None:
            return Verdict.SENTENCE if self.strangers else Verdict.NO_SIZE
        if is_confirmed:
            return Verdict.UNDERSTOOD
        if self.strangers or (self.is_of_a_weapon and self.setting is Setting.NOTE):
            return Verdict.SENTENCE
        if self.is_of_a_weapon or not is_scoped or (self.is_protective and self.conditions):
            self.doubts += self.conditions or self.sources
            return Verdict.UNSURE
        return Verdict.UNSURE if self.doubts else Verdict.UNDERSTOOD

    def _speaks_of_saves(self) -> bool:
        tokens = [*self.entry.label, *self.entry.tokens]
        if has_any(tokens, SAVES_WORD, Tag.PROTECTIVE):
            return True
        if has_any(tokens, Tag.OTHER_ROLL) or (has_any(tokens, Tag.ARMS) and not self.hazards):
            return False
        if self.strangers:  # in a sentence, only the words beside the number tell
            return first("plus_by_a_save", tokens) is not None or any(map(self._ends_as_an_item, self.strangers))
        return has_any(tokens, *SCOPES, Tag.ITEM, Tag.AGAINST) or bool(self.threats)

    def _ends_as_an_item(self, word: Token) -> bool:
        return key_of(word.text).endswith(tuple(self.lexicon.spellings(Tag.ITEM))) and bool(self.lexicon.languages)

    def _refuse_what_is_no_bonus(self, amount: int, is_scoped: bool) -> None:
        name = as_typed(self.text, self.strangers)
        if self.is_other_roll and not self.says_saves:
            raise NotABonusError("names a roll that is not a save. Move it to `notes`.")
        if has_any(self.strangers, Tag.ARMS):
            raise NotABonusError(f"names {quote(name)}, whose plus is no save bonus. Move it to `items`.")
        if self.strangers:
            self._refuse_a_slip(self.strangers)
            against, always = f"{amount:+d} vs {name}", f"all {amount:+d} (from {name})"
            raise BadValueError(
                f"names {quote(name)}, which is not a save or a hazard. If the bonus is only against that, "
                f'write "{against}". If it is an item that helps every save, write "{always}".'
            )
        if not is_scoped:
            every, one = f"all {amount:+d}", f"poison {amount:+d}"
            raise BadValueError(
                f'is a bare number: say what it applies to, as in "{every}" for every save, or "{one}".'
            )

    def _without_amount(self, core: Tokens, remarks: list[Tokens]) -> tuple[Tokens, int | None]:
        signed = [token for token in core if token.has(Tag.SIGNED)]
        if len(signed) > 1 or any(has_any(remark, Tag.SIGNED) for remark in remarks):
            raise BadValueError(
                'has two sizes. Give each its own entry, as in "all +1; poison +4", and any hidden one under `secret`.'
            )
        if has_any(core, "(", ")"):
            raise BadValueError("has a bracket that is not closed.")
        number = signed[0] if signed else None
        if number is None and self.setting is Setting.BONUSES:
            number = next((token for token in core if token.has(Tag.NUMBER)), None)
            if number is None and not has_any(core, Tag.PROTECTIVE):
                raise NotABonusError(
                    f'can\'t be read at {quote(self.typed)}: expected entries such as "all +1; poison +4".'
                )
        if number is None:
            return core, None
        amount, rest = within(number.number, AMOUNTS), [token for token in core if token is not number]
        if not signed and core.index(number) and core[core.index(number) - 1].has("-"):
            raise BadValueError(f"has a dash that may be a minus: write {-amount:+d} or {amount:+d}.")
        if not signed and amount >= TARGET_LIKE:
            raise BadValueError(f"has {amount} with no sign, which may be a target. A bonus has its sign, as in +2.")
        return rest, amount

    def _take_core(self, core: Tokens) -> None:
        limit = next((index for index in range(len(core)) if self._starts_a_limit(core, index)), len(core))
        subject = core[:limit]
        if ward := first("ward", core):
            self._take_remark(core[: ward.end])
            subject, limit = (), ward.end
            self.is_for_all = True
        elif name := self._leading_name(subject):
            self.sources.append(as_typed(self.text, _without_small_words(name)))
            self.is_protective = self.is_for_all = has_any(name, Tag.PROTECTIVE)
            self.strangers += [token for token in name if token.has(Tag.VERB) and self.setting is Setting.NOTE]
            subject = subject[len(name) :]
        for token in subject:
            self._take_word(token)
        if core[limit:]:
            self._take_limit(core[limit:])

    def _starts_a_limit(self, core: Tokens, index: int) -> bool:
        """In "+1 en todas las salvaciones" and "+2 bei Gift", the small word starts no condition."""
        token = core[index]
        if token.has(Tag.AGAINST, Tag.ONLY, Tag.UNTIL, Tag.CURE, Tag.PERMANENT) or Matcher(core[index : index + 4]).at(
            "frequency", 0
        ):
            return True
        following = next((one for one in core[index + 1 :] if one.has(*SCOPES) or not one.has(Tag.ARTICLE)), None)
        stands_alone = following is None or following.has(*_LIMITS, SAVES_WORD)
        is_a_score = token.has(Tag.SCORE) and (token.text.isupper() or stands_alone)  # Spanish "con" is "with"
        leads_to_a_scope = token.has(Tag.PREPOSITION) and following is not None and following.has(*SCOPES)
        return token.has(Tag.CONDITION, Tag.PREPOSITION) and not is_a_score and not leads_to_a_scope

    def _leading_name(self, subject: Tokens) -> Tokens:
        """The "Amulet of Zog" of "Amulet of Zog +2 vs poison". A hazard's name, such as "charm", is none."""
        amount = next((token for token in self.entry.tokens if token.has(Tag.SIGNED)), None)
        before = [token for token in subject if amount and token.start < amount.start] or subject
        match = Matcher(before).at("item_name", 0)
        name = before[: match.end] if match else ()
        is_only_a_scope = words_are(name, *SCOPES, *_SMALL_WORDS, Tag.SITUATION)
        return name if has_any(name, *_GRANTS) and not is_only_a_scope else ()

    def _take_word(self, token: Token) -> None:
        if token.has(SAVES_WORD, Tag.ALL):
            self.is_for_all = self.says_saves = True
        elif token.has(Tag.HAZARD, Tag.SCORE, Tag.TOTAL) and self._take_scope(token, is_a_threat=False):
            return
        elif token.has(Tag.OTHER_ROLL):
            self.is_other_roll = True
        elif token.has(Tag.SITUATION) and not token.has(Tag.ARMS):
            self.threats.append(token.text)
        elif token.has(*_GRANTS):
            self.sources.append(token.text)
            self.is_protective = self.is_protective or token.has(Tag.PROTECTIVE)
            self.is_for_all = self.is_for_all or self.is_protective
        elif token.has(Tag.UNUSED) and self.setting is not Setting.BONUSES:
            self.is_unused = True
        elif not token.has(*_SMALL_WORDS, Tag.PREPOSITION, Tag.WORN, ":", "=", ",", "/", ".", "-", "*"):
            self.strangers.append(token)

    def _take_scope(self, token: Token, is_a_threat: bool) -> bool:
        keys = [key.upper() for tag in (Tag.SCORE, Tag.TOTAL) for key in token.meanings(tag)]
        saves = [key for key in keys if any(key in rules.saves for rules in self.lexicon.ruleset.values())]
        hazards = token.meanings(Tag.HAZARD)
        # French "Force" is Strength, and English "Force" a hazard.
        if saves and not is_a_threat and token.text.title() in hazards and not self.lexicon.is_settled:
            amount = self.typed.replace(token.text, "{}")
            message = f"names {quote(token.text)}, which may be the ability or the hazard."
            raise BadValueError(message, amount.format(saves[0]), amount.format(f"vs {token.text}"))
        if hazards and (is_a_threat or not saves):
            self.hazards.append(hazards[0])
        elif saves:
            self.saves.append(saves[0])
        return bool(hazards or saves)

    def _take_limit(self, tokens: Tokens) -> None:
        """They start with "vs" or with a condition."""
        match = Matcher(tokens).at("against", 0)
        if match:
            if not has_any(match.part("threats"), Tag.WORD):
                raise BadValueError('ends at "vs": say what the bonus is against.')
            self._take_threats(match.part("threats"))
            tokens = tokens[match.end :]
        if self.setting is not Setting.BONUSES and self._is_put_away(tokens):
            self.is_unused = True
        elif has_any(tokens, Tag.WORD) and not whole("lasting", tokens):
            self.conditions.append(as_typed(self.text, tokens))
            self.is_for_all = self.is_for_all or has_any(tokens, SAVES_WORD)

    def _take_threats(self, tokens: Tokens) -> None:
        for part in split(tokens, ",", "/", Tag.AND):
            words = [one for one in part if one.has(Tag.WORD)]
            words = [one for one in words if one.has(Tag.HAZARD) or not one.has(*_SMALL_WORDS, Tag.ALL, SAVES_WORD)]
            if not words:
                self.is_for_all = True
            elif len(words) > 1 or not self._take_scope(words[0], is_a_threat=True):
                self._refuse_a_slip(words)
                self.threats.append(as_typed(self.text, part))

    def _take_remark(self, tokens: Tokens, is_far: bool = False) -> None:
        """A bracket, a label or an afterthought."""
        if has_any(tokens, Tag.GM) and not has_any(tokens[:1], Tag.FROM):  # "(from the secret room)" is no mark
            self.is_secret = True
            tokens = [token for token in tokens if not token.has(Tag.GM, Tag.ONLY)]
        typed, matcher = as_typed(self.text, tokens), Matcher(tokens)
        has_threats = bool(self.hazards or self.threats)
        says_nothing = words_are(tokens, *_OF_AN_ITEM, Tag.COUNTED) and not has_any(tokens, *_GRANTS, *SCOPES, "?")
        if has_any(tokens, SAVES_WORD) and words_are(tokens, SAVES_WORD, Tag.OTHER_ROLL, *_SMALL_WORDS):
            self.is_for_all = says_nothing = True  # "(AC and saves)"
        if typed.startswith(WHEN):
            self.conditions.append(typed.removeprefix(WHEN))
        elif given := matcher.whole("given_by"):
            self.sources += [] if self.is_protective else [as_typed(self.text, given.part("giver"))]
        elif self._is_put_away(tokens):
            self.doubts += [typed] if is_far else []
            self.is_unused = self.is_unused or not is_far
        elif says_nothing or matcher.whole("lasting"):
            return
        elif has_any(tokens, Tag.CURE) and not has_any(tokens, Tag.UNTIL):  # "(curse removed)", or "(needs a cure)"
            self.doubts.append(typed)
        elif ward := matcher.first("ward"):
            is_its_hazard = not _hazards_in(tokens[ward.start :]).isdisjoint(self.hazards)
            (self.sources if is_its_hazard else self.conditions).append(typed)
        elif tokens[0].has(*_LIMITS, Tag.PREPOSITION) or tokens[-1].has(Tag.ONLY) or matcher.first("frequency"):
            if not has_threats and matcher.whole("only_threats"):
                self._take_threats(tokens[:-1])
            elif not has_threats and matcher.at("against", 0):
                self._take_limit(tokens)
            else:
                self.conditions.append(typed)
        else:
            self._take_name(tokens, has_threats)

    def _take_name(self, tokens: Tokens, has_threats: bool) -> None:
        """Of what grants the bonus, or of what it is against."""
        typed = as_typed(self.text, tokens)
        is_declared = self.setting is Setting.BONUSES
        grants = has_any(tokens, *_GRANTS) or (is_declared and has_any(tokens, Tag.ARMS, Tag.CONSUMABLE))
        names_hazards = has_any(tokens, Tag.HAZARD) and words_are(tokens, Tag.HAZARD, *_SMALL_WORDS)
        names_a_situation = words_are(tokens, Tag.SITUATION, Tag.HAZARD, *_SMALL_WORDS) and not has_any(tokens, "?")
        name = whole("item_name", tokens) or (is_declared and whole("own_name", tokens))
        is_a_name = bool(name) and not first("name_then_more", tokens)  # "(bless ended)"
        if names_hazards and _hazards_in(tokens).issubset(self.hazards):
            self.sources.append(typed)
        elif names_hazards and not grants and has_threats:
            self.conditions.append(typed)
        elif names_hazards and not grants:
            self._take_threats(tokens)
        elif has_any(tokens, Tag.CONSUMABLE) and not is_declared:
            self.is_unused = True
        elif has_any(tokens, Tag.ARMS) and not is_declared:
            self.is_of_a_weapon = True
            self.sources.append(typed)
        elif grants and is_a_name and not names_hazards:
            self.sources.append(as_typed(self.text, _without_small_words(tokens)))
            self.strangers += [token for token in tokens if token.has(Tag.VERB) and self.setting is Setting.NOTE]
        elif names_a_situation and not names_hazards:
            self.conditions.append(typed)
        else:
            self._refuse_a_slip(tokens)
            # Among words without capitals, one with a capital is a name, and so of a giver: "all +1 (Grandma)".
            is_a_giver = is_declared and self.typed.partition("(")[0].islower() and whole("proper_name", tokens)
            (self.sources if is_a_giver else self.doubts).append(typed)

    def _is_put_away(self, tokens: Tokens) -> bool:
        counts = [token.number for token in tokens if token.has(Tag.NUMBER)]
        if counts == [0] and words_are(tokens, Tag.QUANTITY, Tag.WORN):
            return True
        is_a_name = has_any(tokens[:1], *_GRANTS) and has_any(tokens[1:2], Tag.OF, Tag.FROM)  # "ring of the lost king"
        return not is_a_name and not has_any(tokens[:1], Tag.FROM) and first("not_in_use", tokens) is not None

    def _refuse_a_slip(self, words: Tokens) -> None:
        if len(words) != 1 or not words[0].has(Tag.UNKNOWN):
            return
        key, hazards = key_of(words[0].text), self.lexicon.spellings(Tag.HAZARD)
        alike = [one for one in hazards if one[0] == key[:1] and abs(len(one) - len(key)) <= 2]
        if near := closest(key, alike, 0.8):
            meant = self.typed.replace(words[0].text, near.title())
            raise BadValueError(f'names {quote(words[0].text)}. Did you mean "{near.title()}"?', meant)

    def _bonuses(self, amount: int) -> tuple[Bonus, ...]:
        source, condition = ", ".join(self.sources), ", ".join(self.conditions)
        saves = list(dict.fromkeys(self.saves)) or [ALL_SAVES]
        if not self.hazards and not self.threats:
            return tuple(Bonus(save, amount, source, condition) for save in saves)
        found, threats = [], list(self.threats)
        for hazard in dict.fromkeys(self.hazards):
            if self._is_always_under(hazard, saves):
                found.append(Bonus(hazard, amount, source, condition))
            else:
                threats.append(hazard.lower())
        if threats:
            situation = ", ".join(filter(None, [f"vs {', '.join(threats)}", condition]))
            found += [Bonus(save, amount, source, situation) for save in saves]
        return tuple(found)

    def _is_always_under(self, hazard: str, saves: list[str]) -> bool:
        """ "Will +2 vs fear" is all of Fear, but "Will +2 vs spells" is not all of Spell."""
        rulesets = [rules for rules in self.lexicon.ruleset.values() if hazard in rules.hazards]
        return ALL_SAVES in saves or any(set(rules.hazards[hazard].saves) <= set(saves) for rules in rulesets)


class NotABonusError(BadValueError):
    """The entry is about something other than saves."""


def _hazards_in(tokens: Tokens) -> set[str]:
    return {hazard for token in tokens for hazard in token.meanings(Tag.HAZARD)}


def _without_small_words(name: Tokens) -> Tokens:
    """The "cloak" of "She wears a cloak that gives"."""
    kept = [
        index for index, token in enumerate(name) if token.has(*_GRANTS) or not token.has(*_SMALL_WORDS, Tag.VERB, ",")
    ]
    return name[kept[0] : kept[-1] + 1]
