"""Fits the boosted trees on the kept evidence, and reports on scenes that each fit left out."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import lightgbm
import numpy as np

from voicecodenames.hearing import decision
from voicecodenames.hearing.features import Pool
from voicecodenames.hearing.meaning import FLAWED, essence
from voicecodenames.referee.commands import Act

WEIGHTS = Path(decision.__file__).parent / "weights"
LOOKS = {
    "spotted": ("spotted",),
    "checked": ("spotted", "checked"),
    "vosk": ("spotted", "checked"),
    "both": ("spotted", "checked", "whisper"),
    "whisper": ("whisper",),
}
# The probabilities from which to ask, and to act. A needless "no" is cheap, and a wrong card can't be undone.
THRESHOLDS = {
    "card": (0.5, 0.94),
    "card out of turn": (1.0, 0.87),
    "clue": (0.65, 0.88),
    "clue with a lead": (0.2, 0.88),
    "lead with no number": (0.2, 1.0),
    "bare clue in talk": (0.7, 0.97),
    "yes": (0.4, 0.87),
    "plain yes": (0.3, 0.75),
    "okay": (0.6, 0.98),  # a lone word that may mean yes, and is common in talk
    "no": (0.4, 0.4),
    "objection": (0.1, 0.3),
    "flawed": (0.45, 1.0),
    "enquiry": (0.4, 0.5),
    "called enquiry": (0.3, 0.3),  # or the caller would only hear that the referee didn't follow
    "unclear": (0.5, 1.0),
    "called unclear": (0.15, 1.0),
    "adjustment": (0.7, 0.7),  # the referee doesn't ask about one
    "other": (0.45, 0.8),
    "called other": (0.2, 0.8),
}
_ALONE = {
    "card": (0.35, 0.95),
    "clue": (0.4, 0.93),
    "clue with a lead": (0.2, 0.93),
    "bare clue in talk": (0.55, 0.98),
}
"""One recognizer has no other to correct it, so it asks more."""
_KEPT_BY_A_GATE = 0.993
_FOLDS = 4
# More of these never counts against a command, so the trees can't learn quirks of the synthetic voices.
_RISING = (
    *("score", "over_talk", "over_rival", "over_flawed", "name", "name_over_rival", "name_over_none", "lead"),
    *("firmness", "any_command", "any_named", "clarity", "clarity_per_word", "prominence", "word_agreed"),
    *("gap_before", "gap_after", "over_just_before", "over_earlier", "over_just_after", "phrase_words"),
    *("word_prior", "last_word_level"),
)
_FALLING = ("question", "weakened_by_context", "close_readings", "pitch_rise", "look_alikes", "twins", "bare")


def _trees(rows, labels, rounds):
    names = sorted({name for row in rows for name in row})
    table = np.array([[row.get(name, np.nan) for name in names] for row in rows], np.float32)
    ends = [name.rpartition(".")[2] for name in names]
    settings = {
        "objective": "binary",
        "learning_rate": 0.07,
        "max_bin": 63,
        "num_leaves": 10,
        "min_data_in_leaf": 20,
        "lambda_l2": 3,
        "feature_fraction": 0.3,
        "extra_trees": True,
        "monotone_constraints": [(end in _RISING) - (end in _FALLING) for end in ends],
        "num_threads": 1,
        "verbose": -1,
    }
    booster = lightgbm.train(settings, lightgbm.Dataset(table, np.array(labels)), rounds)

    def plain(node):
        if "leaf_value" in node:
            return round(node["leaf_value"], 3)
        limit = node["threshold"]
        low_if_missing = node["default_left"] if node["missing_type"] == "NaN" else limit >= 0
        branches = plain(node["left_child"]), plain(node["right_child"])
        return [names[node["split_feature"]], round(limit, 3), int(low_if_missing), *branches]

    return [plain(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]


def _pool(example, name):
    looks = (
        (*LOOKS[name], "forced") if "checked" in LOOKS[name] else LOOKS[name]
    )  # not every candidate has it
    readings = {look: its for look, its in example.evidence.readings.items() if look in looks}
    return Pool(replace(example.evidence, readings=readings))


def _examples(scene, name):
    return [example for example in scene.examples if example.evidence.readings.keys() >= set(LOOKS[name])]


def _cross_fitted(cases, rounds):
    """Trees from all cases, and for each fold those from the others. A case is (seed, features, label)."""

    def without(fold):
        _, rows, labels = zip(*(case for case in cases if _fold(case[0]) != fold), strict=True)
        return _trees(rows, labels, rounds)

    return without(None), [without(fold) for fold in range(_FOLDS)]


def _fold(seed):
    return seed // 7 % _FOLDS


def _save(name, trees, thresholds):
    lines = ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in trees)
    WEIGHTS.mkdir(exist_ok=True)
    text = f'{{"thresholds": {json.dumps(thresholds)}, "trees": [\n{lines}\n]}}\n'
    (WEIGHTS / f"{name}.json").write_text(text, encoding="utf-8")


def gate(name, scenes, decisions):
    """Whether a candidate is worth the next look: whether all the looks together would get it right."""
    heard_right = {
        id(example)
        for judged in decisions.values()
        for example, heard in judged
        if heard and essence(heard.command) == example.truth
    }
    examples = [(scene.seed, example) for scene in scenes for example in _examples(scene, name)]
    cases = [(seed, _pool(example, name).outline, id(example) in heard_right) for seed, example in examples]
    trees, folds = _cross_fitted(cases, 200)
    chances = np.array([decision.Model(folds[_fold(seed)], {}).probability(row) for seed, row, _ in cases])
    wanted = np.array([label for *_, label in cases])
    least = round(float(np.quantile(chances[wanted], 1 - _KEPT_BY_A_GATE)), 4)
    _save(name, trees, {"check": least})
    return {
        "model": name,
        "check from": least,
        "talk let through": round(float(np.mean(chances[~wanted] >= least)), 2),
    }


def decider(name, scenes):
    """Gives each scene's decisions, by trees that never saw it."""
    pools = {
        scene.seed: [(example, _pool(example, name)) for example in _examples(scene, name)]
        for scene in scenes
    }
    cases = [
        (seed, pool.features(command), command == example.truth)
        for seed in pools
        for example, pool in pools[seed]
        for command in pool.proposals
    ]
    trees, folds = _cross_fitted(cases, 400)
    thresholds = THRESHOLDS if name == "both" else THRESHOLDS | _ALONE
    _save(name, trees, thresholds)
    models = [decision.Model(trees, thresholds) for trees in folds]
    return {
        seed: [(example, decision.decide(pool, models[_fold(seed)])) for example, pool in pools[seed]]
        for seed in pools
    }


