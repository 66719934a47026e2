# `make` alone lists the targets. The stages of the study are in paper_repro/study/stages.py.

VARIABLES := DATA CORPUS PARSER PARAMS LIMIT JOBS RESULTS LABELS RATINGS SYSTEMS REPARSE
GIVEN := $(foreach name,$(.VARIABLES),$(if $(filter command line,$(origin $(name))),$(name)))
ifneq ($(filter-out $(VARIABLES),$(GIVEN)),)
$(error Unknown variable $(filter-out $(VARIABLES),$(GIVEN)). There are: $(VARIABLES))
endif
# Values reach Python through the environment, unexpanded, so no shell ever reads them.
$(foreach name,$(VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(VARIABLES)
MAKEOVERRIDES :=
MAKEFLAGS += --no-print-directory
export OMP_NUM_THREADS := 1
export OPENBLAS_NUM_THREADS := 1

PYTHON := .venv/bin/python
READY := .venv/.ready
.PHONY: help reproduce test figures lab annotate study benchmark train

help:
	@echo 'make reproduce   run the notebooks and rebuild every table and figure'
	@echo 'make test        run the tests'
	@echo 'make figures     rebuild tables, figures and verdicts from the scores in results/'
	@echo 'make lab         open the explorer in JupyterLab'
	@echo 'make annotate    write the form for labelling the training stories'
	@echo 'make study       write the forms for the rating study'
	@echo 'make benchmark   measure speed and memory against LexRank and BART'
	@echo 'make train       rebuild the shipped weights'
	@echo
	@echo 'DATA=dir|sample or CORPUS=file   PARSER=stanford|spacy|stanza   PARAMS=file'
	@echo 'LIMIT=n   JOBS=n   RESULTS=dir   LABELS=dir   RATINGS=dir'
	@echo 'SYSTEMS=dir   REPARSE=1   See docs/reproduce.md.'

$(READY): environment.yml pyproject.toml scripts/build-environment
	@sh scripts/build-environment
	@touch $@

.venv/.stanza: $(READY)
	$(PYTHON) -m pip install --quiet --editable '.[stanza]'
	@touch $@

reproduce annotate study: $(READY) $(if $(filter stanza,$(PARSER)),.venv/.stanza)
	@$(PYTHON) -m paper_repro.study $@

test: $(READY)
	$(PYTHON) -m pytest --numprocesses 2 --dist loadgroup

figures: $(READY)
	@$(PYTHON) -m paper_repro.study figures

lab: $(READY)
	$(PYTHON) -m jupyterlab notebooks/explore.ipynb --ServerApp.root_dir=.

benchmark: $(READY)
	@$(PYTHON) -m benchmarks

# PyTorch gets a folder of its own, because spaCy would load it in every later run.
.venv/train: $(READY)
	rm -rf $@ $@.new
	$(PYTHON) -m pip install --quiet --target $@.new '.[train]'
	@mv $@.new $@

train: .venv/train
	@PYTHONPATH=$< $(PYTHON) -m paper_repro.study.train
