"""From scored phrases or sentences to highlights: the paper's ILPs, and the lead."""
