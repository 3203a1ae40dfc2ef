"""German."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.languages.european import European


class German(European):
    code, name = "de", "German"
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
    )
    joints = ("", "s", "es", "n", "en", "e", "er")
    more_stop_words = "beim ihr unse unsem unsen unses wann warum wer wieviel wieviele"
    topics = "beispiel gott gut jahr mann mensch mittel ordnung recht sache tag tat uhr waren weg wissen zeit"
