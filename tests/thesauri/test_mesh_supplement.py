"""MeSH's supplementary concepts. The sample is model-written, in NLM's layout."""

SUPPLEMENT = """<?xml version="1.0"?>
<SupplementalRecordSet LanguageCode="eng"><SupplementalRecord SCRClass="1">
<SupplementalRecordUI>C1</SupplementalRecordUI>
<SupplementalRecordName><String>apixaban</String></SupplementalRecordName>
<HeadingMappedToList><HeadingMappedTo><DescriptorReferredTo><DescriptorUI>*D1</DescriptorUI>
<DescriptorName><String>Compounds, Heterocyclic</String></DescriptorName>
</DescriptorReferredTo></HeadingMappedTo></HeadingMappedToList>
<ConceptList><Concept PreferredConceptYN="Y"><ConceptUI>M1</ConceptUI>
<ConceptRelationList><ConceptRelation RelationName="NRW">
<Concept1UI>M1</Concept1UI><Concept2UI>M2</Concept2UI></ConceptRelation></ConceptRelationList>
<TermList><Term><String>apixaban</String></Term></TermList></Concept>
<Concept PreferredConceptYN="N"><ConceptUI>M2</ConceptUI><ConceptName><String>Eliquis</String></ConceptName>
</Concept></ConceptList></SupplementalRecord></SupplementalRecordSet>
"""


def test_a_brand_is_under_its_drug_and_the_drug_under_its_heading(by_name):
    assert {name: entry.broader for name, entry in by_name("supp.xml", SUPPLEMENT).items()} == {
        "Eliquis": {"apixaban"},
        "apixaban": {"Heterocyclic Compounds"},
        "Heterocyclic Compounds": set(),
    }
