"""German."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.languages.european import European


class German(European):
    code, name = "de", "German"
    wordnet = "deu"
    letters = ((r"(?<=[ao])e|(?<=[^aeiouq]u)e|(?<=^u)e", ""),)  # Baeume
    endings = (
        (r"(?<=...)(?:ens?|es?|(?<=e[lr])n|(?<=[abdfghklmnort])s)$", ""),  # Schulen, Kindern, Kitas
        (r"(?<=...(?:in(?=n)|is(?=s))).$", ""),  # Lehrerinnen, Ergebnisse
    )
    conventions = Conventions(
        negating_prefixes=("kein", "keine", "nicht"),
        negating_prepositions=("ohne",),
        conjunctions=("und", "oder"),
        articles=("der", "die", "das", "ein", "eine", "einen"),
        endings=(
            "bar",
            "fach",
            "haft",
            "heit",
            "ell",
            "inn",
            "isch",
            "keit",
            "lich",
            "los",
            "sam",
            "schaft",
            "ung",
        ),
    )
    capitalises_nouns = True
    joints = ("", "s", "es", "n", "en", "e", "er")
    more_stop_words = "beim ihr unse unsem unsen unses wann warum wer wieviel wieviele"
    topics = "größe gut jahr mann mensch mittel ordnung recht sache tag tat teil uhr waren weg wissen zeit"
