channels: [conda-forge]
dependencies: [python=3.12, pytorch-cpu=2.13, opencv=5.0, pillow=12.3, numpy=2.5, ruff=0.16, mypy=1.20]
