# Each target makes the virtual environment that it needs, and remakes it when pyproject.toml changes.
PYTHON ?= python3

.PHONY: run test lint test-oldest kit train

run: .venv/ready
	.venv/bin/dicetray $(ARGS)

# Rendering takes twice as long when glibc hands each picture's memory back to the kernel.
run test test-oldest train: export GLIBC_TUNABLES = glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x10000000

test: .venv-dev/ready
	.venv-dev/bin/python -m tests.needs
	.venv-dev/bin/python -m compileall -q firmware games hardware vision tests # once, for every process
	.venv-dev/bin/pytest -n auto --dist worksteal $(ARGS)

lint: .venv-dev/ready
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports

# The libraries of Raspberry Pi OS Bookworm must read as the newest do. They need Python 3.11.
test-oldest: .venv-oldest/ready .venv-dev/ready
	.venv-oldest/bin/pytest -n auto tests/vision $(ARGS)
	.venv-dev/bin/python -m benchmarks.same_readings .venv-oldest/bin/python

kit: .venv-dev/ready
	.venv-dev/bin/python -m hardware.kit.build $(ARGS)

train: .venv-train/ready
	.venv-train/bin/python -m vision.training $(ARGS)

.venv/ready: WANTED = -e .
.venv-dev/ready: WANTED = -e '.[dev,kit]'
.venv-train/ready: WANTED = -e '.[train]'
.venv-oldest/ready: WANTED = -e '.[dev]' opencv-python-headless==4.6.0.66 numpy==1.24.2 pillow==9.4.0

%/ready: pyproject.toml
	$(PYTHON) -m venv $*
	$*/bin/pip install --quiet --disable-pip-version-check $(WANTED)
	touch $@
