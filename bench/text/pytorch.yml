# The peers on PyTorch. They cannot join tools/setup/python.txt: Transformers refuses its release of
# `tokenizers`, and only conda-forge has PyTorch without CUDA.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch-cpu=2.13.0
  # As fast on AMD as on Intel.
  - libblas=*=*openblas
  - pip
  - pip:
      - scikit-learn==1.10.0
      - sentence-transformers==6.3.0
      - setfit==1.2.0
