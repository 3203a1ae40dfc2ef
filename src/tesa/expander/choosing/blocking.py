"""The rules' blocks in one query. A block takes out its own term, and another may fill the place."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from tesa.analysis.words import BREAK
from tesa.expander.choosing.choice import Choice
from tesa.expander.reading.concepts import Mention
from tesa.expander.related.topic import Topic
from tesa.frozen.frozen import Frozen
from tesa.frozen.rules_blocks import EVERYWHERE, name_of


def blocked_names(topic: Topic) -> set[str]:
    """The names blocked for this query: by any typed term, also inside a longer one, or by its synonym."""
    reading = topic.reading
    frozen, blocks = reading.frozen, reading.frozen.blocks
    if not blocks.names:
        return set()
    nodes = {seed.node for seed in topic.seeds} | {node for each in reading.concepts for node in _nodes(each)}
    typed = Counter(_origins(frozen, reading.query, {}))
    typed |= Counter(_origins(frozen, reading.query, {word.start: word.key for word in reading.words}))
    typed -= Counter(origin for match in reading.excluded for origin in _origins(frozen, match.text, {}))
    origins = {EVERYWHERE, *typed, *(frozen.keys[node] for node in nodes if node >= 0)}
    return {name for origin in origins for name in blocks.names.get(origin, ())}


def without_blocked(
    frozen: Frozen, choices: list[Choice], names: set[str], others: Callable[[], list[Choice]]
) -> list[Choice]:
    """The choices without the blocked terms. Those that stay keep their weights.

    `others` chooses again without the blocked terms. The best of its new ones fill their places.
    """
    if not names:
        return choices
    kept = [choice for choice in choices if name_of(frozen, choice.addition.term, choice.node) not in names]
    if len(kept) == len(choices):
        return choices
    taken = {frozen.language.stems(choice.addition.term) for choice in kept}
    new = [choice for choice in others() if frozen.language.stems(choice.addition.term) not in taken]
    return sorted([*kept, *new][: len(choices)], key=lambda choice: -choice.addition.weight)


def _nodes(mention: Mention) -> Iterator[int]:
    yield mention.node
    yield from (form.node for form in mention.forms)
    for part in mention.parts:
        yield from _nodes(part)


def _origins(frozen: Frozen, text: str, read: Mapping[int, str]) -> Iterator[str]:
    """The terms of a text that trigger a block. `read` has its words' corrected keys, by position."""
    blocks = frozen.blocks
    keys = [read.get(token.start, token.key) for token in frozen.language.tokens(text) if token.key != BREAK]
    for size in range(1, min(blocks.longest, len(keys)) + 1):
        runs = (" ".join(keys[at : at + size]) for at in range(len(keys) - size + 1))
        yield from (run for run in runs if run in blocks.names and not frozen.language.is_literal(run))
    yield from (found.key for found in blocks.literals.find(text, 0, len(text)))
