"""A plugin that widens the dataset search of a CKAN portal."""
