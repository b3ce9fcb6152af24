"""The one-minute lesson's script."""

PRACTICE_SECONDS = 30
OFFER = "New here? Say: Referee, teach us."
ENDED = "The lesson is over."
AFTER_CANCEL = "That's how you stop me. Try another."


def opening(card: str) -> list[str]:
    return [
        "Only the spymasters see the key.",
        "A spymaster says one word and a number.",
        "For example: Ocean, two.",
        "The team talks it over. I ignore that.",
        "Then one of them tells me a card.",
        "I read it back, and wait a moment.",
        "If I misheard, say no.",
        "Let's practise. Nothing will be turned.",
        f"Say: We guess {card}.",
    ]


def closing() -> list[str]:
    return [
        "Well done. Now the card would turn.",
        "A wrong colour ends your turn.",
        "The assassin loses the game.",
        "To stop guessing, say: We pass.",
        ENDED,
    ]
