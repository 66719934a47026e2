"""Conversions between the parsers' dependency schemes."""

from paper_repro.core.parse import ROOT, Parse, Token


def name_infinitives_and_measures(parse: Parse) -> tuple[Token, ...]:
    """Restore `infmod` ("a plan to leave") and `measure` ("six feet tall")."""
    tokens = list(parse.tokens)
    for index, token in enumerate(tokens):
        if token.relation in ("vmod", "rcmod"):
            if tokens[parse.subtree(index)[0]].text.lower() == "to":
                tokens[index] = token._replace(relation="infmod")
        elif token.relation == "npadvmod" and tokens[token.head].tag.startswith(("JJ", "RB")):
            tokens[index] = token._replace(relation="measure")
    return tuple(tokens)


def with_marks_as_leaves(parse: Parse) -> Parse:
    """Parsers sometimes make a comma a conjunct or a head. Here punctuation is neither."""
    tokens = []
    for token in parse.tokens:
        head = token.head
        while head != ROOT and not parse.tokens[head].is_word:
            head = parse.tokens[head].head
        relation = token.relation if token.is_word else "punct"
        same = (head, relation) == (token.head, token.relation)
        tokens.append(token if same else token._replace(head=head, relation=relation))
    rootless = not all(parse.tokens[root].is_word for root in parse.children[ROOT])
    return Parse(tuple(tokens), parse.tree, parse.failed or rootless)


def with_copulas_as_heads(parse: Parse) -> Parse:
    """Stanford hangs "is" from its predicate and spaCy the reverse. This gives spaCy's form."""
    tokens = list(parse.tokens)
    for copula, token in enumerate(parse.tokens):
        if token.relation != "cop" or token.head == ROOT:
            continue
        predicate = tokens[token.head]
        tokens[copula] = token._replace(head=predicate.head, relation=predicate.relation)
        tokens[token.head] = predicate._replace(head=copula, relation="acomp")
        for index in parse.children[token.head]:
            child = tokens[index]
            clausal = child.relation in ("advcl", "tmod", "parataxis", "neg")
            joined = child.relation == "conj" and (
                child.tag.startswith("VB") or parse.dependents(index, "cop")
            )
            if index != copula and (index < copula or clausal or joined):
                tokens[index] = child._replace(head=copula)
    return Parse(tuple(tokens), parse.tree, parse.failed)
