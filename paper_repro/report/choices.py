"""What the phrase ILP chose in one story, and why it could not choose otherwise."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from IPython.display import HTML

from paper_repro.core.highlight import Outcome
from paper_repro.core.templates import render
from paper_repro.core.words import counted
from paper_repro.paper.document import Document
from paper_repro.paper.generation import decode_phrases
from paper_repro.paper.parameters import Parameters
from paper_repro.paper.phrase_ilp import Candidate

Scored = tuple[list[Candidate], list[str]]
_ANY = 10_000
LIFTED: dict[str, dict] = {
    "(1b) total_tokens": {"total_tokens": _ANY},
    "(1c) max_tokens": {"max_tokens": _ANY},
    "(1d) min_tokens": {"min_tokens": 0},
    "(1e) topic_words": {"topic_words": 0},
    "(1f) grammar": {"grammar": False},
    "(1h) max_highlights": {"max_highlights": _ANY},
}


def show_choice(
    document: Document, scored: Scored, outcome: Outcome, parameters: Parameters
) -> HTML:
    """Each chosen sentence with its phrases' saliences, what was dropped, and the line."""
    phrases, sentences = scored[0], []
    used = dict.fromkeys(phrases[index].sentence for index in outcome.chosen)
    for sentence, line in zip(used, outcome.lines, strict=bool(used)):
        own = [index for index, each in enumerate(phrases) if each.sentence == sentence]
        owners = zip(own, document.phrases[sentence], strict=True)
        owner = {token: index for index, phrase in owners for token in phrase.tokens}
        pieces: list[tuple[int, list[str]]] = []
        for number, token in enumerate(document.parses[sentence].tokens):
            if not pieces or pieces[-1][0] != owner[number]:
                pieces.append((owner[number], []))
            pieces[-1][1].append(token.text)
        first = {index: place for place, (index, _) in reversed(list(enumerate(pieces)))}
        shown = [
            {
                "text": " ".join(words),
                "kept": index in outcome.chosen,
                "salience": phrases[index].salience + parameters.offset,
                "first": first[index] == place,
            }
            for place, (index, words) in enumerate(pieces)
        ]
        tokens = sum(phrases[index].length for index in own if index in outcome.chosen)
        sentences.append({"number": sentence + 1, "pieces": shown, "line": line, "tokens": tokens})
    notes, lines = gave_way(scored, outcome, parameters), [] if used else outcome.lines
    return HTML(render("report/choice.html", sentences=sentences, notes=notes, lines=lines))


def gave_way(scored: Scored, outcome: Outcome, parameters: Parameters) -> list[str]:
    """In words, what was relaxed because the constraints could not all be met."""
    if outcome.facts.get("fallback"):
        longest = min(parameters.max_tokens, parameters.total_tokens)
        name = "(1c) max_tokens" if longest == parameters.max_tokens else "(1b) total_tokens"
        cause = f"{name} = {longest} is below (1d) min_tokens = {parameters.min_tokens}"
        if longest >= parameters.min_tokens:
            cause = (
                f"the grammar rules (1f) let no sentence be cut to between (1d) min_tokens = "
                f"{parameters.min_tokens} and {name} = {longest}"
            )
        return [f"No highlight is possible: {cause}. The story gets its leading sentences, whole."]
    notes = []
    if dropped := int(outcome.facts.get("topics_dropped", 0)):
        words = scored[1][: parameters.topic_words][-dropped:]
        notes.append(
            f"No choice within the limits holds all the topic words (1e), so the weakest "
            f"{counted(dropped, 'word')} went: {', '.join(words)}."
        )
    if outcome.facts.get("forced"):
        notes.append("No highlight has a salience above zero, so the best one was forced.")
    return notes


def lift_each(document: Document, scored: Scored, parameters: Parameters) -> pd.DataFrame:
    """A constraint binds if the choice changes without it."""
    usual, rows = decode_phrases(document, scored, parameters), {}
    for name, change in {"nothing": {}, **LIFTED}.items():
        outcome = decode_phrases(document, scored, replace(parameters, **change))
        chosen = [scored[0][index] for index in outcome.chosen]
        rows[name] = {
            "binds": "" if not change else "yes" if outcome.chosen != usual.chosen else "no",
            "salience": round(sum(each.salience + parameters.offset for each in chosen), 2),
            "tokens": sum(each.length for each in chosen),
            "topic words dropped": int(outcome.facts.get("topics_dropped", 0)),
            "lines that come": _only(outcome, usual),
            "lines that go": _only(usual, outcome),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("lifted")


def _only(first: Outcome, second: Outcome) -> str:
    others: Sequence[str] = [line.text for line in second.lines]
    return " • ".join(line.text for line in first.lines if line.text not in others)
