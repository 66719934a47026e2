"""Stage 1: the stories, cleaned and split, and what Table 2 counts in them."""

import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems, count_tokens
from paper_repro.corpus import cnn
from paper_repro.corpus.captions import find_caption
from paper_repro.corpus.names import CONFIRM, MAIN, MODERN
from paper_repro.corpus.sample import sample_splits
from paper_repro.corpus.splits import Splits, split_own
from paper_repro.reading.cleaning import clean
from paper_repro.reading.pages import as_plain_text
from paper_repro.reading.records import read_records, without_failures
from paper_repro.study.evaluation.results import read_frame
from paper_repro.study.run import SPLITS, Run
from paper_repro.study.stages import stage

Corpora = dict[tuple[str, str], list[Story]]


def load_corpus(run: Run) -> pd.DataFrame:
    _load(run)
    return run.data("splits")


@stage("stories")
def _load(run: Run) -> None:
    settings = run.settings("01_corpus")
    kind, limit = settings["kind"], settings["limit"]
    sources = [Path(source["path"]) for source in settings["sources"]]
    changed: list[str] = []
    if kind == "cnn":
        corpora, changed = _cnn(sources, limit)
    else:
        splits = _own(sources[0]) if sources else sample_splits()
        cleaned = {
            name: [clean(r) for r in each[:limit]] for name, each in splits._asdict().items()
        }
        corpora = {(name, split): cleaned[split] for name in (MAIN, MODERN) for split in SPLITS}
    rows, names = [], {MODERN: "none"}
    for (name, split), stories in corpora.items():
        positional = kind == "cnn" and name in (MAIN, CONFIRM)
        captions = [find_caption(story) if positional else None for story in stories]
        run.save_stories(f"{name}-{split}", stories, captions)
        if split == "test":
            run.save_inputs(name)
        empty, removed = sum(not s.sentences for s in stories), sum(c is not None for c in captions)
        rows.append((name, split, len(stories), empty, removed))
        digests = "".join(
            cnn.digest(story) for each in SPLITS for story in corpora.get((name, each), ())
        )
        fingerprint = hashlib.sha256(digests.encode()).hexdigest()[:8]
        names[name] = f"{name if kind == 'cnn' else kind} ({fingerprint})"
    stories = [story for split in SPLITS for story in run.stories(MAIN, split)]
    run.save_data("corpus", pd.DataFrame(map(story_statistics, stories)))
    if run.has_stories(CONFIRM):
        confirming = map(story_statistics, run.stories(CONFIRM, "test"))
        run.save_data(f"corpus-{CONFIRM}", pd.DataFrame(confirming))
    checked = _check_captions(corpora[MAIN, "development"]) if kind == "cnn" else None
    facts = {"corpora": names, "sample": kind == "sample", "changed": changed, "captions": checked}
    run.save_facts("stories", facts)
    columns = ["corpus", "split", "stories", "empty", "captions removed"]
    run.save_data("splits", pd.DataFrame(rows, columns=columns))


def _cnn(sources: Sequence[Path], limit: int | None) -> tuple[Corpora, list[str]]:
    corpora: Corpora = {}
    changed = []
    for entry, story in cnn.select(sources, cnn.listed_stories(limit)).items():
        corpora.setdefault((entry.corpus, entry.split), []).append(story)
        changed += [entry.id] * (cnn.digest(story) != entry.digest)
    if changed:
        message = f"{len(changed)} stories differ from the study's text, first {changed[0]}."
        print(f"Warning: {message} Scores will differ too.", file=sys.stderr)
    return corpora, changed


def _own(path: Path) -> Splits:
    records, seen = list(map(as_plain_text, without_failures(read_records(path)))), set()
    for record in records:
        if not record.highlights:
            raise HighlightsError(f"{path}: story {record.id} has no `highlights` to learn from.")
        if record.id in seen:
            raise HighlightsError(f"{path}: two stories have the id {record.id}.")
        seen.add(record.id)
    # An id made from the file's path would move the splits when the file moves.
    return split_own([r._replace(id=r.id.removeprefix(f"{path.parent}/")) for r in records])


def story_statistics(story: Story) -> dict[str, object]:
    lines = story.references[0] if story.references else ()
    wanted = [set(content_stems(line)) for line in lines]
    held = [set(content_stems(sentence.text)) for sentence in story.sentences]
    best = [max(len(line & each) for each in held) / len(line) for line in wanted if line and held]
    everything = set[str]().union(*wanted)
    return {
        "story": story.id,
        "sentences": len(story.sentences),
        "tokens": count_tokens(story.text),
        "lines": len(lines),
        "highlight_tokens": count_tokens(" ".join(lines)),
        "overlap": sum(best) / len(best) if best else 0.0,
        "overlap_with_article": len(everything & set[str]().union(*held)) / max(1, len(everything)),
    }


def _check_captions(stories: Sequence[Story]) -> dict[str, int]:
    """The caption rule against model-labelled spans."""
    labelled = read_frame(Path(cnn.__file__).with_name("captions.csv"))
    marked = {(row.story, row.start) for row in labelled.dropna().itertuples()}
    stories = [story for story in stories if story.id in set(labelled.story)]
    true = {(s.id, sentence.start) for s in stories for sentence in s.sentences} & marked
    found = {(s.id, s.sentences[i].start) for s in stories if (i := find_caption(s)) is not None}
    return {
        "stories": len(stories),
        "captions": len(true),
        "found": len(found),
        "right": len(found & true),
    }
