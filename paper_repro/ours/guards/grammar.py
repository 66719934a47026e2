"""Rules that bar a cut because what is left would not be a sentence."""

from paper_repro.ours.guards.clause import DASHES, FINITE, Syntax, guard_list
from paper_repro.ours.guards.parts import Part
from paper_repro.ours.guards.rule import rule, rules_in

_OPTIONAL = (
    *("appos", "rcmod", "vmod", "parataxis", "conj", "advcl", "mark", "advmod", "amod", "prep"),
    *("tmod", "npadvmod", "bracket", "title"),
)
_RARELY = 0.25
_PAIRS = {
    "as": ("as", "so", "such", "same"),
    "to": ("enough", "too", "from"),
    "for": ("enough", "too"),
    "that": ("so",),
    "than": ("more", "less", "rather", "other"),
    "but": ("not",),
    "and": ("both", "between"),
    "or": ("either", "whether"),
}


@rule("grammar", never={"The talks dealt with a new border.": "The talks dealt."})
def editors_keep_it(s: Syntax, part: Part) -> bool:
    """By the learned model, editors rarely cut such a part, or its loss usually does harm."""
    return part.chance < _RARELY


@rule(
    "grammar",
    never={
        "The council called the parade off.": "The council called the parade.",
        "Voters chose Nora Whitlock.": "Voters chose Whitlock.",
    },
)
def needed_part(s: Syntax, part: Part) -> bool:
    """Articles, auxiliaries, particles and halves of names are not optional."""
    return part.kind not in _OPTIONAL


@rule(
    "grammar",
    never={"Voters asked who Hale had talked to.": "Voters asked Hale had talked."},
)
def one_stretch(s: Syntax, part: Part) -> bool:
    """A cut is one unbroken stretch, and takes no half of a hyphenated word or of a bracket."""
    first, last, words = part.words[0], part.words[-1], set(part.words)
    edges = ((first - 1, first), (last, last + 1))
    return (
        [index for index in s.words if first <= index <= last] != part.words
        or any(a >= 0 and b < len(s.word) and s.compound[a] == s.compound[b] for a, b in edges)
        or any(words & each and not (words <= each or each <= words) for each in s.brackets)
    )


@rule("grammar", never={'Tom Hale said, "We won on Monday."': 'Tom Hale said, "We won."'})
def whole_quotation(s: Syntax, part: Part) -> bool:
    """A quotation is kept or cut whole."""
    return s.splits_quotation(set(part.words)) or part.above in s.quoted


@rule(
    "grammar",
    never={
        "The talks involved Kenya and Uganda.": "The talks involved Kenya.",
        "Rebels seized and burned a bus.": "Rebels seized.",
    },
)
def whole_list(s: Syntax, part: Part) -> bool:
    """Of things joined by "and", only the last of two full predicates may go."""
    head, above = part.head, part.above
    if part.kind == "prep":  # "red in Ohio and blue in Utah"
        others = [s.head[above]] if s.relation[above] == "conj" else s.conjuncts(above)
        if any(s.word[i] == s.word[head] for each in others for i in s.children[each]):
            return True
    if part.kind != "conj":
        return part.kind in ("prep", "amod", "advmod") and bool(s.dependents(head, "conj"))
    alike = s.is_clause(head) or s.tag[head][:3] == s.tag[above][:3] or s.is_finite(head)
    verbs = s.is_verb(head) and s.is_verb(above) and alike and s.relation[above] != "conj"
    shares_object = not s.is_clause(head) and above + 1 == part.words[0]
    more = any(s.at(i - 1) == "," and s.tag[i] == s.tag[head] for i in range(above + 1, head))
    return not verbs or shares_object or more or head != max(s.conjuncts(above))


@rule(
    "grammar",
    never={
        "Mara Quill, the former mayor of Dunmere, and Tobias Renn, a former banker, "
        "met on Tuesday.": "Mara Quill met on Tuesday."
    },
)
def second_person(s: Syntax, part: Part) -> bool:
    """What looks like an apposition may be an item of a list, or hold the next one."""
    if part.kind != "appos":
        return False
    joined = any(s.tag[i] == "CC" and s.at(i - 1) == "," for i in part.words)
    listed = s.dependents(part.head, "conj") and s.at(part.words[-1] + 1) != ","
    unnamed = s.dependents(part.above, "conj") and s.tag[part.head] == s.tag[part.above]
    return bool(joined or listed or unnamed)


@rule(
    "grammar",
    never={
        "Fares rose from five cents to nine cents.": "Fares rose from five cents.",
        "Ashby stored enough water to fill a pool.": "Ashby stored enough water.",
        "The play was as popular in Ohio as it was in Utah.": "The play was as popular in Ohio.",
    },
)
def both_halves(s: Syntax, part: Part) -> bool:
    """ "Enough" keeps its "to", "as" its "as", and "from" its "to"."""
    first, last = part.words[0], part.words[-1]
    opened = {s.word[i] for i in s.words if i < first}
    closes = [first] if "enough" not in opened and "too" not in opened else part.words
    if any(opened.intersection(_PAIRS.get(s.word[index], ())) for index in closes):
        return True
    ranges = s.word[first] == "from" and s.at(last + 1) == "to"
    return ranges or ("not" in (s.at(first - 2), s.word[first]) and "but" in s.word[last:])


