import random
from dataclasses import replace

from tests.support.table import WORDS
from voicecodenames.game import rules, variants
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import ClueGiven
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import play, start
from voicecodenames.party.computer_moves import choose
from voicecodenames.players.faces import leanings

RULES = HouseRules(computer=("red-spymaster", "red-guesser"))
DEAL = variants.named("duet", RULES).deal(tuple(WORDS), random.Random(1))


def test_no_move_depends_on_the_partners_face(computer):
    clues, guesses = set(), set()
    for seed in range(4):  # these keep the numbers in which the faces pair, as every real key does
        rng, blue = random.Random(seed), list(DEAL.blue_key)
        for role in set(DEAL.key):
            places = [place for place, its in enumerate(DEAL.key) if its is role]
            for place, other in zip(places, rng.sample(places, len(places)), strict=True):
                blue[place] = DEAL.blue_key[other]
        reds, blues = (start(replace(DEAL, blue_key=tuple(blue), first=side), RULES) for side in Team)
        clues.add(choose(computer, reds))
        guesses.add(choose(computer, play(blues, rules.give_clue(blues, ClueGiven("night", 2, False, None)))))
    ((_, meant),) = clues
    assert {DEAL.face(Team.RED)[card] for card in meant} == {Role.AGENT}
    assert len(guesses) == 1


def test_knows_that_only_one_of_its_assassins_is_its_partners_agent():
    face = DEAL.face(Team.RED)
    first, second, _ = (card for card in face if face[card] is Role.ASSASSIN)
    bystander = next(card for card in face if face[card] is Role.BYSTANDER)
    before, after = leanings(face, {}), leanings(face, {first: Role.AGENT})
    assert -2 < before[second] < before[bystander] == after[bystander]
    assert after[second] < -15
