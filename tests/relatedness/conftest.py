import pytest

import tesa

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{}</mediawiki>"""
PAGES = [
    ("Insulin", 0, "[[Insulin]] is for [[diabetes]]."),
    ("Diabetes", 0, "[[insulin|A hormone]], [[Insulin#Uses]] and [[No such page]]"),
    ("Pancreas", 0, "[[insulin]] [[Sugar_disease]]"),
    ("Obesity", 0, "[[File:X.png|thumb|See [[DM]]]] <!-- [[Insulin]] --> <nowiki>[[Insulin]]</nowiki>"),
    ("Asthma", 0, "[[Lung]] [[Loop]]"),
    ("Lung", 0, "[[Asthma]] [[:diabetes]]"),
    ("AIDS", 0, ""),
    ("Cough", 0, "[[AIDS]]"),
    ("Talk:Insulin", 1, "[[Insulin]] [[Asthma]]"),
]
REDIRECTS = {"Sugar disease": "Diabetes", "DM": "Sugar disease", "Loop": "Loop"}


@pytest.fixture
def dump(tmp_path):
    """Eight articles. Two link to Insulin, four to Diabetes, and one of them, Pancreas, to both."""
    pages = [
        f"<page><title>{title}</title><ns>{ns}</ns><revision><text><![CDATA[{text}]]></text></revision></page>"
        for title, ns, text in PAGES
    ]
    pages += [
        f'<page><title>{title}</title><ns>0</ns><redirect title="{target}"/></page>'
        for title, target in REDIRECTS.items()
    ]
    path = tmp_path / "wiki.xml"
    path.write_text(DUMP.format("\n".join(pages)))
    return path


@pytest.fixture(scope="session")
def health_folder(corpus_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("measures") / "health.index"
    tesa.write_index(corpus_file, folder)
    return folder


@pytest.fixture(scope="session")
def health(health_folder):
    return tesa.open_index(health_folder)


@pytest.fixture(autouse=True)
def cache(own_cache):
    """Every test here may write to the cache."""
