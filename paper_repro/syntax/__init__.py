"""From a sentence to its parse and its merged phrases. Only here is the parser known."""
