"""A referee on a known board, with a narrator whose lines take no time."""

from voicecodenames.game.deal import Deal, Mission, Picture, Role, Team
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import start
from voicecodenames.language.language import Language
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.referee import Referee

RED = ("whale", "boat", "ice cream", "horseshoe", "knight", "piano", "garden", "rocket", "lemon")
BLUE = ("castle", "tiger", "window", "doctor", "candle", "bridge", "pencil", "forest")
BYSTANDERS = ("pass", "stop", "two", "coat", "mirror", "button", "café")
ASSASSIN = "spider"
WORDS = (*RED, *BLUE, *BYSTANDERS, ASSASSIN)
KEY = (*[Role.RED] * 9, *[Role.BLUE] * 8, *[Role.BYSTANDER] * 7, Role.ASSASSIN)
DEAL = Deal(WORDS, KEY, Team.RED)

# In Duet, by what red's face and then blue's say of a card.
A, B, X = Role.AGENT, Role.BYSTANDER, Role.ASSASSIN
FACES = {
    (A, A): ("whale", "boat", "ice cream"),
    (A, B): ("horseshoe", "knight", "piano", "garden", "rocket"),
    (A, X): ("lemon",),
    (B, A): ("castle", "tiger", "window", "doctor", "candle"),
    (X, A): ("bridge",),
    (B, B): ("pencil", "forest", "pass", "stop", "two", "coat", "mirror"),
    (B, X): ("button",),
    (X, B): ("café",),
    (X, X): ("spider",),
}
_RED_FACE, _BLUE_FACE = zip(*(pair for pair, cards in FACES.items() for _ in cards), strict=True)
ONLY_BLUES = (*FACES[B, A], *FACES[X, A])


def duet(*mission):
    """Red's agents are RED, and red gives the first clue."""
    return Deal(WORDS, _RED_FACE, Team.RED, game="duet", blue_key=_BLUE_FACE, mission=Mission(*mission))


_THINGS = """lighthouse-banana whale-umbrella tiger-guitar robot-candle piano-snail rocket-apple castle-spider
penguin-ladder camel-window pencil-dragon turtle-crown anchor-pizza monkey-balloon tractor-cookie octopus-harp
ghost-bucket panda-magnet flamingo-hammer giraffe-clock rabbit-umbrella"""
PICTURES = Deal(
    tuple(map(str, range(1, 21))),
    (*[Role.RED] * 8, *[Role.BLUE] * 7, *[Role.BYSTANDER] * 4, Role.ASSASSIN),
    Team.RED,
    game="pictures",
    pictures=tuple(Picture(card, *[tuple(card.split("-"))] * 2) for card in _THINGS.split()),
)
ENGLISH = Language()


def heard(act, word=None, number=None, *, sure=True, **doubts):
    return Heard(Command(Act(act), word, number), **{"meant": 1.0 if sure else 0.5} | doubts)


class Table:
    """Each method gives the public events that it caused, without the `said` ones; those go to `said`."""

    def __init__(self, deal=DEAL, **rules):
        self.first = start(deal, HouseRules(**rules))
        self.referee = Referee(self.first, ENGLISH, {"ice cream"})
        self.now = 0.0
        self.slow_narrator = False
        self.effects, self.said, self.saved = [], [], []
        self.step(signals.GameOpened(self.first))

    @property
    def view(self):
        return self.referee.view

    def step(self, received):
        effects = self.referee.step(received, self.now)
        lines = [effect.text for effect in effects if isinstance(effect, signals.Say)]
        self.effects += effects
        self.said += lines
        self.saved += [effect.move for effect in effects if isinstance(effect, signals.Save)]
        events = [effect.event for effect in effects if isinstance(effect, signals.Report)]
        return events + (self.step(signals.NarratorDone()) if lines and not self.slow_narrator else [])

    def type(self, *lines):
        return [event for line in lines for event in self.step(signals.Typed(line))]

    def say(self, *command, **doubts):
        return self.step(signals.SpeechBegan()) + self.judge(heard(*command, **doubts))

    def speak(self, words):
        """As an ear that makes no mistakes would hear them."""
        return self.step(signals.SpeechBegan()) + self.judge(
            ENGLISH.understand(words, self.referee.listening())
        )

    def judge(self, result):
        return self.step(signals.SpeechJudged(result, self.referee.listening().serial))

    def wait(self, seconds):
        events = []
        for _ in range(round(seconds * 10)):
            self.now = round(self.now + 0.1, 3)
            events += self.step(signals.Tick())
        return events


def kinds(events):
    return [event["event"] for event in events]
