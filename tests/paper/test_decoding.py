from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paper_repro.core.cut import cut, whole
from paper_repro.core.files import WEIGHTS
from paper_repro.core.parse import unparsed
from paper_repro.core.story import Record, Sentence
from paper_repro.corpus.sample import sample_records
from paper_repro.paper.document import analyse
from paper_repro.paper.generation import decode_phrases, print_phrases, score_phrases
from paper_repro.paper.labels import label_phrases, label_sentences
from paper_repro.paper.lead import first_words
from paper_repro.paper.parameters import Parameters
from paper_repro.paper.phrase_ilp import Candidate, choose_phrases
from paper_repro.paper.sentence_ilp import choose_sentences
from paper_repro.parsing.parsers import parse_all
from paper_repro.reading.cleaning import clean
from paper_repro.study.evaluation.rouge import rouge
from paper_repro.study.oracle import best_choice
from paper_repro.tool.model_file import load_model

MODEL = load_model(WEIGHTS / "stanford.json").paper
TOPICS = st.lists(st.sampled_from("abc"), max_size=2, unique=True)


@st.composite
def documents(draw):
    sentences = sorted(draw(st.lists(st.integers(0, 3), min_size=1, max_size=9)))
    return [
        Candidate(
            sentence,
            draw(st.integers(-8, 8)) / 4,
            draw(st.integers(1, 6)),
            draw(st.frozensets(st.sampled_from("abc"))),
            tuple(
                draw(
                    st.sets(
                        st.sampled_from([i for i, s in enumerate(sentences) if s == sentence]),
                        max_size=2,
                    )
                )
            ),
        )
        for sentence in sentences
    ]


def subsets(size):
    return (chosen for count in range(size + 1) for chosen in combinations(range(size), count))


def allowed(phrases, chosen, topics, limits):
    lengths = Counter()
    for index in chosen:
        lengths[phrases[index].sentence] += phrases[index].length
    return (
        lengths.total() <= limits.total_tokens
        and len(lengths) <= limits.max_highlights
        and all(limits.min_tokens <= length <= limits.max_tokens for length in lengths.values())
        and all(any(topic in phrases[index].stems for index in chosen) for topic in topics)
        and all(needed in chosen for index in chosen for needed in phrases[index].needs)
    )


def assert_optimal(solution, candidates, is_allowed):
    values = {
        c: sum(candidates[i].salience for i in c) for c in subsets(len(candidates)) if is_allowed(c)
    }
    assert (solution is None) == (not values)
    if solution:
        assert values[tuple(solution.chosen)] == max(values.values())


@given(
    documents(),
    TOPICS,
    st.integers(1, 3),
    st.integers(4, 20),
    st.integers(0, 4),
    st.integers(4, 12),
)
def test_the_phrase_ilp_matches_brute_force(phrases, topics, lines, total, least, most):
    limits = Parameters(lines, total, least, most)
    solution = choose_phrases(phrases, topics, limits)
    assert_optimal(solution, phrases, lambda chosen: allowed(phrases, chosen, topics, limits))


@given(documents(), TOPICS, st.integers(1, 3))
def test_the_sentence_ilp_matches_brute_force(sentences, topics, most):
    def is_allowed(chosen):
        return len(chosen) <= most and all(
            any(t in sentences[i].stems for i in chosen) for t in topics
        )

    assert_optimal(choose_sentences(sentences, topics, most), sentences, is_allowed)


