"""savecards: party files in, print-ready saving-throw aids out.

party = savecards.load("party.csv")
kit = savecards.render(party, "kit", paper="a4")
kit.files["cards.pdf"]
"""

lazy from savecards.common.errors import Problem, UserError
lazy from savecards.common.files import Source
lazy from savecards.loading import Party, load
lazy from savecards.printing.render import Rendered, render
lazy from savecards.rules.character import Character

__version__ = "3.0.0"
__all__ = ["Character", "Party", "Problem", "Rendered", "Source", "UserError", "load", "render"]
