"""What was typed as a query tree, with its operators, and with nothing added or reweighted."""

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.query.literals import readings
from tesa.query.parser import Clause, Group, Text, parse
from tesa.query.tree import Bool, Match, Query, can_be_required


def plain_query(query: str, syntax: str, operator: str, language: Language = ENGLISH) -> Bool:
    return _tree(query, parse(query, syntax, language), operator == "and", language)


def _tree(query: str, group: Group, conjunctive: bool, language: Language) -> Bool:
    def part(clause: Clause, whole: bool, within: bool) -> Query:
        if isinstance(clause.content, Text):
            return Match(query[clause.content.start : clause.content.end], "all" if whole else "any")
        if isinstance(clause.content, Group):
            return _tree(query, clause.content, within, language)
        return readings(clause.content)

    alternatives = []
    for clauses in group.alternatives:
        must: list[Query] = []
        should: list[Query] = []
        for clause in clauses:
            required = clause.required or conjunctive
            child = part(clause, required, conjunctive)
            (must if required and can_be_required(child, language) else should).append(child)
        alternatives.append(Bool(tuple(must), tuple(should)))
    return Bool((), tuple(alternatives), tuple(part(clause, True, False) for clause in group.excluded))
