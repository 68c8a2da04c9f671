locals {
  stage = read_terragrunt_config(find_in_parent_folders("stage.hcl"))
  owner = "platform"
}

inputs = merge(local.stage.locals, {
  unit_folder   = get_terragrunt_dir()
  parent_folder = get_parent_terragrunt_dir()
  to_include    = path_relative_to_include()
  from_include  = path_relative_from_include()
  motd          = trimspace(file("motd.txt"))
  beside_unit   = read_terragrunt_config("local.hcl", { locals = {} }).locals
  tags          = { owner = local.owner, ports = [22], backup = { daily = true } }
  zones         = ["1"]
  size          = "from the root"
})
