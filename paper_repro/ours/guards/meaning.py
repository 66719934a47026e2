"""Rules that bar a cut because it would change who did what, or how sure it is."""

import re

from paper_repro.ours.guards.clause import SUBJECTS, Syntax
from paper_repro.ours.guards.parts import Part
from paper_repro.ours.guards.rule import rule, rules_in
from paper_repro.ours.guards.sources import may_lose_source, names_source

_CONDITIONS = ("if", "unless", "until", "once", "only", "whether", "provided", "assuming", "except")
_ADJUNCTS = ("prep", "tmod", "npadvmod")
_CORE = ("nsubj", "nsubjpass", "dobj", "acomp")
_EARLIER = re.compile(r"\b(used to|once|at first|initially|originally|previously|formerly)\b")
_LATER = ("now", "instead", "no", "not", "n't", "n’t", "never", "yet", "still")


@rule(
    "meaning",
    never={
        "The mayor allegedly took the money.": "The mayor took the money.",
        "The former mayor opened a shop.": "The mayor opened a shop.",
        "A man waved a fake gun.": "A man waved a gun.",
    },
)
def qualifier(s: Syntax, part: Part) -> bool:
    """A negation, a hedge or a word such as "former" or "nearly" stays with what it qualifies."""
    if part.kind in ("prep", "parataxis"):
        return s.listed(part.head, "qualifiers") and s.word[part.head] != "about"
    if part.kind in ("appos", "rcmod", "vmod", "advcl", "conj"):
        return s.has(part.words[:2], "negations")
    return s.has(part.words, "qualifiers") or s.has(part.words, "pointers")


@rule(
    "meaning",
    never={
        "Schools will close their doors if snow falls.": "Schools will close their doors.",
        "Drivers pay a fine when a camera sees a fault.": "Drivers pay a fine.",
    },
)
def condition(s: Syntax, part: Part) -> bool:
    """A condition stays. Outside the past tense, "when" and "before" state one too."""
    if part.kind not in ("advcl", "prep"):
        return False
    opening = [s.word[index] for index in part.words[:3]]
    timeless = opening[0] in ("when", "whenever", "before") and not s.is_past(part.above)
    doubtful = any(s.tag[i] == "MD" and s.word[i] != "will" for i in s.children[part.above])
    stated = any(word in _CONDITIONS for word in opening) or opening[1:2] in (["long"], ["soon"])
    return stated or timeless or (doubtful and not s.is_set_off(part.head))


@rule(
    "meaning",
    never={
        "Tom Hale took bribes, according to prosecutors.": "Tom Hale took bribes.",
        "The paint is pure, according to the company.": "The paint is pure.",
    },
)
def source(s: Syntax, part: Part) -> bool:
    """An accusation, opinion, forecast, denial or interested party's claim keeps its source."""
    head = part.head
    said = s.listed(head, "reporting") or s.listed(head, "attributing")
    if part.kind == "conj":
        return names_source(s, part.words[-8:]) and not s.dependents(head, "ccomp")
    speaks = said and part.kind in ("parataxis", "advcl") and not s.dependents(head, "ccomp")
    agent = s.word[head] == "by" and s.listed(part.above, "attributing")
    if not (speaks or agent or s.word[head] in ("according", "citing")):
        return False
    rest = [index for index in s.subtree[part.above] if index not in part.words]
    return not may_lose_source(s, part.words, rest)


@rule(
    "meaning",
    never={"A bomb hit a station, in a fictional scenario.": "A bomb hit a station."},
)
def whose_word(s: Syntax, part: Part) -> bool:
    """Words that make the rest a claim, a tale or a falsehood stay."""
    return s.has(part.words, "unreal")


@rule("meaning", never={"Police will fine drivers who ignore signs.": "Police will fine drivers."})
def which_one(s: Syntax, part: Part) -> bool:
    """A clause or name that no commas set off says which thing is meant."""
    if part.kind == "conj":
        return s.relation[part.above] in ("rcmod", "advcl", "vmod") and not s.is_set_off(part.above)
    dated = part.kind == "appos" and s.tag[part.head] == "CD" and s.listed(part.above, "times")
    asides = ("appos", "rcmod", "vmod", "parataxis")
    return part.kind in asides and (dated or not s.is_set_off(part.head))


