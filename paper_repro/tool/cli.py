"""Where the `highlights` command starts."""

import os


def main() -> None:
    # Before NumPy loads. The matrices are small: more threads only get in the way of --jobs.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    from paper_repro.tool import options

    options.main()
