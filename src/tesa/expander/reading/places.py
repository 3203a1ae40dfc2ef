"""The state after a town's name: the `MI` of `Detroit MI` is Michigan."""

import re

from tesa.expander.reading.concepts import Mention
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.written_forms import Form
from tesa.frozen.frozen import PLACE, Frozen

_WORD = re.compile(r"\w+")
_NEXT_WORD = re.compile(r"(,\s*|\s+)([^\W\d_]{2,3})(?![\w'’\-])")


class Regions:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen, self._names = frozen, frozen.language.conventions.regions
        self._codes = {frozen.language.term_key(name): code.upper() for code, name in self._names.items()}
        self._signs = {*self._names, *(name.lower().split()[-1] for name in self._names.values())}

    def marked(self, query: str, end: int, mentions: list[Mention]) -> list[Mention]:
        """The mentions with each code read as its region, and each region's name given its code."""
        if not mentions or self._signs.isdisjoint(_WORD.findall(query[mentions[0].start : end].lower())):
            return mentions
        result: list[Mention] = []
        for at, mention in enumerate(mentions):
            if result and mention.start < result[-1].end:
                continue
            if mention.parts and (parts := self.marked(query, mention.end, mention.parts)) != mention.parts:
                result += parts  # a corpus may have the town and its state as a phrase
                continue
            result.append(self._with_code(query, result[-1], mention) if result else mention)
            region = self._region_after(query, end, mention)
            if region and not any(
                m.start < region.end < m.end for m in mentions[at + 1 : at + 2]
            ):  # `CT scan`
                result.append(region)
        return result

    def _region_after(self, query: str, end: int, town: Mention) -> Mention | None:
        found = _NEXT_WORD.match(query, town.end, end)
        if not (found and (name := self._names.get(found[2].lower()))):
            return None
        frozen, has_comma = self._frozen, "," in found[1]
        is_last = not query[found.end() : end].strip()
        if found[2].lower() in frozen.language.stop_words and not (
            (found[2].isupper() and not query.isupper()) or (has_comma and is_last)
        ):
            return None
        key = frozen.language.term_key(name)
        if not self._is_town(query, town, key, has_comma):
            return None
        node, span = frozen.keys.find(key), found.span(2)
        if node >= 0 and not frozen.expandable[node]:
            return None
        return Mention(
            *span, node, [Word(*span, key, node, key)], False, True, [], (Form(*span, 1, name, key, -1),)
        )

    def _with_code(self, query: str, town: Mention, region: Mention) -> Mention:
        """The region with the form `Detroit MI` added. Without its town, a code has other meanings."""
        key = self._frozen.keys[region.node] if region.node >= 0 else region.words[0].key
        gap = query[town.end : region.start]
        if key not in self._codes or gap.strip(", ") or not self._is_town(query, town, key, "," in gap):
            return region
        if self._codes[key].lower() in self._frozen.language.stop_words:
            return region  # an analyzer would drop it, and leave the town alone
        text = f"{query[town.start : town.end]} {self._codes[key]}"
        return region._replace(forms=(*region.forms, Form(town.start, region.end, 2, text, text, -1)))

    def _is_town(self, query: str, town: Mention, region_key: str, has_comma: bool) -> bool:
        """Whether a mention is a town: a place but no country or other region, or an unknown name."""
        frozen, text = self._frozen, query[town.start : town.end]
        key = frozen.language.term_key(text)
        if text.lower() in frozen.language.conventions.countries or (
            key in self._codes and key != region_key
        ):
            return False
        if town.node >= 0 and frozen.kinds[town.node] == PLACE:
            return True
        return text.istitle() and (town.node < 0 or (has_comma and not frozen.in_dictionary(key)))
