"""Fits the weights that turn pooled readings into probabilities: a few for each kind of command."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from script.ear.scenes import PHRASES, VOCABULARY
from voicecodenames.hearing import pooling
from voicecodenames.hearing.evidence import OTHER, whole
from voicecodenames.hearing.pooling import PooledReadings
from voicecodenames.referee.commands import Act

_RIDGE = 1.0
_OWN = 0.25  # nats by which a kind's weight may be expected to differ, for a feature's usual spread
_LONGEST_STEP = 6.0  # nats for any case, or the method may overshoot and never settle


def with_the_cheapest_alone(examples):
    """The same evidence serves for that recognizer by itself."""
    pairs = [it for it in examples if len(it.evidence.close) > 1]
    return [
        *examples,
        *(replace(it, evidence=replace(it.evidence, close=it.evidence.close[:1])) for it in pairs[::2]),
    ]


def _truth(example):
    """Talk that is worded as a maybe counts as one, since the wording has its own odds."""
    said = example.said
    as_text = said and PHRASES.understand(said.text, example.evidence.listening)
    return said and (said.means or (as_text and as_text.command))


def _is_a_call(example):
    meaning = example.said and PHRASES.meaning(example.said.text.split(), example.evidence.listening)
    return bool(meaning and meaning.called)


def cases(examples):
    """For each choice: the features of each option, and the place of the right one."""
    found = defaultdict(list)
    for example in examples:
        evidence, truth = example.evidence, _truth(example)
        called = _is_a_call(example)
        if not example.has_its_start if truth else evidence.listening.addressed:
            continue  # the end of a command is neither one nor talk, nor is chat with the button held
        pooled, meant = PooledReadings(evidence, VOCABULARY), truth and whole(truth.act)
        if example.has_its_end or not truth:
            impression = pooling.first_impression(evidence, VOCABULARY)
            found[f"skimmed {evidence.due}"].append(([{}, impression], int(meant in pooled.acts)))
            for act in pooled.acts:
                is_right = called if act is Act.UNCLEAR else act is meant
                found[pooling.kind_of(act)].append(([{}, pooled.features(act)], int(is_right)))
        for choice, right in _slots(truth, example) if meant in pooled.acts else ():
            options = pooled.options(choice)
            place = list(options).index(right if right in options else OTHER)
            found[choice].append((list(options.values()), place))
    return found


def _slots(truth, example):
    has_its_end = example.has_its_end
    if whole(truth.act) is Act.GUESS and (has_its_end or example.said.kind == "lead+word"):
        yield "cards", truth.word if has_its_end else OTHER
    if truth.act is Act.CLUE:
        yield "numbers", truth.number if has_its_end else OTHER
        yield "words", truth.word.lower()


def weights(cases):
    """For each choice. The kinds of command share theirs, since some are too rare to be fitted alone."""
    kinds = {pooling.kind_of(act) for act in Act}
    fitted = {choice: _softmax_regression(found) for choice, found in cases.items() if choice not in kinds}
    rows = [(kind, features, right) for kind in sorted(kinds) for (_, features), right in cases[kind]]
    own = {name: _OWN / (np.std([row[1][name] for row in rows]) + 0.05) for name in rows[0][1]}
    both = _softmax_regression(
        [
            ([{}, features | {f"{kind} {name}": own[name] * features[name] for name in own}], right)
            for kind, features, right in rows
        ]
    )
    fitted |= {
        kind: {name: both[name] + own[name] * both[f"{kind} {name}"] for name in own} for kind in kinds
    }
    return {
        choice: {name: round(float(weight), 3) for name, weight in sorted(fitted[choice].items())}
        for choice in sorted(fitted)
    }


def _softmax_regression(cases):
    """By Newton's method."""
    names = sorted({name for options, *_ in cases for option in options for name in option})
    tables = [
        np.array([[option.get(name, 0.0) for name in names] for option in options]) for options, *_ in cases
    ]
    weights = np.zeros(len(names))
    for _ in range(20):
        slope, curve = _RIDGE * weights, _RIDGE * np.eye(len(names))
        for table, (_, right) in zip(tables, cases, strict=True):
            shares = np.exp((scores := table @ weights) - np.logaddexp.reduce(scores))
            mean = shares @ table
            slope = slope + mean - table[right]
            curve = curve + table.T * shares @ table - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights = weights - step / max(1, np.abs(np.vstack(tables) @ step).max() / _LONGEST_STEP)
    return dict(zip(names, weights, strict=True))
