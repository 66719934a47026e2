"""Relations that the paper names and today's parsers no longer do."""

from paper_repro.syntax.parse import Parse, Token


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
