"""A report as a folder: Markdown, its plots, and the same figures as JSON."""

import json
from pathlib import Path

from tesa.evaluation.figures import save_figure
from tesa.evaluation.pairs.plots import plots
from tesa.evaluation.pairs.report import PairsReport
from tesa.evaluation.pairs.tables import details, summary
from tesa.storage import StrPath, replacing


def write_report(report: PairsReport, folder: StrPath) -> Path:
    """Returns the path of the Markdown file."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    blocks = ["# Relatedness on rated pairs", summary(report).markdown()]
    for name, figure in plots(report):
        save_figure(figure, folder / f"{name}.png")
        blocks.append(f"![{name}]({name}.png)")
    for each in report.sets:
        blocks += [f"## {each.name}", *(table.markdown() for table in details(each))]
    texts = {"report.md": "\n\n".join(blocks), "report.json": json.dumps(report.to_dict(), indent=2)}
    for name, text in texts.items():
        with replacing(folder / name) as file:
            file.write(f"{text}\n".encode(errors="replace"))
    return folder / "report.md"
