include "root" {
  path           = find_in_parent_folders("root.hcl")
  expose         = true
  merge_strategy = "deep"
}

include "pool" {
  path = "../../_shared/pool.hcl"
}

feature "spot" {
  default = false
}

inputs = {
  name      = "${include.root.locals.owner}-${basename(get_terragrunt_dir())}"
  root_size = include.root.inputs.size
  paths     = [get_parent_terragrunt_dir("root"), path_relative_to_include("pool"), path_relative_from_include("root")]
  repo      = [get_repo_root(), get_path_from_repo_root(), get_path_to_repo_root()]
  fallback  = find_in_parent_folders("absent.hcl", "none")
  attempt   = try(find_in_parent_folders("absent.hcl"), "failed")
  folder    = find_in_parent_folders("_shared")
  tags      = { role = "web", ports = [443], backup = { weekly = true } }
  zones     = ["2"]
  image_id  = null
  spot      = feature.spot.value
}
