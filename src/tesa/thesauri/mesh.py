"""MeSH descriptors and supplementary records. Of their concepts, only the preferred one is the heading's."""

import re
from collections.abc import Iterator

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.corpus.files import CorpusFile
from tesa.corpus.xml_records import Element, plain_records
from tesa.thesauri.elements import text, texts
from tesa.thesauri.entry import Entry

_INDEXERS_ONLY = re.compile(r" \([A-Za-z ]+\)$| Brand of ")  # `Set (Psychology)` is not every `set`
_ENUMERATION = re.compile(r", (?:.* )?(?:and|or|with|without) ", re.IGNORECASE)


def read(file: CorpusFile, language: Language) -> Iterator[Entry]:
    owners: dict[str, str] = {}
    for line, record in plain_records(file, ["DescriptorRecord", "SupplementalRecord"]):
        kind = "Descriptor" if record.tag == "DescriptorRecord" else "SupplementalRecord"
        id, heading = text(record, f"{kind}UI"), text(record, f"{kind}Name/String")
        if not id or not heading:
            raise file.error(line, f"the record has no {kind}UI or no {kind}Name")
        owners |= dict.fromkeys(texts(record, "TreeNumberList/TreeNumber"), id)
        yield from _concepts(record, id, heading)
        yield from _mapped_headings(record, id)
    for number, id in owners.items():
        parent = number.rpartition(".")[0]
        while parent and parent not in owners:  # a subset of MeSH skips levels
            parent = parent.rpartition(".")[0]
        if parent:
            yield Entry(id, (), broader=(owners[parent],))


def _mapped_headings(record: Element, id: str) -> Iterator[Entry]:
    """The descriptors that a supplementary record is indexed under. It has no place in the tree itself."""
    for mapped in record.iterfind("HeadingMappedToList/HeadingMappedTo/DescriptorReferredTo"):
        other = text(mapped, "DescriptorUI").lstrip("*")  # the star marks a main topic
        yield from (
            _entry(other, text(mapped, "DescriptorName/String"), None),
            Entry(id, (), broader=(other,)),
        )


def _concepts(record: Element, id: str, heading: str) -> Iterator[Entry]:
    concepts = record.findall("ConceptList/Concept")
    preferred = next((c for c in concepts if c.get("PreferredConceptYN") == "Y"), None)
    see = texts(record, "SeeRelatedList/SeeRelatedDescriptor/DescriptorReferredTo/DescriptorUI")
    yield _entry(id, heading, preferred)._replace(related=tuple(see))

    main = "" if preferred is None else text(preferred, "ConceptUI")
    relations = {
        (text(link, "Concept1UI"), link.get("RelationName"), text(link, "Concept2UI"))
        for link in record.iterfind("ConceptList/Concept/ConceptRelationList/ConceptRelation")
    }
    for n, concept in enumerate(concepts):
        if concept is preferred:
            continue
        other = text(concept, "ConceptUI") or f"{id}.{n}"
        entry = _entry(other, text(concept, "ConceptName/String"), concept)
        if relations & {(main, "NRW", other), (other, "BRD", main)}:
            yield entry._replace(broader=(id,))
        elif relations & {(main, "BRD", other), (other, "NRW", main)}:
            yield from (entry, Entry(id, (), broader=(other,)))
        else:
            yield from (entry._replace(related=(id,)), Entry(id, (), related=(other,)))


def _entry(id: str, name: str, concept: Element | None) -> Entry:
    written = [name] if concept is None else [name, *texts(concept, "TermList/Term/String")]
    terms = [term.removesuffix(" as Topic") for term in dict.fromkeys(written) if term]
    natural: dict[frozenset[str], str] = {}
    # Of one set of words, the best order is one that MeSH lists, and the next best the first one's reversal.
    for term in sorted(
        terms, key=lambda term: _uninverted(term) not in terms or bool(_ENUMERATION.search(term))
    ):
        natural.setdefault(_words(term), _uninverted(term))
    names = [natural[_words(term)] if ", " in term else term for term in terms]
    return Entry(
        id,
        tuple([name for name in names if not _INDEXERS_ONLY.search(name)] or names),
        aliases=tuple(terms),
        gloss="" if concept is None else text(concept, "ScopeNote"),
    )


def _words(term: str) -> frozenset[str]:
    return frozenset(ENGLISH.term_key(term).split())


def _uninverted(term: str) -> str:
    """
    >>> _uninverted("Leukemia, Myeloid, Acute"), _uninverted("Hand, Foot and Mouth Disease")
    ('Acute Myeloid Leukemia', 'Hand, Foot and Mouth Disease')
    """
    return term if _ENUMERATION.search(term) else " ".join(reversed(term.split(", ")))
