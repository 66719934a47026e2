"""From Universal Dependencies, which stanza gives, to Stanford's, which the rules expect."""

from collections.abc import Iterable
from dataclasses import replace

from paper_repro.core.parse import Parse, Token
from paper_repro.parsing.relations import name_infinitives_and_measures

_RELATIONS = {
    "acl": "vmod",
    "acl:relcl": "rcmod",
    "aux:pass": "auxpass",
    "cc:preconj": "preconj",
    "compound": "nn",
    "compound:prt": "prt",
    "csubj:pass": "csubjpass",
    "det:predet": "predet",
    "fixed": "mwe",
    "nmod:desc": "nn",
    "nmod:npmod": "npadvmod",
    "nmod:poss": "poss",
    "nmod:tmod": "tmod",
    "nmod:unmarked": "npadvmod",
    "nsubj:pass": "nsubjpass",
    "nummod": "num",
    "obj": "dobj",
    "obl:npmod": "npadvmod",
    "obl:tmod": "tmod",
    "obl:unmarked": "npadvmod",
}
_OF_A_CLAUSE = ("nsubj", "csubj", "expl", "aux", "mark", "advcl", "parataxis", "punct", "neg")


def from_universal(parse: Parse) -> Parse:
    tokens = [token._replace(relation=_renamed(token)) for token in parse.tokens]
    for step in (_name_by_its_last_word, _conjunction_on_the_first, _preposition_as_head):
        for index in range(len(tokens)):
            step(tokens, index)
    return replace(parse, tokens=name_infinitives_and_measures(Parse(tuple(tokens))))


def _renamed(token: Token) -> str:
    if token.relation == "advmod" and token.text.lower() in ("not", "n't", "n’t", "never"):
        return "neg"
    plain = _RELATIONS.get(token.relation, token.relation.partition(":")[0])
    return "possessive" if token.tag == "POS" else plain


def _children(tokens: list[Token], head: int, *relations: str) -> list[int]:
    found = (i for i, token in enumerate(tokens) if token.head == head)
    return [i for i in found if not relations or tokens[i].relation in relations]


def _hang(tokens: list[Token], children: Iterable[int], head: int, relation: str = "") -> None:
    for child in list(children):
        tokens[child] = tokens[child]._replace(
            head=head, relation=relation or tokens[child].relation
        )


def _take_place(tokens: list[Token], new: int, old: int, relation: str) -> None:
    _hang(tokens, [new], tokens[old].head, tokens[old].relation)
    _hang(tokens, [old], new, relation)


def _name_by_its_last_word(tokens: list[Token], index: int) -> None:
    """ "Nora" heads "Nora Whitlock" there, and "Whitlock" here."""
    if parts := _children(tokens, index, "flat"):
        _take_place(tokens, parts[-1], index, "nn")
        _hang(tokens, parts[:-1], parts[-1], "nn")
        _hang(tokens, _children(tokens, index), parts[-1])


def _conjunction_on_the_first(tokens: list[Token], index: int) -> None:
    if tokens[index].relation == "conj":
        _hang(tokens, _children(tokens, index, "cc"), tokens[index].head)


def _preposition_as_head(tokens: list[Token], index: int) -> None:
    """Also of a conjunct ("and in Ohio"), and after "be", which then heads its clause."""
    if not (cases := _children(tokens, index, "case")):
        if tokens[index].relation in ("obl", "nmod"):
            _hang(tokens, [index], tokens[index].head, "npadvmod")
        return
    for copula in _children(tokens, index, "cop"):
        _take_place(tokens, copula, index, "obl")
        _hang(
            tokens,
            (
                i
                for i in _children(tokens, index)
                if i < cases[0] or tokens[i].relation.startswith(_OF_A_CLAUSE)
            ),
            copula,
        )
    if tokens[index].relation in ("obl", "nmod"):
        _hang(tokens, [index], tokens[index].head, "prep")
    _take_place(tokens, cases[0], index, "pobj")
    for outer, inner in zip(cases, cases[1:], strict=False):  # "from under the bed"
        _hang(tokens, [inner], outer, "pcomp")
        _hang(tokens, [index], inner)
    phrases = [i for i in _children(tokens, index, "conj") if _children(tokens, i, "case")]
    _hang(tokens, [*phrases, *_children(tokens, index, "cc")] if phrases else [], cases[0])
