"""A small model-written thesaurus in each format."""


def _concept(id, terms, preferred="N", relation=""):
    name = f"<ConceptName><String>{terms[0]}</String></ConceptName>"
    link = f"<Concept1UI>M1</Concept1UI><Concept2UI>{id}</Concept2UI>"
    links = f'<ConceptRelation RelationName="{relation}">{link}</ConceptRelation>' if relation else ""
    listed = "".join(f"<Term><String>{term}</String></Term>" for term in terms)
    return f"""<Concept PreferredConceptYN="{preferred}"><ConceptUI>{id}</ConceptUI>{name}
      <ConceptRelationList>{links}</ConceptRelationList><TermList>{listed}</TermList></Concept>"""


def _descriptor(id, tree, terms, others="", see=()):
    referred = "".join(
        f"<SeeRelatedDescriptor><DescriptorReferredTo><DescriptorUI>{other}</DescriptorUI>"
        "</DescriptorReferredTo></SeeRelatedDescriptor>"
        for other in see
    )
    return f"""<DescriptorRecord><DescriptorUI>D{id}</DescriptorUI>
      <DescriptorName><String>{terms[0]}</String></DescriptorName>
      <SeeRelatedList>{referred}</SeeRelatedList>
      <TreeNumberList><TreeNumber>{tree}</TreeNumber></TreeNumberList>
      <ConceptList>{_concept(f"M{id}", terms, "Y")}{others}</ConceptList></DescriptorRecord>"""


_OTHER_CONCEPTS = (
    _concept("M11", ["Silent Infarction", "Quiet Infarction"], relation="NRW")
    + _concept("M12", ["Cardiac Event"], relation="BRD")
    + _concept("M13", ["Cardiac Scar"], relation="REL")
)
_INFARCTION = ["Myocardial Infarction", "Infarction, Myocardial", "Heart Attack", "Heart Attacks"]
_DIABETES = ["Diabetes Mellitus, Type 2", "Type 2 Diabetes Mellitus", "Diabetes, Adult-Onset"]

MESH = f"""<?xml version="1.0"?>
<!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd">
<DescriptorRecordSet>
{_descriptor(1, "C14.280.500", _INFARCTION, _OTHER_CONCEPTS, see=["D3", "D404"])}
{_descriptor(2, "C14", ["Heart Diseases"])}
{_descriptor(3, "C18", _DIABETES)}
{_descriptor(4, "C02", ["Hand, Foot and Mouth Disease"])}
{_descriptor(5, "F01", ["Set (Psychology)", "Mental Set"])}
</DescriptorRecordSet>
"""

ICD10 = """<?xml version="1.0" encoding="utf-8"?>
<ICD10CM.tabular>
<chapter><name>4</name><desc>Metabolic diseases (E00-E89)</desc>
<section id="E08-E13"><desc>Diabetes mellitus (E08-E13)</desc>
  <diag><name>E10</name><desc>Type 1 diabetes mellitus</desc></diag>
  <diag><name>E11</name><desc>Type 2 diabetes mellitus</desc>
    <inclusionTerm><note>Diabetes NOS</note><note>Insulin resistant diabetes (mellitus)</note></inclusionTerm>
    <excludes1><note>gestational diabetes (O24.4-)</note></excludes1>
    <excludes2><note>neonatal diabetes</note></excludes2>
    <diag><name>E11.6</name><desc>Other specified complications</desc>
      <diag><name>E11.61</name><desc>Diabetic arthropathy</desc></diag>
    </diag>
    <diag><name>E11.9</name><desc>Type 2 diabetes mellitus, unspecified</desc></diag>
  </diag>
</section>
</chapter>
</ICD10CM.tabular>
"""

OBO = r"""format-version: 1.2
! a comment

[Term]
id: X:1
name: lung disease

[Term]
id: X:2
name: Löffler syndrome ! a comment
def: "So-called \"simple\" eosinophilia." [url:a\:b]
synonym: "simple eosinophilia" EXACT []
exact_synonym: "Loeffler pneumonia" []
synonym: "tropical eosinophilia" NARROW []
synonym: "eosinophilia" BROAD []
synonym: "wheeze" RELATED []
synonym: "cough" []
is_a: X:1 {source="Y:1"} ! lung disease
is_a: X:3
is_a: X:404

[Term]
id: X:3
name: consumption
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""

TURTLE = """# a comment
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix : <urn:sample:> .

:all a skos:ConceptScheme ; skos:prefLabel "Everything"@en .
:shop a skos:Concept ; skos:prefLabel "Shops (trade)" ; skos:narrower :cafe .
:cafe a skos:Concept ; skos:prefLabel "Cafés"@en, "Kaffeehaus"@de ; skos:altLabel "Coffee houses"@en-GB ;
    skos:hiddenLabel "Caffs"@en ; skos:definition "Where coffee is served."@en ; skos:related :tea .
:tea xl:prefLabel [ xl:literalForm "Tea"@en ] ; skos:broader :drink .
:drink skos:prefLabel "Boisson"@fr .
:inn skos:prefLabel "Inns"@en ; owl:deprecated true .
[] skos:prefLabel "Kiosks"@en ; skos:broader :shop .
"""

RDF_XML = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <skos:Concept rdf:about="#cafe">
    <skos:prefLabel xml:lang="en">Cafés</skos:prefLabel><skos:altLabel>Coffee houses</skos:altLabel>
  </skos:Concept>
</rdf:RDF>
"""

TRIPLES = '<urn:sample:cafe> <http://www.w3.org/2004/02/skos/core#prefLabel> "Cafés"@en .\n'

SOLR = "# a comment\ncafé, coffee house\n\ntelly => television\n"

FILES = [
    ("mesh", "desc.xml", MESH),
    ("icd10", "tabular.xml", ICD10),
    ("obo", "terms.obo", OBO),
    ("skos", "terms.ttl", TURTLE),
    ("skos", "terms.rdf", RDF_XML),
    ("skos", "terms.nt", TRIPLES),
    ("solr", "synonyms.txt", SOLR),
]
