# These run the `bestiary` that is on the PATH. They take no file names, because an edit to one
# entry can break another.
- id: bestiary-check
  name: bestiary check
  description: Refuses a commit that leaves a stat block illegal.
  entry: bestiary check
  language: system
  files: (?i)\.(toml|png|jpe?g|gif|webp)$
  pass_filenames: false

- id: bestiary-fix
  name: bestiary check --fix
  description: The same, after making the fixes that keep the writer's meaning.
  entry: bestiary check --fix
  language: system
  files: (?i)\.(toml|png|jpe?g|gif|webp)$
  pass_filenames: false
