include {
  path   = find_in_parent_folders()
  expose = true
}

inputs = {
  alias = upper(include.inputs.name)
}
