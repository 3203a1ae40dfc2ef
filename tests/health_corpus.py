"""A small model-written corpus: records are drawn, with a seed, from the topics below."""

import random

# For each topic: the phrases that its titles use, and those that only its abstracts use.
TOPICS = [
    (
        "diabetes mellitus|type 2 diabetes|insulin|glucose|metformin|HbA1c",
        "diabetes|diabetic|diet|blood sugar",
    ),
    ("type 1 diabetes|insulin|islet|autoantibodies", "diabetes|children|pancreas"),
    ("myocardial infarction|troponin|coronary artery|thrombolysis", "heart attack|chest pain|heart"),
    ("hypertension|blood pressure|beta-blockers|diuretics", "high blood pressure|salt|beta blocker"),
    ("cancer|tumor|chemotherapy|carcinoma|metastasis", "tumour|malignancy|oncology|malignant|growth"),
    ("AIDS|HIV|antiretroviral therapy|zidovudine", "acquired immunodeficiency syndrome (AIDS)|virus"),
    ("acute lymphoblastic leukemia|remission|vincristine", "acute lymphoblastic leukemia (ALL)|ALL|marrow"),
    ("hearing aids|hearing loss|audiometry|deafness", "ear|speech|aid|noise"),
    ("multiple sclerosis|demyelination|interferon", "multiple sclerosis (MS)|MS|relapse|lesions"),
    ("mass spectrometry|proteomics|chromatography", "mass spectrometry (MS)|MS|peptides|ions"),
    ("vitamin A|retinol|night blindness", "carotene|retina"),
    ("vitamin D|rickets|osteoporosis|calcium", "sunlight|bone"),
    ("hepatitis B|cirrhosis|liver", "jaundice|antigen"),
    ("COVID-19|IL-6|pneumonia|ventilation", "coronavirus|cytokines"),
    ("Crohn's disease|colitis|infliximab", "Crohn’s disease|bowel"),
    ("Sjögren syndrome|xerostomia|salivary glands", "dryness|lupus"),
    ("statins|cholesterol|atorvastatin", "lipids|muscle"),
    ("memory|dementia|cognition", "recall|hippocampus"),
    ("common cold|cough|rhinovirus|sore throat", "cold|nose|viral|respiratory|infection"),
    ("low temperature|hypothermia|frostbite|winter", "cold|weather|coldness|heat|frost"),
    ("road|traffic|drivers|signboard", "sign|highway|public|display|posted"),
    ("fever|pulse|symptom|triage", "sign|vital|vital sign|disease|disorder|medicine"),
    ("asthma|wheezing|inhaler|bronchodilators", "airway|allergy"),
]
FRAMES = [
    "{} and {}",
    "Effects of {} on {}",
    "{} in patients with {}",
    "A study of {} with {}",
    "{} after {}",
]
SENTENCES = [
    "We studied {} in all patients with {}.",
    "The effects of {} were compared with those of {}.",
    "There was a change in {}, but not in {}.",
    "Our results link {} to {}.",
    "{} was common among those with {}.",
]


def records(each=24, topics=TOPICS):
    chance = random.Random(0)
    for topic, (titled, others) in enumerate(topics, 0 if topics is TOPICS else len(TOPICS)):
        titled = titled.split("|")
        every = titled + (others.split("|") if others else [])
        for n in range(each):
            title = chance.choice(FRAMES).format(*chance.sample(titled, 2))
            abstract = " ".join(
                frame.format(*chance.sample(every, 2)) for frame in chance.sample(SENTENCES, 4)
            )
            yield {"id": f"{topic}-{n}", "title": title[0].upper() + title[1:], "abstract": abstract}