@rule(
    "grammar",
    never={
        "Ashby moved its trucks away from the river.": "Ashby moved its trucks away.",
        "Voters praised the town's old bridge.": "Voters praised the town's bridge.",
    },
)
def stranded_word(s: Syntax, part: Part) -> bool:
    """A cut leaves no neighbour that only makes sense beside it."""
    before, after = s.at(part.words[0] - 1), s.at(part.words[-1] + 1)
    if after in ("of", "'s", "’s") or before in (":", "'s", "’s", "as", "than"):
        return True
    if part.kind in ("advmod", "amod"):
        ranked = before in ("most", "more", "so", "as", "too", "and", "right", "but")
        comma = before == "," and part.kind == "amod"
        return ranked or comma or (part.head < part.above and after in ("and", "or", "that", "but"))
    if part.kind in ("conj", "title", "bracket") or part.head < part.above:
        return False
    return before in guard_list("leaning") or s.tag[part.words[0] - 1] in ("TO", "DT", "CC")


@rule(
    "grammar",
    never={"A man with a dog in a car, was hurt.": "A man was hurt."},
)
def doubtful_edge(s: Syntax, part: Part) -> bool:
    """What stands beside the cut shows that the parser put its edge in the wrong place."""
    last, words = part.words[-1], [s.word[index] for index in part.words]
    after = next((index for index in s.words if index > last), None)
    if part.kind == "prep" and not s.dependents(part.head, "pobj", "pcomp", "prep"):
        return True
    if after is None or part.kind in ("bracket", "title"):
        return False
    placed = part.kind == "prep" and part.head > part.above and s.at(last + 1) == ","
    if placed and s.tag[last] == s.tag[after] == "NNP":  # "in Charlotte, N.C."
        return True
    if s.word[part.words[0]] == "including" and s.tag[after] == "CC":  # The list may go on.
        return True
    if part.words[0] == s.words[0] and s.tag[after] in FINITE:
        return True
    if part.head < part.above:
        return s.at(last + 1) in DASHES or (s.at(last + 1) == "," and after in s.quoted)
    if sum(word in DASHES for word in s.word[part.words[0] : last]) % 2:
        return True
    if s.tag[after] in FINITE and after == last + 2 and not s.listed(after, "reporting"):
        return not s.is_set_off(part.head)
    if after != last + 1:
        return False
    two_verbs = s.tag[after] in FINITE and s.is_finite(part.above)
    runs_on = any(map(s.is_verb, part.words)) and s.tag[after] != "CC"
    return (two_verbs and s.relation[part.above] != "rcmod") or runs_on or words[-1] == "of"


@rule("grammar", never={"Schools closed because snow fell.": "Schools closed snow fell."})
def linking_word(s: Syntax, part: Part) -> bool:
    """Of the words that open a clause, only "that" after "said" may go."""
    if part.kind != "mark":
        return False
    verb = s.head[part.above]
    follows = s.listed(verb, "reporting") and verb == part.head - 1
    return s.word[part.head] != "that" or not follows or bool(s.conjuncts(part.above))


@rule(
    "grammar",
    never={
        "Workers put the boxes on a truck.": "Workers put the boxes.",
        "Renn has his feet on the ground.": "Renn has his feet.",
    },
)
def verb_needs_it(s: Syntax, part: Part) -> bool:
    """The first phrase after a verb such as "put", or after "his feet", completes the verb."""
    verb = part.above
    if part.kind not in ("prep", "advcl", "advmod", "npadvmod", "tmod") or part.head < verb:
        return False
    objects = s.dependents(verb, "dobj")
    if s.has([verb, *objects], "body_parts"):
        return not s.is_set_off(part.head)
    earlier = any(verb < i < part.head for i in s.dependents(verb, "prep", "acomp", "xcomp"))
    return s.listed(verb, "incomplete_verbs") and s.is_verb(verb) and not earlier


@rule(
    "grammar",
    never={
        "Lena Corvin told The Courier in a letter that her client "
        "did not take the money.": "Lena Corvin told The Courier."
    },
)
def what_was_said(s: Syntax, part: Part) -> bool:
    """A verb of speech keeps what was said, wherever the parser hung it."""
    if part.head < part.above or not any(map(s.is_verb, part.words)):
        return False
    speaking = (i for i in s.ancestors(part.head) if s.listed(i, "reporting") and s.is_verb(i))
    return any(verb < part.head and not s.dependents(verb, "ccomp") for verb in speaking)


RULES = rules_in(globals())
