"""What `make train` fits for our systems. The encoders need the `train` extra."""
