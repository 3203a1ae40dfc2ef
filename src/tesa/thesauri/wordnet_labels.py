"""What WordNet says of a synset besides its links: what kind of thing it is, and which names offend."""

import re
from typing import Any

# A synset has the kind if it is, or descends from, one of these.
_ANCESTORS = {
    "place": "location.n.01 body_of_water.n.01 land.n.04 geological_formation.n.01 political_unit.n.01",
    "time": "calendar_month.n.01 day_of_the_week.n.01",
    "people": """
        african.n.01 age_group.n.01 amerindian.n.01 bisexual.n.01 black.n.05 ethnic_group.n.01 foreigner.n.01
        heterosexual.n.01 homosexual.n.01 jew.n.01 migrant.n.01 mixed-blood.n.01 person_of_color.n.01
        poor_people.n.01 prisoner.n.01 prostitute.n.01 race.n.03 refugee.n.01 slav.n.01
        transsexual.n.01 white.n.01""",
}
_NAMED_PEOPLE = "inhabitant.n.01 native.n.01 religious_person.n.01"  # `Texan`, `Muslim`; not `resident`
_ONLY_THEMSELVES = """
    adolescent.n.01 child.n.01 female.n.02 female_child.n.01 male.n.02 male_child.n.01 man.n.01
    oldster.n.01 woman.n.01"""
_OFFENSIVE_DOMAINS = {"archaism", "disparagement", "ethnic_slur", "obscenity"}
_OFFENSIVE_GLOSS = re.compile(
    r"\b(?:offensive|derogatory|disparaging|pejorative|obscene|vulgar|obsolete|archaic) (?:\w+ )?"
    r"(?:term|name|word|slang|reference)|\((?:offensive|derogatory|pejorative|obsolete|archaic|ethnic slur)"
)


def kind_of(synset: Any) -> str:
    """One of `Entry.kind`'s values."""
    if synset.pos() != "n":
        return ""
    above = {synset.name(), *(each.name() for path in synset.hypernym_paths() for each in path)}
    is_instance, is_capitalised = bool(synset.instance_hypernyms()), synset.lemma_names()[0][0].isupper()

    def under(names: str) -> bool:
        return not above.isdisjoint(names.split())

    if is_instance:
        return "place" if under(_ANCESTORS["place"]) else "name"
    if is_capitalised and under(_ANCESTORS["time"]):
        return "time"
    is_group = under(_ANCESTORS["people"]) or (is_capitalised and under(_NAMED_PEOPLE))
    if is_group or synset.name() in _ONLY_THEMSELVES.split():
        return "people"
    return "person" if under("person.n.01 people.n.01") else ""


def offensive_names(synset: Any) -> tuple[str, ...]:
    """Slurs, and obsolete or disparaging names. WordNet marks a whole synset, or one of its lemmas."""
    whole = _is_marked(synset.usage_domains()) or _OFFENSIVE_GLOSS.search(synset.definition())
    return tuple(
        lemma.name().replace("_", " ")
        for lemma in synset.lemmas()
        if whole or _is_marked([domain.synset() for domain in lemma.usage_domains()])
    )


def _is_marked(domains: list[Any]) -> bool:
    return any(domain.name().partition(".")[0] in _OFFENSIVE_DOMAINS for domain in domains)
