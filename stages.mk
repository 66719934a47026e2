# The study as a dependency graph. A stage's target is its executed notebook, which depends on
# the notebook, its settings file, the code that it runs and the stages that it reads.

DONE := $(RUN)/notebooks
code = $(wildcard $(addprefix paper_repro/,$(1)))

$(DONE)/%.ipynb: notebooks/%.ipynb $(RUN)/settings/%.json
	.venv/bin/python -m paper_repro.study execute $(RUN) notebooks/$*.ipynb

$(DONE)/01_corpus.ipynb: $(call code,corpus/*.py words.py study/corpus.py study/run.py \
	data/ids.csv data/captions.csv data/sample.toml data/splitter.json data/words.toml)
$(DONE)/02_phrases.ipynb: $(DONE)/01_corpus.ipynb $(call code,syntax/*.py study/phrases.py)
$(DONE)/03_annotations.ipynb: $(DONE)/02_phrases.ipynb \
	$(call code,salience/alignment.py people/labels.py people/answers.py study/annotations.py)
$(DONE)/04_salience.ipynb: $(DONE)/03_annotations.ipynb \
	$(call code,salience/features.py salience/svm.py salience/model.py study/salience.py)
$(DONE)/05_decoding.ipynb: $(DONE)/04_salience.ipynb \
	$(call code,decoding/*.py systems.py study/decoding.py)
$(DONE)/06_cnn_rouge.ipynb: $(DONE)/05_decoding.ipynb \
	$(call code,evaluation/rouge.py evaluation/significance.py study/scoring.py)
$(DONE)/07_duc.ipynb: $(DONE)/06_cnn_rouge.ipynb $(call code,evaluation/partition.py study/duc.py)
$(DONE)/08_ratings.ipynb: $(DONE)/06_cnn_rouge.ipynb \
	$(call code,people/rating.py evaluation/ratings.py study/forms.py)
$(DONE)/09_beyond.ipynb: $(DONE)/07_duc.ipynb $(call code,decoding/coverage/*.py \
	salience/concept*.py study/beyond.py study/peers.py data/guards.toml data/model-ratings.csv)
$(DONE)/10_verdict.ipynb: $(DONE)/08_ratings.ipynb $(DONE)/09_beyond.ipynb $(call code,evaluation/*.py \
	report/*.py report/templates/report.md study/ablations.py study/verdict.py data/paper.toml)

RATES_COVERAGE := $(findstring "coverage",$(shell cat $(RUN)/settings/study.json))
.PHONY: reproduce-stages annotate-stages study-stages
reproduce-stages: $(DONE)/10_verdict.ipynb
annotate-stages: $(DONE)/01_corpus.ipynb
study-stages: $(DONE)/$(if $(RATES_COVERAGE),09_beyond,05_decoding).ipynb
.NOTPARALLEL:
