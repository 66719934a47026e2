"""What the report calls each system and metric."""

SYSTEMS = {
    "articles": "Articles",
    "reference": "CNN highlights",
    "lead": "Leading-3",
    "first-100": "First 100 words",
    "lead-tuned": "Lead, tuned length",
    "sentence": "ILP sentence",
    "phrase": "ILP phrase",
    "phrase-calibrated": "ILP phrase, calibrated",
    "phrase-100": "ILP phrase, 100 words",
    "phrase-titled": "ILP phrase, real titles",
    "coverage": "Coverage",
    "coverage-unguarded": "Coverage, no guards",
    "coverage-100": "Coverage, 100 words",
    "jecs": "JECS",
    "bart": "BART",
}
METRICS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
OURS, PAPER = "ours", "the paper's"
CNN_SYSTEMS = ("lead", "sentence", "phrase", "phrase-calibrated")
DUC_SYSTEMS = ("lead", "first-100", "sentence", "phrase", "phrase-100")


def named(system: str) -> str:
    return SYSTEMS.get(system, system[:1].upper() + system[1:])
