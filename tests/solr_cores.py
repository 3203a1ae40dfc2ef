"""Throw-away cores on a Solr that runs on this machine, for tests and benchmarks."""

import json
import re
import shutil
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from xml.sax.saxutils import escape

from engine_http import call

CKAN_FIELDS = ("name^4", "title^4", "tags^2", "groups^2", "text")
CKAN_MINIMUM = "2<-1 5<80%"
CKAN_PARAMETERS = {"q", "qf", "mm", "tie", "defType", "df", "bf", "boost"}

# As in Solr's `text_en`, whose stop words are the filter's own default.
ENGLISH = """<fieldType name="words" class="solr.TextField" positionIncrementGap="100"><analyzer>
  <tokenizer name="standard"/><filter name="englishPossessive"/><filter name="lowercase"/>
  <filter name="stop"/><filter name="porterStem"/>
</analyzer></fieldType>"""
# As in CKAN's schema: words are split at each change of case or to a digit, and stop words are kept.
DELIMITED = """<fieldType name="words" class="solr.TextField" positionIncrementGap="100">
<analyzer type="index">
  <tokenizer name="whitespace"/><filter name="wordDelimiterGraph" catenateWords="1" catenateNumbers="1"/>
  <filter name="flattenGraph"/><filter name="lowercase"/><filter name="snowballPorter"/>
  <filter name="asciiFolding"/>
</analyzer><analyzer type="query">
  <tokenizer name="whitespace"/><filter name="wordDelimiterGraph"/><filter name="lowercase"/>
  <filter name="snowballPorter"/><filter name="asciiFolding"/>
</analyzer></fieldType>"""

_SCHEMA = """<schema name="test" version="1.6">{field_type}
  <fieldType name="string" class="solr.StrField"/><fieldType name="number" class="solr.IntPointField"/>
  <uniqueKey>id</uniqueKey><field name="id" type="string" docValues="true"/>
  <field name="year" type="number" docValues="true"/>
  <field name="name" type="string"/><field name="tags" type="string" multiValued="true"/>
  <field name="groups" type="string" multiValued="true"/>
  <field name="title" type="{name}"/><field name="abstract" type="{name}"/>
  <field name="text" type="{name}" multiValued="true" stored="false"/>
  <copyField source="title" dest="text"/><copyField source="abstract" dest="text"/>
  <copyField source="tags" dest="text"/><copyField source="name" dest="text"/>
</schema>"""
_CONFIG = """<config><luceneMatchVersion>9.12</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>
  <requestHandler name="/select" class="solr.SearchHandler"/>{handlers}
</config>"""
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def schema_with(field_type):
    return _SCHEMA.format(field_type=field_type, name=re.search(r'name="(\w+)"', field_type)[1])


def as_ckan_sends(parameters):
    """What CKAN's `package_search` adds to a caller's parameters."""
    assert set(parameters) <= CKAN_PARAMETERS
    sent = {"df": "text", "q.op": "AND"}
    if ":" not in parameters["q"] or parameters.get("defType") == "edismax":
        sent |= {"defType": "dismax", "tie": "0.1", "mm": CKAN_MINIMUM, "qf": " ".join(CKAN_FIELDS)}
    return sent | parameters


class Core:
    def __init__(self, url):
        self.url = url

    def add(self, records):
        call("POST", f"{self.url}/update?commit=true", list(records))

    def ask(self, parameters, handler="select"):
        try:
            with _DIRECT.open(f"{self.url}/{handler}", urlencode(parameters).encode(), timeout=120) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            error.add_note(f"{parameters}\n{error.read().decode()[:1000]}")
            raise

    def scores(self, parameters, handler="select", rows=100_000):
        """Each id that matches, best first, with its score."""
        answer = self.ask({"fl": "id,score", "rows": rows} | parameters, handler)
        return {record["id"]: record["score"] for record in answer["response"]["docs"]}


@contextmanager
def core(url, schema, handlers=None, files=None):
    """`handlers` gives the default parameters of each, and `files` the text of others in `conf`."""
    name = f"tesa-test-{uuid.uuid4().hex}"
    folder = Path(call("GET", f"{url}/admin/info/system")["solr_home"], name)
    config = _CONFIG.format(handlers="".join(_handler(*each) for each in (handlers or {}).items()))
    (folder / "conf").mkdir(parents=True)
    try:
        for file, text in {"schema.xml": schema, "solrconfig.xml": config, **(files or {})}.items():
            (folder / "conf" / file).write_text(text, "utf-8")
        call("GET", f"{url}/admin/cores?action=CREATE&name={name}")
        try:
            yield Core(f"{url}/{name}")
        finally:
            call("GET", f"{url}/admin/cores?action=UNLOAD&core={name}")
    finally:
        shutil.rmtree(folder)


def _handler(name, defaults):
    listed = "".join(f'<str name="{key}">{escape(value)}</str>' for key, value in defaults.items())
    inside = f'<lst name="defaults">{listed}</lst>'
    return f'<requestHandler name="/{name}" class="solr.SearchHandler">{inside}</requestHandler>'
