"""How queries are written in English."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.languages.english_words import IRREGULAR_PLURALS, word_set


def _rows(text: str) -> list[list[str]]:
    return [row.split() for row in text.split(",")]


_SOUNDS = [
    (r"\bp(?=[ns])|\bk(?=n)|\bw(?=r)|(?<=[rw])h", ""),
    (r"ph", "f"),
    (r"[cst]i(?=[ao])", "sh"),
    (r"sc(?=[eiy])|c(?=[eiy])|ts|z", "s"),
    (r"ck|(?<=s)ch|ch(?=[lor])|c(?!h)|q", "k"),
    (r"x", "ks"),
    (r"(.)\1", r"\1"),
    (r"a[iy]|a(?=[^aeiou\W]e\b)", "A"),
    (r"e[uw]", "u"),
    (r"e\b(?<=\w{3}[^aeiou\W]e)", ""),
    (r"y", "i"),
]
_INFLECTION = r"(?:ed|ing|ers?|est|ly)$"

_NUMERALS = """
    1 I one, 2 II two, 3 III three, 4 IV four, 5 V five, 6 VI six, 7 VII seven, 8 VIII eight, 9 IX nine,
    10 X ten, 11 XI eleven, 12 XII twelve, 13 XIII thirteen
"""
_UNITS = """
    mcg microgram micrograms, mg milligram milligrams, g gram grams, kg kilogram kilograms,
    oz ounce ounces, lb lbs pound pounds, ml milliliter milliliters, l liter liters litre litres,
    qt quart quarts, gal gallon gallons, mm millimeter millimeters, cm centimeter centimeters,
    m meter meters metre metres, km kilometer kilometers, in inch inches, ft foot feet, yd yard yards,
    mi mile miles, sec second seconds, min minute minutes, hr hour hours, yr year years, w watt watts,
    v volt volts, kw kilowatt kilowatts, mb megabyte megabytes, gb gigabyte gigabytes, tb terabyte terabytes
"""
_REGIONS = """
    AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, DE Delaware,
    FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky,
    LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi,
    MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico,
    NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania,
    PR Puerto Rico, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah,
    VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming, AB Alberta,
    BC British Columbia, MB Manitoba, NB New Brunswick, NS Nova Scotia, ON Ontario, QC Quebec,
    SK Saskatchewan, NSW New South Wales, QLD Queensland, VIC Victoria
"""

CONVENTIONS = Conventions(
    negating_prefixes=word_set("anti no non not"),
    negating_prepositions=("without", "except", "excluding", "free of", "free from", "lack of"),
    negating_suffixes=word_set("free less"),
    conjunctions=word_set("and nor or"),
    articles=word_set("a an i the"),
    determiners=("the", "my", "your"),
    inverting_prepositions=("of", "in", "on", "for"),
    opposite_prefixes=(("hypo", "hyper"), ("micro", "macro"), ("intra", "inter"), ("abd", "add")),
    pronouns=word_set("he it me she us we who"),
    abbreviations=word_set("dr mt st"),
    endings=word_set("""
        able age ages ally ant ants ate ates hood hoods ice ides ion ions ism isms let lets like
        ling lings ness ship ships ten tic tics ting ward wards wise
    """),
    inflections=[(_INFLECTION, ""), (_INFLECTION, "e"), (r"(.)\1" + _INFLECTION, r"\1")],
    sounds=_SOUNDS,
    topical_fillers=word_set("lead paper play well"),
    frames=(
        *("lead to", "can lead", "may lead", "lead author", "paper on", "paper about", "this paper"),
        *("play a", "play an", "play in", "role play in", "as well", "how well", "well known"),
    ),
    numerals=_rows(_NUMERALS),
    numbered=word_set("""
        act book category chapter class episode factor grade level part phase schedule season stage tier title
        type volume war
    """),
    units=_rows(_UNITS),
    regions={code.lower(): " ".join(name) for code, *name in _rows(_REGIONS)},
    countries=word_set("""
        africa america argentina asia australia austria bangladesh belgium brazil britain canada chile china
        colombia cuba denmark egypt england ethiopia europe finland france germany ghana greece hungary
        iceland india indonesia iran iraq ireland israel italy japan kenya korea malaysia mexico nepal
        netherlands nigeria norway pakistan peru philippines poland portugal russia scotland singapore spain
        sweden switzerland taiwan tanzania thailand turkey uganda uk ukraine us usa vietnam wales
    """),
    uncounted_endings=tuple(
        word_set("ally atal ated chemic ful genic ia ible ism ized less ogical ology ous ular")
    ),
    irregular_numbers={*IRREGULAR_PLURALS, *IRREGULAR_PLURALS.values()},
    possessive="'s",
)