@rule(
    "meaning",
    never={
        "Nobody saw a doctor on Monday.": "Nobody saw a doctor.",
        "Ashby has the tallest tower in Ohio.": "Ashby has the tallest tower.",
        "Ashby banned cars with studded tyres.": "Ashby banned cars.",
    },
)
def limited_claim(s: Syntax, part: Part) -> bool:
    """Under a negation, a ranking, a ban or a condition, a cut would widen the claim."""
    if part.kind not in (*_ADJUNCTS, "amod", "advmod", "advcl") or _is_in_the_source(s, part):
        return False
    if s.is_set_off(part.head) and (part.kind == "advcl" or s.word[part.head] == "including"):
        return False
    inside = True
    for index in (part.above, *s.ancestors(part.above)):
        near = [index, *s.children[index]]
        if inside:
            near += [i for c in s.dependents(index, *_CORE, "amod") for i in s.children[c]]
            if any(_ranks(s, i) for i in near):
                return True
        if s.has(near, "negations") or s.listed(index, "denying"):
            return True
        if any(s.word[i] in ("if", "unless", "whether") for i in s.children[index]):
            return True
        if s.relation[index] in ("advcl", "conj", "parataxis") and s.is_clause(index):
            return False
        inside = inside and not s.is_clause(index)
    return False


@rule(
    "meaning",
    never={
        "Foreign drivers pay a toll.": "Drivers pay a toll.",
        "Police arrested three foreign drivers.": "Police arrested three drivers.",
    },
)
def which_kind(s: Syntax, part: Part) -> bool:
    """ "A foreign driver" is still a driver, but "foreign drivers" are not all drivers."""
    noun = part.above
    if part.kind not in ("amod", "prep") or s.tag[noun] != "NNS" or s.is_set_off(part.head):
        return False
    counted = part.kind == "amod" and bool(s.dependents(noun, "num"))
    general = s.relation[noun] in SUBJECTS and not s.is_past(s.head[noun])
    return counted or (general and not s.dependents(noun, "det", "poss"))


@rule("meaning", never={"Ashby builds 40 homes in a year.": "Ashby builds 40 homes."})
def period_of_a_count(s: Syntax, part: Part) -> bool:
    """A count holds only for its period."""
    if part.kind not in _ADJUNCTS:
        return False
    counts = [part.above, *s.dependents(part.above, *_CORE)]
    period = s.has(part.words, "periods") or s.word[part.head] in ("since", "per")
    return period and any(s.dependents(noun, "num") for noun in counts)


@rule(
    "meaning",
    never={
        "Last year, floods closed a school in Ohio.": "Floods closed a school in Ohio.",
        "Floods closed a school in 1998.": "Floods closed a school.",
    },
)
def old_date(s: Syntax, part: Part) -> bool:
    """Without its date, an old event would read as today's news."""
    if part.kind not in (*_ADJUNCTS, "advmod", "advcl") or not s.is_verb(part.above):
        return False
    if s.relation[part.above] not in ("root", "ccomp", "conj"):
        return False
    own = [i for i in part.words if part.head < part.above or s.clause(i) == part.above]
    text = " ".join(s.word[index] for index in own[: None if part.head < part.above else 5])
    return bool(re.search(r"\b((18|19|20)\d\ds?|ago|last year|years? (later|earlier))\b", text))


@rule(
    "meaning",
    never={"In the final round of polling, Hale led the race.": "Hale led the race."},
)
def opening_frame(s: Syntax, part: Part) -> bool:
    """A phrase such as "Under the plan" or "For critics" says where the statement holds."""
    if part.kind != "prep" or part.head > part.above or not s.is_verb(part.above):
        return False
    objects = s.dependents(part.head, "pobj")
    harmless = s.has(objects, "times") or s.has(objects, "channels") or _is_in_the_source(s, part)
    return s.word[part.head] in ("in", "under", "for", "to", "among", "by") and not harmless


@rule(
    "meaning",
    never={
        "Ada Voss used to hate olives, and now she loves them.": "Ada Voss used to hate olives.",
        "The judge heard the case but gave no ruling.": "The judge heard the case.",
    },
)
def contrast(s: Syntax, part: Part) -> bool:
    """Half of a contrast, or of a choice, is not given alone."""
    if part.kind != "conj":
        return False
    before = " ".join(s.word[: part.words[0]])
    turned = any(s.word[index] in _LATER for index in s.children[part.head])
    negated = not s.is_clause(part.head) and s.has(s.children[part.above], "negations")
    return s.word[part.words[0]] != "and" or turned or negated or bool(_EARLIER.search(before))


def _is_in_the_source(s: Syntax, part: Part) -> bool:
    return s.listed(part.above, "reporting") and bool(s.dependents(part.above, "ccomp"))


def _ranks(s: Syntax, index: int) -> bool:
    word = s.word[index]
    if word in ("earlier", "later") or (word == "last" and s.listed(s.head[index], "times")):
        return False
    if s.at(index - 1) == "at" or s.at(index + 1) == "than":  # "At least 30" ranks nothing.
        return False
    ordinal = word[:1].isdigit() and word.endswith(("st", "nd", "rd", "th"))
    return ordinal or s.tag[index] in ("JJS", "RBS", "JJR", "RBR") or s.listed(index, "rankings")


RULES = rules_in(globals())
