import pytest
from thesaurus_samples import ICD10, MESH, OBO, TURTLE


def test_mesh_names_are_the_preferred_concepts_terms(by_name):
    entry = by_name("desc.xml", MESH)["Myocardial Infarction"]
    assert entry.names == ("Myocardial Infarction", "Heart Attack")
    assert entry.aliases == ("Infarction, Myocardial",)


def test_mesh_keeps_other_concepts_as_linked_entries(by_name):
    entries = by_name("desc.xml", MESH)
    assert entries["Silent Infarction"].names == ("Silent Infarction", "Quiet Infarction")
    assert (
        entries["Silent Infarction"].broader == entries["Cardiac Scar"].related == {"Myocardial Infarction"}
    )
    assert entries["Myocardial Infarction"].broader == {"Cardiac Event", "Heart Diseases"}
    assert entries["Myocardial Infarction"].related == {"Cardiac Scar", "Type 2 Diabetes Mellitus"}


def test_mesh_shows_natural_order(by_name):
    entries = by_name("desc.xml", MESH)
    assert entries["Type 2 Diabetes Mellitus"].names[1:] == ("Adult-Onset Diabetes",)
    assert entries["Type 2 Diabetes Mellitus"].aliases == (
        "Diabetes Mellitus, Type 2",
        "Diabetes, Adult-Onset",
    )
    assert "Hand, Foot and Mouth Disease" in entries
    assert entries["Mental Set"].aliases == ("Set (Psychology)",)


def test_obo_takes_only_exact_synonyms_as_names(by_name):
    entries = by_name("terms.obo", OBO)
    entry = entries["Löffler syndrome"]
    assert entry.names[1:] == ("simple eosinophilia", "Loeffler pneumonia")
    assert entry.broader == {"lung disease", "eosinophilia"}
    assert entry.related == {"wheeze", "cough"}
    assert entry.gloss == 'So-called "simple" eosinophilia.'
    assert entries["tropical eosinophilia"].broader == {"Löffler syndrome"}
    assert not {"consumption", "part of"} & set(entries)


def test_skos_takes_the_english_and_untagged_labels_of_live_concepts(by_name):
    entries = by_name("terms.ttl", TURTLE)
    assert set(entries) == {"Shops", "Cafés", "Tea", "Kiosks"}
    assert entries["Cafés"].names == ("Cafés", "Coffee houses")
    assert entries["Cafés"].aliases == ("Caffs",)
    assert entries["Cafés"].gloss == "Where coffee is served."


def test_skos_links_are_read_from_either_end(by_name):
    entries = by_name("terms.ttl", TURTLE)
    assert entries["Cafés"].broader == entries["Kiosks"].broader == {"Shops"}
    assert (entries["Tea"].related, entries["Tea"].broader) == ({"Cafés"}, set())


def test_icd10_gives_a_hierarchy_of_terms_and_no_excluded_one(by_name):
    entries = by_name("tabular.xml", ICD10)
    assert {name: entry.broader for name, entry in entries.items()} == {
        "Metabolic diseases": set(),
        "Diabetes mellitus": {"Metabolic diseases"},
        "Type 1 diabetes mellitus": {"Diabetes mellitus"},
        "Type 2 diabetes mellitus": {"Diabetes mellitus"},
        "Insulin resistant diabetes": {"Type 2 diabetes mellitus"},
        "Diabetic arthropathy": {"Type 2 diabetes mellitus"},
        "Diabetes": set(),
    }
    assert all(len(entry.names) == 1 for entry in entries.values())
    assert entries["Diabetes"].related == {"Type 2 diabetes mellitus"}
    assert entries["Insulin resistant diabetes"].aliases == ("Insulin resistant diabetes mellitus",)


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Essential (primary) hypertension", ["Essential hypertension"]),
        ("Fracture of unspecified part of femur", ["Fracture of femur"]),
        ("Cerebral infarction, unspecified", ["Cerebral infarction"]),
        ("Bacterial pneumonia, not elsewhere classified", ["Bacterial pneumonia"]),
        ("Nasal catarrh, acute", ["Acute nasal catarrh"]),
        ("Left ventricular failure", ["Left ventricular failure"]),
        ("Vitamin B12 deficiency anemia", ["Vitamin B12 deficiency anemia"]),
        ("Acute nasopharyngitis [common cold]", ["Acute nasopharyngitis", "common cold"]),
        ("Sepsis due to Escherichia coli [E. coli]", ["Sepsis due to Escherichia coli"]),
        ("Abnormal electrocardiogram [EKG]", ["Abnormal electrocardiogram"]),
        ("Other asthma", []),
        ("Pain in left knee", []),
        ("Fever complicating I42.-", []),
    ],
)
def test_icd10_titles_become_terms_that_people_write(read, title, names):
    entries = read("tabular.xml", ICD10.replace("Type 1 diabetes mellitus", title)).entries
    assert [name for entry in entries if entry.id == "E10" for name in entry.names] == names


@pytest.mark.parametrize(
    ("rule", "entries"),
    [
        ("sofa , couch,", [(("sofa", "couch"), ())]),
        ("tumour, tumor", [(("tumour", "tumor"), ())]),
        ("telly, tv => television", [(("television",), ("telly", "tv"))]),
        ("sofa, couch => couch, sofa", [(("couch", "sofa"), ())]),
        ("pet => pet, cat, dog", [(("cat",), ("pet",)), (("dog",), ("pet",))]),
        (r"diabetes\, type 2, T2DM", [(("diabetes, type 2", "T2DM"), ())]),
        (r"\#tag, x\=>y, c\\d, C#", [(("#tag", "x=>y", "c\\d", "C#"), ())]),
    ],
)
def test_solr_rules_keep_their_direction(read, rule, entries):
    found = read("synonyms.txt", f"# salt, pepper\nalone\n{rule}").entries
    assert [(entry.names, entry.aliases) for entry in found] == entries
