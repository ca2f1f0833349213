# Both check every model at every commit: a change to external data, to a device file or to the
# budgets can break a budget without touching a model's own file.
- id: graphcost
  name: graphcost check
  description: Hold models to the budgets of graphcost.yaml. Builds graphcost on first use.
  entry: graphcost check
  language: python
  pass_filenames: false
  always_run: true

- id: graphcost-system
  name: graphcost check
  description: The same, with the graphcost that is on the PATH.
  entry: graphcost check
  language: system
  pass_filenames: false
  always_run: true
