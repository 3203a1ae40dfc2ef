"""Dublin Core, in the replies of OAI-PMH's `ListRecords` and `GetRecord`."""

from collections.abc import Iterator

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.fields import Fields
from tesa.corpus.files import CorpusFile
from tesa.corpus.xml_records import plain_records

_OAI = "{http://www.openarchives.org/OAI/2.0/}"
_DC = "{http://purl.org/dc/elements/1.1/}"
_ORIGIN = "oai"  # an identifier names its repository, so a later harvest revises an earlier one


def read(file: CorpusFile) -> Iterator[Document | Withdrawal]:
    fields = Fields({})
    for line, record in plain_records(file, [f"{_OAI}record", f"{_OAI}error"]):
        if record.tag == f"{_OAI}error":
            file.reject(line, f"the repository answered {record.get('code')}")
        elif not (id := (record.findtext(f"{_OAI}header/{_OAI}identifier") or "").strip()):
            file.reject(line, "the record has no identifier")
        elif record.find(f"{_OAI}header[@status='deleted']") is not None:
            yield Withdrawal(id, _ORIGIN, "status is deleted")
        else:
            texts = {
                name: [element.text for element in record.iterfind(f"{_OAI}metadata//{_DC}{name}")]
                for name in ("title", "description", "subject")
            }
            yield fields.document({"id": id, **texts}, line, _ORIGIN)