def report(scenes, decisions):
    """Percentages for each sort of line."""
    tallies = defaultdict(Counter)
    for scene in scenes:
        by_line = defaultdict(list)
        judged = decisions[scene.seed]
        for (example, heard), (later, _) in zip(judged, [*judged[1:], (None, None)], strict=False):
            if later and abs(later.start - example.start) < 0.3:  # the ear waited, and judged it again
                continue
            if heard and (heard.command.act is not Act.NO or example.truth == heard.command):
                by_line[example.said].append(heard)
        chat = tallies[f"chat, {_due(scene)} due"]
        chat["lines"] += scene.chats
        for line in (*scene.said, None):
            tally, heard = tallies[_sort(line, scene)] if line else chat, by_line[line]
            tally["lines"] += line is not None
            if line and line.means and heard and essence(heard[0].command) == essence(line.means):
                tally.update(right=1, asked=not heard.pop(0).sure)
            tally.update(wrong=any(one.sure for one in heard), needless=any(not one.sure for one in heard))
    for sort, tally in sorted(tallies.items()):
        lines = tally.pop("lines")
        yield {"sort": sort, "lines": lines} | {
            key: round(100 * n / max(lines, 1), 1) for key, n in tally.items()
        }


def _due(scene):
    return "answer" if scene.listening.asking else scene.listening.stage


def _sort(line, scene):
    if not line.means:
        return f"talk, {_due(scene)} due"
    if line.means.act in FLAWED:
        return "near miss" if line.near_miss else "flawed"
    kind = decision.kind_of(line.means.act)
    return f"{kind}, {line.setting}" if kind in ("card", "clue") else kind
