"""The options of the `highlights` command."""

import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from paper_repro.core.errors import HighlightsError
from paper_repro.core.highlight import Limits
from paper_repro.parsing.parsers import PARSERS
from paper_repro.reading.fields import Fields
from paper_repro.reading.records import INPUT_FORMATS
from paper_repro.tool.command import check, run
from paper_repro.tool.digest import DIGEST_FORMATS
from paper_repro.tool.formats import FORMATS
from paper_repro.tool.output import system_before
from paper_repro.tool.settings import OFFERED, choose

_EXAMPLES = """\b
Examples:
  highlights article.txt
  cat article.txt | highlights --count 3 --max-chars 100
  highlights saved-page.html --format html --output view.html
  highlights article.txt --check "Ferry drifts all night"
  highlights feed.xml --digest --output today.html
  highlights news.csv --text-field body --format jsonl
  highlights archive.jsonl --jobs 2 --output highlights.jsonl --resume
"""
_NUMBER: dict[str, Any] = {"type": click.IntRange(min=1), "metavar": "N"}
_FILE = click.Path(dir_okay=False, path_type=Path)


def _one_of(names: Any) -> click.Choice:
    return click.Choice(list(names), case_sensitive=False)


@click.command(epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument(
    "files", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False, path_type=Path)
)
@click.option("--system", type=_one_of(OFFERED), help="Default: briefing. The paper's is phrase.")
@click.option("--parser", type=_one_of(PARSERS), help="Default: spacy.")
@click.option("--model", type=_FILE, help="Weights from `make reproduce CORPUS=...`.")
@click.option("--format", "form", type=_one_of(FORMATS), help="Default: by --output, else text.")
@click.option("--count", **_NUMBER, help="This many highlights. Default: three or four.")
@click.option("--max-words", **_NUMBER, help="At most this many words for a story.")
@click.option("--max-chars", **_NUMBER, help="At most this many characters in each highlight.")
@click.option("--no-compress", is_flag=True, help="Whole sentences only.")
@click.option("--focus", metavar="WORD", multiple=True, help="Cover this word. Can be repeated.")
@click.option("--pin", metavar="WORDS", multiple=True, help="Use the sentence with these words.")
@click.option("--ban", metavar="WORDS", multiple=True, help="Use no sentence with these words.")
@click.option("--alternatives", **_NUMBER, help="Up to this many other lines for each highlight.")
@click.option("--check", metavar="LINE", multiple=True, help="Check your own line instead.")
@click.option("--digest", is_flag=True, help="Each story's title, link, date and highlights.")
@click.option("--explain", is_flag=True, help="Say what was chosen, cut and left out, and why.")
@click.option("--input-format", type=_one_of(INPUT_FORMATS), help="Default: by the file's name.")
@click.option("--text-field", default="article", show_default=True, help="Or nested: fields.body.")
@click.option("--title-field", default="title", show_default=True)
@click.option("--id-field", default="id", show_default=True)
@click.option("--jobs", **_NUMBER, default=1, help="Local processes. Default: 1.")
@click.option("--output", type=_FILE, help="Default: standard output.")
@click.option("--resume", is_flag=True, help="Carry on a jsonl --output that was interrupted.")
@click.option("--scheduler", metavar="ADDRESS", help="Use a Dask cluster, on a trusted network.")
@click.version_option(package_name="story-highlights")
def main(files: tuple[Path, ...], form: str | None, output: Path | None, **options: Any) -> None:
    """Short highlights for English news articles, in the articles' own words.

    A FILE is text, Markdown, a saved web page, .docx, .eml, .story, JSON, JSON Lines, CSV, Parquet,
    RSS or Atom, or a folder of them. With no FILE, or with -, standard input is read.
    """
    by_suffix = {suffix: name for name, suffix in FORMATS.items()}
    form = form or by_suffix.get(output.suffix.lower() if output else "")
    form = form or (DIGEST_FORMATS[0] if options["digest"] else "text")
    if options["digest"] and form not in DIGEST_FORMATS:
        raise click.UsageError("A --digest is in markdown or html.")
    if options["check"] and (output or options["digest"] or form not in ("text", "jsonl")):
        raise click.UsageError("--check writes text or jsonl, to standard output.")
    if options["resume"] and not (output and form == "jsonl"):
        raise click.UsageError("--resume needs --output FILE and --format jsonl.")
    if options["scheduler"] and options["jobs"] > 1:
        raise click.UsageError("Give --jobs or --scheduler, not both.")
    if not files and sys.stdin.isatty():
        raise click.UsageError("Name a file, or pipe an article in.")

    # As an exception, so that a half-written file is removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        lengths = {name: options[name] for name in ("count", "max_words", "max_chars")}
        wishes = {name: options[name] for name in ("focus", "pin", "ban")}
        wishes |= {
            "compress": not options["no_compress"],
            "alternatives": options["alternatives"] or 0,
        }
        limits = Limits(**lengths, **wishes)
        system = options["system"] or (
            system_before(output) if output and options["resume"] else None
        )
        system = None if options["check"] else system
        settings, notices = choose(system, options["parser"], options["model"], limits)
        for notice in notices:
            click.echo(f"warning: {notice} [{notice.code}]", err=True)
        fields = Fields(*(options[f"{name}_field"] for name in Fields._fields))
        if lines := options["check"]:
            sys.exit(
                0 if check(files, fields, settings, form, lines, options["input_format"]) else 1
            )
        scale = {name: options[name] for name in ("input_format", "resume", "jobs", "scheduler")}
        settings = replace(settings, explain=options["explain"])
        sys.exit(
            0
            if run(files, fields, settings, form, output, **scale, digest=options["digest"])
            else 1
        )
    except HighlightsError as error:
        raise click.ClickException(f"{error} [{error.code}]") from None
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        where = error.filename or output or "standard output"
        raise click.ClickException(f"{where}: {error.strerror}. [file]") from None
