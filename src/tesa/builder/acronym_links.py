"""Synonym links between acronyms and their long forms."""

from collections import Counter
from collections.abc import Iterator

from tesa.builder import constants
from tesa.builder.terms import Terms
from tesa.builder.thesaurus_links import Link
from tesa.graph.frozen import SYNONYM


def acronym_links(
    definitions: Counter[tuple[str, str]], labels: dict[str, str], terms: Terms
) -> Iterator[Link]:
    """Both ways between an acronym and each long form, scored by that form's share of its definitions."""
    totals: Counter[str] = Counter()
    for (short, _), count in definitions.items():
        totals[short] += count
    for (short, long), count in sorted(definitions.items()):
        share = count / totals[short]
        if share >= constants.LEAST_ACRONYM_SHARE and short in labels and long in labels:
            sense = f"{labels[long]} (acronym)"
            yield Link(short, long, SYNONYM, share, sense)
            if len(short) == 2:
                share = min(
                    share, constants.USES_PER_DEFINITION * count / int(terms.frequency[terms.number[short]])
                )
            if count >= constants.LEAST_ABBREVIATED_SHARE * terms.frequency[terms.number[long]]:
                yield Link(long, short, SYNONYM, share, sense)
