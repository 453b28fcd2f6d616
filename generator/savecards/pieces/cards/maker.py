"""Making the cards of one kind: their faces, and the remarks that are shared among them."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial

from savecards.common.text import quote
from savecards.pieces import describing, remarks
from savecards.pieces.cards.design import CardDesign, back_designs, designs
from savecards.pieces.cards.faces import Back, CardFace, Outlook, outlook_of, richest
from savecards.pieces.cards.omissions import left_off_the_back, left_off_the_front
from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.cards.subject import Subject
from savecards.pieces.cards.values import CardKind, CardValues
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.remarks import Remark
from savecards.pieces.words import plain, rich_joined
from savecards.press.proof import Proof
from savecards.press.sheets.grid import Backs, Layout
from savecards.press.sizes import Size
from savecards.press.values import FirstThatFits, Rich, Span
from savecards.rules.character import Character
lazy from savecards.pieces.save_columns import columns_of, own_numbers

Item = list[Proof]  # a front, and its other face if it has one
Remarks = tuple[FirstThatFits | Rich, list[Rich]]  # what the front says, and what runs on


class CardMaker:
    def __init__(self, order: Order, kind: CardKind, size: Size, layout: Layout, portraits: Portraits) -> None:
        self.order, self.kind, self.size, self.layout = order, kind, size, layout
        self._values_in = partial(CardValues, order, kind, portraits=portraits)
        self._designs = designs(size, order.least_type)
        self.front = richest(self._designs, self._front_in)
        self.values, self.design = self.front.values, self.front.design
        self.rules, self.say = kind.rules, self.values.say
        self.fixed_rolls = [Remark(None, Span(rule)) for rule in describing.fixed_rolls(self.rules, self.say)]
        self._usual_remarks = cache(partial(self._own_remarks, Character(self.rules)))
        self._backs: dict[tuple[Outlook, bool], Back] = {}
        self._tent_faces: dict[bool, CardFace] = {}

    def blank(self, about: str) -> Item:
        subject, bookmark = Subject(Character(self.rules)), self.say.text(Phrase.BLANK_CARDS)
        return [self.front.proof(subject, about, bookmark), *self._other_faces(subject, about, bookmark)]

    def items(self, character: Character) -> Iterator[Item]:
        """The card, and any more that its bonuses run on to."""
        about, bookmark = character.label, character.party or character.label
        subject = Subject(character)
        subject.remarks, overflow = self._remarks(character)
        other_faces = self._other_faces(subject, about, bookmark)
        yield [self.front.page.proofs(subject, about, bookmark)[0], *other_faces]
        for portion in overflow:
            yield [self._more.proof(Subject(character, portion), about, bookmark), *other_faces]

    def left_out(self) -> Iterator[str]:
        """What some of the cards made so far had no room for."""
        yield from left_off_the_front(self._designs[0], self.design, self.rules, self.kind.is_blank)
        hides_emblem = self.design.is_mini and self.order.logo and self.layout.backs is not Backs.TENT
        if hides_emblem and any(one.portrait for one in self.order.characters):
            yield "the portraits, whose place the logo takes,"
        for (_, has_scores), back in self._backs.items():
            yield from left_off_the_back(self.design, back.design, self.rules, has_scores)
        for face in (self.front, *self._backs.values(), *self._tent_faces.values()):
            yield from face.left_out()

    def _front_in(self, design: CardDesign) -> CardFace:
        if design.is_short:
            template = "card-short.html"
        elif self.kind.is_blank:
            template = "card-blank.html"
        else:
            template = self.order.template(f"card-{self.kind.rules.name}.html", "card-hazards.html")
        return CardFace(template, self._values_in(design), self.layout.bleed)

    @cached_property
    def _more(self) -> CardFace:
        return CardFace("card-more.html", self.values, self.layout.bleed)

    def _other_faces(self, subject: Subject, about: str, bookmark: str) -> list[Proof]:
        if self.layout.backs is Backs.NONE:
            return []
        character = subject.character
        if self.layout.backs is Backs.TENT:
            return [self._tent_face(character).proof(Subject(character.without_secrets()), about, bookmark)]
        return [self._back(character).proof(subject, about, bookmark)]

    def _tent_face(self, character: Character) -> CardFace:
        has_portrait = character.portrait is not None
        if has_portrait not in self._tent_faces:
            face = CardFace("tent.html", self.values, self.layout.bleed, has_portrait=has_portrait)
            self._tent_faces[has_portrait] = face
        return self._tent_faces[has_portrait]

    def _back(self, character: Character) -> Back:
        has_scores = self.rules.takes_totals and (self.kind.is_blank or bool(character.scores))
        content = outlook_of(character, self.values), has_scores
        if content not in self._backs:
            self._backs[content] = richest(
                back_designs(self.size, self.order.least_type, self.design),
                lambda design: Back(self._values_in(design), self.layout.bleed, *content),
            )
        return self._backs[content]

    def _remarks(self, character: Character) -> Remarks:
        """Notes are cut before any bonus is."""
        may_be_sure = describing.is_nearly_sure(character)
        has_notes = character.notes or character.secret_notes or character.average
        if character.bonuses or character.immunities or character.augur or has_notes:
            return self._own_remarks(character, may_be_sure)
        return self._usual_remarks(may_be_sure)

    def _own_remarks(self, character: Character, may_be_sure: bool) -> Remarks:
        say = self.say
        needed = [*self._bonuses(character), *self.fixed_rolls]
        notes = remarks.notes_of(character, say)
        hints = [plain(describing.roll_hint(self.rules, say, may_be_sure))]
        if self.kind.is_by_the_book:
            hints.insert(0, say(Phrase.BY_THE_BOOK))
        elif character.average:
            notes.insert(0, say(Phrase.AVERAGE_SCORES, score=self.rules.average_score))

        fits = partial(self.front.page.fits, self.values.remarks)
        kept = remarks.fitted(needed, say, fits, *notes)
        if kept is None:
            see_next = say(Phrase.SEE_NEXT_CARD)
            count = remarks.most_that_fit(needed, say, fits, see_next)
            fits_more = partial(self._more.page.fits, self.values.remarks)
            portions = remarks.in_portions(needed[count:], notes, say, fits_more)
            self._warn_of_lost_sources(character, needed[count:], portions)
            return remarks.as_text(needed[:count], say, see_next), portions
        if kept is not needed:
            self._warn_of_lost_sources(character, needed, [remarks.as_text(kept, say)])
        bare = remarks.as_text(kept, say, *notes)
        hinted = [rich_joined([bare, *hints[:count]], "\n") for count in range(len(hints), 0, -1) if hints[count - 1]]
        return FirstThatFits((*hinted, bare)), []

    def _bonuses(self, character: Character) -> list[Remark]:
        if self.design.names_hazards:
            return remarks.bonus_remarks(character, self.say)
        if not self.kind.is_by_the_book:
            return remarks.with_exceptions(character, self.say)
        own = own_numbers(character, columns_of(self.rules, self.say, by_the_book=True), self.say)
        return [*(Remark(None, span) for span in own), *remarks.bonus_remarks(character, self.say)]

    def _warn_of_lost_sources(self, character: Character, wanted: Sequence[Remark], printed: Sequence[Rich]) -> None:
        said = "".join(map(str, printed))
        for remark in wanted:
            if remark.brief and remark.span.text not in said:
                full, brief = quote(remark.span.text), quote(remark.brief)
                self.order.press.warn(character.label, f"{full} is shortened to {brief} for want of room.")