def test_the_oracle_matches_brute_force(written):
    text = (
        "The old dam failed on Monday after heavy rain. Two small towns were flooded by the river."
    )
    document = analyse(
        clean(Record("", text, None, ("Dam failed after heavy rain", "Two towns flooded"))),
        written,
    )
    phrases, limits = score_phrases(document, MODEL)[0], Parameters(min_tokens=3)

    def f(chosen):
        return rouge(document.story.references, [h.text for h in print_phrases(document, chosen)])[
            "rouge1"
        ].f

    best = max(
        f(chosen) for chosen in subsets(len(phrases)) if allowed(phrases, chosen, [], limits)
    )
    assert f(best_choice(document, phrases, [], limits)) == pytest.approx(best)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The mayor, <who is 60>, resigned.", "The mayor resigned."),
        ("Lee, a nurse <from Ohio>, won.", "Lee, a nurse, won."),
        ("<On Monday>, police closed the road.", "Police closed the road."),
        ("The dam failed <on Monday>, police said.", "The dam failed, police said."),
        ('"We will win," <she said>.', '"We will win."'),
        ('She called it "a disgrace <to the town>."', 'She called it "a disgrace."'),
        ("He bought an <old> car (<a Ford>) today.", "He bought a car today."),
        ("It was a <very> honest answer.", "It was an honest answer."),
        ("It is an <odd> European custom.", "It is a European custom."),
        ("<Then> iPhone sales rose in the U.S.", "iPhone sales rose in the U.S."),
    ],
)
def test_cuts_read_like_print(written, marked, expected):
    text, dropped, inside = "", set(), False
    for character in marked:
        inside = character == "<" or (inside and character != ">")
        if character not in "<>":
            dropped |= {len(text)} if inside else set()
            text += character
    (parse,) = parse_all(written, [text])
    kept = [index for index, token in enumerate(parse.tokens) if token.start not in dropped]
    assert cut(Sentence(text, 0), parse, kept).text == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"It was late.', '"It was late."'),
        ("We left,” he said .", "“We left,” he said."),
        ("``No,'' she said.", '"No," she said.'),
        ("The players' bus left in the '90s.", "The players' bus left in the '90s."),
        ('"Is it over?"', '"Is it over?"'),
    ],
)
def test_whole_sentences_are_tidied_too(text, expected):
    assert whole(Sentence(text, 0)).text == expected


@given(st.sets(st.integers(0, 23), min_size=1))
def test_any_cut_pairs_its_marks_and_points_to_its_words(kept):
    text = "Lee said, “We won (by two goals), and left,” before noon -- on Friday, too."
    parse = unparsed(text)
    if words := [parse.tokens[i].text for i in sorted(kept) if parse.tokens[i].is_word]:
        line = cut(Sentence(text, 0), parse, sorted(kept))
        assert (line.text.count("("), line.text.count("“")) == (
            line.text.count(")"),
            line.text.count("”"),
        )
        assert " ," not in line.text and ",." not in line.text
        pointed = " ".join(text[start:end] for start, end in line.spans)
        assert [t.text for t in unparsed(pointed).tokens if t.is_word] == words


def test_fallbacks_are_counted(written):
    def decode(text, **changes):
        document = analyse(clean(Record("", text)), written)
        return decode_phrases(document, score_phrases(document, MODEL), Parameters(**changes))

    assert decode("").facts == {"fallback": 1}
    short = decode("It rained.")
    assert short.facts == {"fallback": 1} and [line.text for line in short.lines] == ["It rained."]
    article = sample_records()[0].article
    assert decode(article, max_highlights=1, topic_words=10).facts["topics_dropped"] > 0
    assert decode(article, offset=-50, topic_words=0).facts["forced"] == 1


def test_pieces_of_words_are_no_topics():
    story = clean(Record("", "The U.S. didn't pay 1,000 pilots. The U.S. didn't pay 2,000 pilots."))
    assert set(MODEL.frequencies.ranked(story)) == {"pay", "pilot"}


def test_first_words_cuts_at_the_budget():
    story = clean(Record("", "The dam failed -- again. Two towns were flooded."))
    assert [line.text for line in first_words(story, 6).lines] == [
        "The dam failed -- again.",
        "Two towns.",
    ]


def test_labels(written):
    text = "The old dam failed on Monday. The dam was built by a king. Rain goes on."
    story = clean(Record("", text, None, ("Old dam fails",)))
    assert (labels := label_sentences(story, 0.5, 0.3)) == [1, 2, 3]
    document = analyse(story, written)
    texts = [document.text(i, phrase) for i, each in enumerate(document.phrases) for phrase in each]
    marks = label_phrases(document, labels)
    assert {text for text, mark in zip(texts, marks, strict=True) if mark} == {
        "The old dam",
        "failed .",
    }
