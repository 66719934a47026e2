"""The stages that the notebooks call, and what `make` needs to run them."""
