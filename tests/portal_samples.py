"""A model-written catalogue, and a corpus that gives its acronym another meaning."""

import health_corpus

PROGRAM = "Children's Health Insurance Program"
CLONES = [
    ("Clonal marrow mutations", "Clonal hematopoiesis of indeterminate potential (CHIP) precedes leukemia."),
    ("CHIP and marrow ageing", "Mutations in marrow mark CHIP, and remission is rare."),
    ("Marrow sequencing in CHIP", "Vincristine did not clear CHIP from the marrow."),
    ("Leukemia after CHIP", "Carriers of CHIP had mutations long before their leukemia."),
    ("Mutations that drive CHIP", "Sequencing of marrow found CHIP in remission."),
    ("CHIP in remission", "After vincristine, CHIP persisted in marrow."),
]
CATALOG = [
    ("CHIP enrollment by state", f"Monthly counts for the {PROGRAM} (CHIP) and Medicaid."),
    ("Asthma visits under CHIP", "Medicaid claims for inhaler refills, wheezing and asthma."),
    ("CHIP eligibility levels", "Income limits that decide who gets Medicaid or an asthma inhaler."),
    ("Spending on CHIP", "Federal outlays on Medicaid, asthma and airway allergy."),
    ("Preschool places", "Seats funded by Head Start in each county."),
    ("Teacher pay", "Wages at preschool sites of Head Start and other grantees."),
    ("Classroom size", "Pupils per room in Head Start and in private preschool."),
    ("Oesophagus screening", "From the Centers for Disease Control and Prevention (CDC), by year."),
    ("Hospital payments", "Issued by the Centers for Medicare & Medicaid Services (CMS)."),
    ("Hospice owners", "Collected by the Centers for Medicare and Medicaid Services."),
    ("Relapse registry", "Patients with multiple sclerosis (MS) and demyelination."),
]


def records(pairs, **fields):
    return [{"id": title, "title": title, "abstract": abstract, **fields} for title, abstract in pairs]


CORPUS = [*health_corpus.records(), *records([*CLONES, ("Esophagus", "Reflux harms the esophagus.")])]


def related(graph, term, relation=None):
    return [edge.term for edge in graph.related(term, 1000, relations=relation and [relation])]
