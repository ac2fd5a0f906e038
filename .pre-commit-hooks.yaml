- id: tilewright-check
  name: tilewright check
  description: Check every tile pack in the repository for mistakes.
  entry: tilewright check
  language: rust
  # A pack also depends on its pictures and included files, which may have been deleted.
  pass_filenames: false
  always_run: true
