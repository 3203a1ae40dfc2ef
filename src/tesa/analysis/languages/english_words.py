"""Closed lists of English words."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = word_set("""
    a about above after again against all almost along already also although always am among an and another
    any anyone anything are aren't around as at be because been before being below between both but by can
    can't cannot could couldn't did didn't do does doesn't doing don't done down during each eg either else
    etc even ever every few for from further had hadn't has hasn't have haven't having he hence her here
    herein hers herself him himself his how however i i'd i'll i'm i've ie if in into is isn't it its itself
    just least less many may me might more moreover most much must my myself neither no nor not now of off
    often on once only onto or other others otherwise our ours ourselves out over own per perhaps quite
    rather same several shall she should shouldn't since so some something such than that the their theirs
    them themselves then there thereby therefore these they this those though through throughout thus to too
    toward towards under until up upon us versus very via vs was wasn't we were weren't what whatever when
    where whereas whether which while who whom whose why will with within without won't would wouldn't yet
    you you're your yours yourself
""")
"""Function words. They are no terms, but survive inside a phrase."""

FILLERS = word_set("""
    able according achieve achieved affect affected affecting aim aimed allow allowed analysis analyzed
    appear applied approach approximately article aspect assess assessed associated association available
    background based become best better case cause caused causing certain change common compare compared
    comparison concerning conclusion conducted consider considered containing current data demonstrate
    demonstrated describe described determine determined determining developed difference different discuss
    discussed due effect et al evaluate evaluated evaluation evidence examine examined example exist factor
    find finding first following found general get give given go going good got help identified identify
    impact implication important improve improved improving include included including increase increased
    increasing decrease decreased indicate induced influence insight investigate investigated investigation
    involve involved involving issue kind know known lead like likely look looking made main make making
    method need needed new note novel objective observation observed obtain obtained occur one overview
    paper part particular patient performed play possible potential preliminary present presented problem
    propose proposed provide provided purpose really recent reduce reduced regarding related relation
    relationship report reported respectively result resulting review role second see seen show showed shown
    significant significantly similar studied study subject suggest take taken taking thing three total two
    four five type use used useful using various want way well
""")
"""Words that frame a topic and do not name one. Alone, they are never expanded and never added."""

ENGINE_STOP_WORDS = word_set("""
    a an and are as at be but by for if in into is it no not of on or such that the their then there these
    they this to was will with
""")
"""What the `english` analyzer of Lucene, and so of Elasticsearch and Solr, removes."""

IRREGULAR_PLURALS = {
    "analyses": "analysis", "atria": "atrium", "bacilli": "bacillus", "bacteria": "bacterium",
    "calculi": "calculus", "calves": "calf", "children": "child", "crises": "crisis", "criteria": "criterion",
    "emboli": "embolus", "feet": "foot", "foci": "focus", "fungi": "fungus", "ganglia": "ganglion",
    "gases": "gas", "buses": "bus", "geese": "goose", "indices": "index", "lice": "louse", "loci": "locus",
    "matrices": "matrix", "men": "man", "mice": "mouse", "mitochondria": "mitochondrion", "nuclei": "nucleus",
    "phenomena": "phenomenon", "spectra": "spectrum", "stimuli": "stimulus", "teeth": "tooth",
    "testes": "testis", "thrombi": "thrombus", "wives": "wife", "women": "woman",
}  # fmt: skip

IRREGULAR_FORMS = {
    "aeroplane": "airplane", "aeroplanes": "airplane", "aluminium": "aluminum", "defence": "defense",
    "defences": "defense", "jewellery": "jewelry", "licence": "license", "licences": "license",
    "mould": "mold", "moulds": "mold", "offence": "offense", "offences": "offense", "plough": "plow",
    "ploughs": "plow", "pyjama": "pajama", "pyjamas": "pajama", "yoghurt": "yogurt", "yoghurts": "yogurt",
    "hooves": "hoof", "knives": "knife", "loaves": "loaf", "scarves": "scarf", "shelves": "shelf",
    "thieves": "thief", "wolves": "wolf",
}  # fmt: skip
"""British spellings and plurals that no rule covers. `tyre` is not here, as `tire` is also a verb."""

NOT_PLURALS = word_set("news lens bias means series species caries rabies scabies shingles hives")
"""Words that end in s and would be taken for another word without it."""

NO_SINGULARS = word_set("ascites diabetes faeces feces herpes measles menses mumps rickets")
"""Words that lose their s in a key, though nobody writes them without it."""

GROUPS_OF_PEOPLE = word_set("""
    asexual bipoc bisexual black disabled elderly gay hispanic homeless indigenous latina latino latinx
    lesbian lgb lgbt lgbtq man minority nonbinary people person queer transgender undocumented white woman
""")
"""Words for groups of people that WordNet lacks or files elsewhere, and the commonest for use without it."""

OFFENSIVE = word_set("""
    cretin cretinism cripple crippled deaf-and-dumb deaf-mute feeble-minded feeblemindedness half-breed
    hermaphrodite homophile idiocy idiot illegal-alien imbecile imbecility insane insanity junkie leper
    lunacy lunatic madman madness mental-defective mental-deficiency mental-retardation mentally-retarded
    midget mongol mongolianism mongolism mongoloid moron mulatto negro negroid retard retardate
    sexual-perversion sodomy squaw subnormality transgendered transvestite
""")
"""Disparaging or obsolete names that older literature uses, and that WordNet leaves partly unmarked."""
