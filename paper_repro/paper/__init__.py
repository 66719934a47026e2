"""Woodsend and Lapata (2010), in the paper's order.

Section 4, Modeling
    phrases.py       Sentence representation: Figure 2, and the two grammar rules
    document.py      A story's phrases, the set P
    phrase_ilp.py    ILP model: equations (1a) to (1j)

Section 5, Experimental set-up
    labels.py        Training: sentence labels, and the phrase labels that follow
    features.py      Training: the SVM's features
    salience.py      Training: the SVM, whose distance is the salience f
    parameters.py    Highlight generation: the limits
    generation.py    Highlight generation: from a document to its highlights
    lead.py          Baselines: the leading sentences
    sentence_ilp.py  Baselines: equations (2a) to (2d)

`docs/method.md` lists where we had to choose, or to depart from the paper.
"""
