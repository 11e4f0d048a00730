# From this folder:  conda env create -f environment.yml, conda activate gtolab, gtolab
name: gtolab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - beautifulsoup4>=4.13.4
  - filelock>=3.16
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - loky>=3.5
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbconvert-core>=7.16.5
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10.2
  - python-dateutil>=2.9
  - scipy>=1.15
  - tqdm>=4.66
  - pip
  - pip:
      - treys>=0.1.8
      - voila>=0.5.13
      - --editable .
