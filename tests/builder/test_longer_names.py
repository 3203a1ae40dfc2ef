import tesa


def test_a_phrase_inside_a_longer_name_teaches_nothing_of_it():
    trial = "In the Prevent Heart Attack Trial, doxazosin was given with {}."
    records = [
        *(
            {"title": f"Doxazosin and {drug}", "abstract": trial.format(drug)}
            for drug in ("salt", "tea", "rest", "oil")
        ),
        *(
            {"title": f"Heart attack and {sign}", "abstract": f"With {sign}, a heart attack raises troponin."}
            for sign in ("pain", "age", "sex")
        ),
        *({"title": f"Asthma in {season}"} for season in ("spring", "summer", "autumn", "winter")),
    ]
    graph = tesa.build(records, wordnet=False)
    related = [edge.term.lower() for edge in graph.related("heart attack", 100)]
    assert "troponin" in related
    assert "doxazosin" not in related
    assert graph.suggest("heart attack")[0].document_frequency == 7
