# These run the `bestiary` that is on the PATH. They take no file names, because an edit to one
# entry can break another. They always run, because pre-commit doesn't count a deleted file as changed.
- id: bestiary-check
  name: bestiary check
  description: Refuses a commit that leaves a stat block illegal.
  entry: bestiary check
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: bestiary-fix
  name: bestiary check --fix
  description: The same, after making the fixes that keep the writer's meaning.
  entry: bestiary check --fix
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
