"""The study's stories, cleaned and split, and what Table 2 counts in them."""

import hashlib
import json
import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import private_folder, write_text
from paper_repro.core.story import Story
from paper_repro.core.words import content_stems, count_tokens
from paper_repro.corpus import cnn
from paper_repro.corpus.captions import find_caption, without_caption
from paper_repro.corpus.duc import read_duc
from paper_repro.corpus.hub import hub_sources
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.corpus.sample import sample_splits
from paper_repro.corpus.splits import Splits, split_own
from paper_repro.reading.cleaning import clean
from paper_repro.reading.pages import as_plain_text
from paper_repro.reading.records import read_records, without_failures
from paper_repro.study.evaluation.results import read_frame
from paper_repro.study.run import SPLITS

CORPORA = (CONFIRM, MAIN, MODERN, DUC)


class Corpora(NamedTuple):
    """`kind` is cnn, own or sample. `changed` are the ids whose text is not the study's."""

    kind: str
    stories: dict[tuple[str, str], list[Story]]
    changed: list[str]

    def captions(self, corpus: str, split: str) -> list[int | None]:
        """For each story, the sentence that is a photo's caption."""
        has_them = self.kind == "cnn" and corpus in (MAIN, CONFIRM)
        return [find_caption(story) if has_them else None for story in self.stories[corpus, split]]

    def cleaned(self, corpus: str, split: str) -> list[Story]:
        pairs = zip(self.stories[corpus, split], self.captions(corpus, split), strict=True)
        return [story if caption is None else without_caption(story) for story, caption in pairs]

    def names(self) -> dict[str, str]:
        """Each corpus with a fingerprint of its text, for signatures."""
        names = {}
        for corpus in dict.fromkeys(corpus for corpus, _ in self.stories):
            stories = (story for split in SPLITS for story in self.stories.get((corpus, split), ()))
            digest = hashlib.sha256("".join(map(cnn.digest, stories)).encode()).hexdigest()
            names[corpus] = f"{corpus if self.kind == 'cnn' else self.kind} ({digest[:8]})"
        return {MODERN: "none"} | names


def load_stories(
    corpus: str = MAIN, split: str = "development", data: str | Path | None = None
) -> list[Story]:
    """The stories as every system gets them.

    `data` is a folder of the real stories, or "sample". With None they come from huggingface.co.
    """
    if corpus not in CORPORA or split not in SPLITS:
        raise HighlightsError(
            f"There is no {corpus!r}, {split!r}. The corpora are {', '.join(CORPORA)}, "
            f"and the splits {', '.join(SPLITS)}."
        )
    if corpus in (CONFIRM, DUC) and split != "test":
        raise HighlightsError(f"{corpus} has only a test split. Try ideas on {MAIN} first.")
    if corpus == DUC:
        if data in (None, "sample"):
            raise HighlightsError(f"{DUC} needs a data folder that holds it, from NIST.")
        return read_duc(Path(str(data)).expanduser() / DUC)
    corpora = read_corpora(data or "hub", only=[(corpus, split)])
    if (corpus, split) not in corpora.stories:
        raise HighlightsError(f"{data} has no stories of {corpus}.")
    return corpora.cleaned(corpus, split)


def read_corpora(
    data: str | Path,
    own: str | Path | None = None,
    limit: int | None = None,
    only: Sequence[tuple[str, str]] = (),
) -> Corpora:
    """From a file of one's `own`, or else from `data`: a folder, "hub" or "sample"."""
    if own or data == "sample":
        splits = _split_own(Path(own).expanduser()) if own else sample_splits()
        cleaned = {split: list(map(clean, getattr(splits, split)[:limit])) for split in SPLITS}
        both = {(name, split): cleaned[split] for name in (MAIN, MODERN) for split in SPLITS}
        return Corpora("own" if own else "sample", both, [])
    sources = hub_sources() if data == "hub" else cnn.local_sources(Path(data).expanduser())
    listed = [e for e in cnn.listed_stories(limit) if not only or (e.corpus, e.split) in only]
    found = Corpora("cnn", {}, [])
    for entry, story in cnn.select(sources, listed).items():
        found.stories.setdefault((entry.corpus, entry.split), []).append(story)
        if cnn.digest(story) != entry.digest:
            found.changed.append(entry.id)
    if found.changed:
        message = f"{len(found.changed)} stories differ from the study's, first {found.changed[0]}."
        print(f"Warning: {message} Scores will differ too.", file=sys.stderr)
    return found


def write_inputs(folder: Path, corpus: str, stories: Sequence[Story]) -> None:
    """The cleaned stories, for other people's systems. With none, an earlier file is removed."""
    path, rows = private_folder(folder) / f"{corpus}.jsonl", []
    for story in stories:
        paragraphs = groupby(story.sentences, lambda sentence: sentence.paragraph)
        article = "\n\n".join(" ".join(s.text for s in each) for _, each in paragraphs)
        rows.append(json.dumps({"id": story.id, "article": article}) + "\n")
    if rows:
        write_text(path, "".join(rows))
    else:
        path.unlink(missing_ok=True)


def story_statistics(story: Story) -> dict[str, Any]:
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


def check_captions(stories: Sequence[Story]) -> dict[str, int]:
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


def _split_own(path: Path) -> Splits:
    records, seen = list(map(as_plain_text, without_failures(read_records(path)))), set()
    for record in records:
        if not record.highlights:
            raise HighlightsError(f"{path}: story {record.id} has no `highlights` to learn from.")
        if record.id in seen:
            raise HighlightsError(f"{path}: two stories have the id {record.id}.")
        seen.add(record.id)
    # An id made from the file's path would move the splits when the file moves.
    return split_own([r._replace(id=r.id.removeprefix(f"{path.parent}/")) for r in records])
