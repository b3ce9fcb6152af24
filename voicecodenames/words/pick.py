"""Picks the words of a deal."""

import itertools
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from voicecodenames.errors import problem
from voicecodenames.game.law import kinship
from voicecodenames.words.lexicon import Lexicon
from voicecodenames.words.sounds import alike_pairs, sound_alike

# What a deal would rather not have, worst first. Any number of one costs less than one of the kind above.
_ALIKE = 1_000_000
_RETURNING = 1_000
_KIN = 1

_MOST_DRAWN = 3000
_MOST_SEARCHED = 150
_SWAPS = 1500

Clash = Callable[[str, str], int]


def pick_words(
    pool: Sequence[str],
    count: int,
    rng: random.Random,
    lexicon: Lexicon,
    used: Sequence[str] = (),
    sounds_like: Mapping[str, str] | None = None,
    required: Sequence[str] = (),
) -> tuple[str, ...]:
    """Words that can be told apart by ear. `used` is tonight's words, oldest first: they come last."""
    words = list(dict.fromkeys(required if len(required) >= count else pool))
    if len(words) < count:
        raise problem("words.too-few-to-deal", needed=count, n=len(words))
    spoken = sounds_like or {}

    def clash(a: str, b: str) -> int:
        if sound_alike(spoken.get(a, a), spoken.get(b, b), lexicon):
            return _ALIKE
        return _KIN if kinship(a, b, lexicon) else 0

    if 0 < len(required) < count:
        room = count - len(required)
        others = [word for word in words if word not in required]
        others = rng.sample(others, min(len(others), _MOST_DRAWN))
        cost = {word: max(clash(word, other) for other in required) for word in others}
        bearable = sorted(cost.values())[room - 1]
        rest = pick_words(
            [word for word in others if cost[word] <= bearable], room, rng, lexicon, used, spoken
        )
        return tuple(rng.sample([*required, *rest], count))

    times, last_deal = Counter(used), set(used[-count:])
    rng.shuffle(words)
    fewest = min((times[word] for word in words), default=0)
    fresh = [word for word in words if times[word] == fewest]
    # Near the end of a list, words that clash go first, or the last deal would be left with them all.
    clashes = Counter(
        itertools.chain(*alike_pairs(fresh, spoken, lexicon)) if len(fresh) <= 4 * count else ()
    )
    words.sort(key=lambda word: (times[word], word in last_deal, -clashes[word]))

    chosen = _draw(words[:_MOST_DRAWN], count, clash)
    if [times[word] for word in chosen] != [times[word] for word in words[:count]]:
        shortlist = list(dict.fromkeys([*chosen, *words[: max(count, _MOST_SEARCHED)]]))
        wear = [_RETURNING * min(times[word] - fewest, 9) for word in shortlist]
        chosen = _search(shortlist, wear, count, clash, rng)
    rng.shuffle(chosen)
    return tuple(chosen)


def _draw(words: list[str], count: int, clash: Clash) -> list[str]:
    """The first words that clash with none before them; there may be too few."""
    chosen: list[str] = []
    for word in words:
        if len(chosen) == count:
            break
        if not any(clash(word, other) for other in chosen):
            chosen.append(word)
    return chosen


def _search(words: list[str], wear: list[int], count: int, clash: Clash, rng: random.Random) -> list[str]:
    """Starts from the first words, swaps one at a time, and returns the cheapest deal that it met."""
    if len(words) == count:
        return words
    neighbours: list[list[tuple[int, int]]] = [[] for _ in words]
    for a, b in itertools.combinations(range(len(words)), 2):
        if cost := clash(words[a], words[b]):
            neighbours[a].append((b, cost))
            neighbours[b].append((a, cost))
    price = list(wear)  # of having each word beside those that are dealt now

    def move(word: int, sign: int) -> int:
        for other, cost in neighbours[word]:
            price[other] += sign * cost
        return sign * price[word]

    dealt, spare = list(range(count)), list(range(count, len(words)))
    total = sum(move(word, +1) for word in dealt)
    best = (total, list(dealt))
    for _ in range(_SWAPS):
        # Mostly the dearest word leaves; now and then any word, to get out of a dead end.
        rng.shuffle(dealt)
        leaving = dealt[0] if rng.random() < 0.3 else max(dealt, key=price.__getitem__)
        total += move(leaving, -1)
        lowest = min(map(price.__getitem__, spare))
        coming = rng.choice([word for word in spare if price[word] == lowest])
        total += move(coming, +1)
        dealt[dealt.index(leaving)], spare[spare.index(coming)] = coming, leaving
        if total < best[0]:
            best = (total, list(dealt))
    return [words[word] for word in best[1]]
