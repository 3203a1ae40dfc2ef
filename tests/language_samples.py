"""A few model-written records in each language other than English."""

_TEXTS = {
    "fr": """
        Qualité de l'eau des rivières | Les analyses de l’eau sont publiées chaque mois par la région.
        Lits des hôpitaux publics | Le nombre de lits dans les hôpitaux de chaque département.
        Prix du pain | Le prix moyen du pain est relevé dans les boulangeries de la ville.
        Jours fériés | La liste des jours fériés pour les salariées et les salariés du pays.
        Récolte du maïs | Les surfaces de maïs sont déclarées par les agriculteurs en été.
        Travaux sur les routes | Les travaux qui sont prévus sur les routes du département.
        Marchés de la ville | Les horaires des marchés qui se tiennent dans les quartiers.
        Accidents du travail | Le travail de nuit et les accidents qui sont déclarés par l'employeur.
        """,
    "de": """
        Straßenbäume der Bezirke | Die Standorte aller Straßenbäume werden jährlich erfasst.
        Wasserqualität der Badestellen | Die Wasserqualität wird im Sommer jede Woche gemessen.
        Krankenhäuser im Land | Die Zahl der Betten in den Krankenhäusern des Landes.
        Messungen der Luft | Die Qualität der Luft wird an zwanzig Stationen gemessen.
        Sichere Schulwege | Die Schulwege der Kinder sind auf einer Karte eingetragen.
        Größe der Wohnungen | Die Größe und die Miete der Wohnungen nach dem Baujahr.
        Bericht zum Arbeitsmarkt | Der Bericht beschreibt die Lage auf dem Arbeitsmarkt.
        Mitglieder der Gesellschaft | Die Gesellschaft hat ihre Mitglieder nach dem Alter gezählt.
        """,
    "es": """
        Licitaciones públicas | Las licitaciones que se han publicado durante el último año.
        Cáncer de ano | Los casos de cáncer de ano que se registran en los hospitales.
        Luces de las calles | El número de luces que hay en las calles de las ciudades.
        Empleo por provincia | La tasa de empleo de cada provincia según la encuesta.
        Niños en escuelas | Las plazas que hay para los niños de cada barrio.
        """,
    "pt": """
        Licitações do município | As licitações que foram abertas pela prefeitura neste ano.
        Leitos dos hospitais | O número de leitos que estão disponíveis nos hospitais da região.
        Viagens de ônibus | As viagens que são feitas por dia em cada linha da cidade.
        Qualidade da água | As análises da água são divulgadas todos os meses.
        """,
    "it": """
        Qualità dell'aria | Le misure dell'aria sono raccolte ogni giorno dalle centraline.
        Elenco delle scuole | Gli indirizzi delle scuole che si trovano nel territorio del comune.
        Parchi della città | La superficie dei parchi che sono aperti al pubblico.
        Popolazione residente | Gli abitanti di ogni quartiere sono divisi per età.
        """,
    "nl": """
        Straatbomen in de gemeente | De plaats van alle straatbomen wordt elk jaar bijgehouden.
        Waterkwaliteit van de meren | De waterkwaliteit wordt in de zomer elke week gemeten.
        Prijzen van huizen | De gemiddelde prijs van de huizen die in de wijk zijn verkocht.
        Scholen in de stad | De adressen van de scholen en het aantal kinderen per klas.
        """,
}


def records(code):
    rows = (line.strip().split(" | ") for line in _TEXTS[code].strip().splitlines())
    return [{"id": f"{code}{n}", "title": title, "abstract": text} for n, (title, text) in enumerate(rows)]
