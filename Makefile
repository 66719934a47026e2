# `make` alone lists the targets.

VARIABLES := DATA CORPUS PARSER PARAMS LIMIT JOBS RESULTS LABELS RATINGS SYSTEMS REPARSE
INTERNAL := PYTHON READY RUN_FOLDER RATED
GIVEN := $(foreach name,$(.VARIABLES),$(if $(filter command line,$(origin $(name))),$(name)))
UNKNOWN := $(filter-out $(VARIABLES) $(INTERNAL),$(GIVEN))
ifneq ($(UNKNOWN),)
$(error Unknown variable $(UNKNOWN). There are: $(VARIABLES))
endif
# Values reach Python through the environment, unexpanded, so no shell ever reads them.
$(foreach name,$(VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(VARIABLES)
MAKEOVERRIDES :=
DRY := $(findstring n,$(filter-out --%,$(firstword $(MAKEFLAGS))))
MAKEFLAGS += --no-print-directory --no-builtin-rules
export OMP_NUM_THREADS := 1
export OPENBLAS_NUM_THREADS := 1

PYTHON := .venv/bin/python
READY := .venv/.ready
STUDY = "$(PYTHON)" -m paper_repro.study
REPORT = "$(PYTHON)" -m paper_repro.report
NAMES := $(sort $(basename $(notdir $(wildcard notebooks/[0-9]*.ipynb))))
NUMBERS := $(foreach name,$(NAMES),$(firstword $(subst _, ,$(name))))
GOALS := reproduce verdict annotate study $(NUMBERS:%=notebook-%)
.PHONY: help $(GOALS) $(GOALS:%=run-%) figures inputs score lab test benchmark train
# A notebook uses every core, and some add to the same file of scores.
.NOTPARALLEL:

help:
	@echo 'make reproduce   run the notebooks and rebuild every table and figure'
	@echo 'make verdict     run only the notebooks that decide the claims'
	@echo 'make notebook-05 run that notebook, and those that it needs'
	@echo 'make figures     rebuild tables, figures and verdicts from the scores in results/'
	@echo 'make inputs      write the cleaned test stories, for a system of your own'
	@echo 'make score       score SYSTEMS=dir against the committed scores'
	@echo 'make lab         open the notebooks and the explorer in JupyterLab'
	@echo 'make annotate    write the form for labelling the training stories'
	@echo 'make study       write the forms for the rating study'
	@echo 'make test        run the tests'
	@echo 'make benchmark   measure speed and memory against LexRank and BART'
	@echo 'make train       rebuild the shipped weights'
	@echo
	@echo 'DATA=dir|sample or CORPUS=file   PARSER=stanford|spacy|stanza   PARAMS=file'
	@echo 'LIMIT=n   JOBS=n   RESULTS=dir   LABELS=dir   RATINGS=dir'
	@echo 'SYSTEMS=dir   REPARSE=1   See docs/reproduce.md.'

.venv/.ready: environment.yml pyproject.toml scripts/build-environment
	@sh scripts/build-environment
	@touch $@

.venv/.stanza: $(READY)
	$(PYTHON) -m pip install --quiet --editable '.[stanza]'
	@touch $@

# Python checks the variables, picks the run's folder, and rewrites each file of parameters whose
# values changed. Make then calls itself for that folder, with the rules below.
$(GOALS): $(READY) $(if $(filter stanza,$(PARSER)),.venv/.stanza)
	+@if [ -x "$(PYTHON)" ]; then plan=$$($(STUDY) prepare $@ $(DRY)); \
	else plan='RUN_FOLDER=runs/new run-$@'; fi && $(MAKE) $$plan PYTHON="$(PYTHON)"

ifdef RUN_FOLDER
RUN := $(RUN_FOLDER)
RATED := 05_decoding
done = $(patsubst %,$(RUN)/notebooks/%.ipynb,$(1))
code = $(foreach each,$(1),$(wildcard paper_repro/$(each) paper_repro/$(each)/*.* paper_repro/$(each)/*/*.*))
source = $(filter-out %.pyc,$(filter $(addprefix %.,py toml csv json html md onnx),$(call code,$(1))))
steps = $(patsubst %,paper_repro/study/%.py,$(1))

# What each notebook follows, and the code that it is the first to use. report/ only draws, so a
# change there rebuilds the report and reruns no experiment.
$(call done,01_corpus): $(call source,core reading corpus) $(call steps,corpus run notebooks)
$(call done,02_phrases): $(call done,01_corpus) $(call source,parsing paper/phrases.py paper/document.py) \
	$(call steps,phrases workers) $(wildcard parses/*)
$(call done,03_annotations): $(call done,02_phrases) $(call source,paper/labels.py study/people/labels.py) \
	$(call steps,annotations evaluation/significance) $(wildcard training/sentence-labels/* training/linked-*)
$(call done,04_salience): $(call done,03_annotations) $(call source,paper/features.py paper/salience.py tool/model_file.py)
$(call done,05_decoding): $(call done,04_salience) $(call source,paper tool/systems.py) $(call steps,trial controls)
$(call done,06_cnn_rouge): $(call done,05_decoding) $(call steps,evaluation/rouge)
$(call done,07_duc): $(call done,06_cnn_rouge) $(call steps,duc evaluation/partition)
$(call done,08_ratings): $(call done,06_cnn_rouge) $(call source,study/people) \
	$(call steps,forms stored_ratings evaluation/ratings) $(wildcard results/data/model-table4.csv results/data/grammar.csv)
$(call done,10_verdict): $(call done,07_duc 08_ratings) $(call source,study/evaluation)
$(call done,09_beyond): $(call done,07_duc) $(call source,ours weights) \
	$(call steps,beyond peers salience stored_ratings comparison) $(wildcard results/data/preferences.csv results/data/model-ratings.csv)
# It judges by notebook 10's rules, but needs none of the ratings that 10 follows.
$(call done,11_readings): $(call done,07_duc) notebooks/10_verdict.ipynb $(call source,study/evaluation) \
	$(call steps,readings salience ties ablations oracle) | $(call done,10_verdict)
$(call done,12_your_idea): $(call source,core reading corpus parsing paper weights tool/systems.py study/evaluation) \
	$(call steps,comparison corpus trial)

FOLDERS = $(if $(filter 12_%,$*),,-p RUN $(RUN) -p OUT $(RUN))
PARTIAL = $(@D)/.$*

# A notebook gets its name only when it has passed. Its progress goes to the terminal.
$(RUN)/notebooks/%.ipynb: notebooks/%.ipynb $(RUN)/settings/%.yaml
	@echo 'Running $<' >&2; mkdir -p $(@D); rm -f $@ $(PARTIAL).ipynb $(RUN)/README.md
	@"$(PYTHON)" -m papermill $< $(PARTIAL).ipynb $(FOLDERS) -f $(RUN)/settings/$*.yaml \
		--kernel story-highlights --no-progress-bar --stderr-file - >&2 2>$(PARTIAL).log; \
		"$(PYTHON)" scripts/finish_notebook.py $$? $(PARTIAL).ipynb $@

# Under `make -n` they may not be written yet.
$(NAMES:%=$(RUN)/settings/%.yaml) $(RUN)/settings/report.yaml:

# The paper's own results come first.
$(RUN)/README.md: $(call done,10_verdict 11_readings $(NAMES)) $(RUN)/settings/report.yaml \
		$(call source,report) $(call steps,outside)
	@echo 'Writing the report' >&2; rm -f $@
	@$(STUDY) outside $(RUN)
	@$(REPORT) run $(RUN)

run-reproduce: $(RUN)/README.md
	@$(STUDY) publish $(RUN)
run-verdict: $(call done,10_verdict)
	@$(REPORT) verdict $(RUN)
run-annotate: $(call done,01_corpus)
	@$(STUDY) annotate $(RUN)
run-study: $(call done,$(RATED))
	@$(STUDY) study $(RUN)
$(foreach number,$(NUMBERS),$(eval run-notebook-$(number): $(call done,$(filter $(number)_%,$(NAMES))) ; @:))
endif

figures: $(READY)
	@$(REPORT) figures results

inputs: $(READY)
	@$(STUDY) inputs

score: $(READY)
	@$(STUDY) score
	@$(REPORT) score runs/score

lab: $(READY)
	$(PYTHON) -m jupyterlab notebooks/explore.ipynb --ServerApp.root_dir=.

test: $(READY)
	$(PYTHON) -m pytest --numprocesses 2 --dist loadgroup

benchmark: $(READY)
	@$(PYTHON) -m benchmarks

# PyTorch gets a folder of its own, because spaCy would load it in every later run.
.venv/train: $(READY)
	rm -rf $@ $@.new
	$(PYTHON) -m pip install --quiet --target $@.new '.[train]'
	@mv $@.new $@

train: .venv/train
	@PYTHONPATH=$< $(PYTHON) -m paper_repro.study.train
