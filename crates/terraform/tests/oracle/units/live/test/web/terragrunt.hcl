include "pool" {
  path = "${get_terragrunt_dir()}/../../_shared/pool.hcl"
}

include "root" {
  path = find_in_parent_folders("root.hcl")
}

inputs = {
  tags = { role = "web" }
  twin = read_terragrunt_config("../../prod/batch/terragrunt.hcl").inputs
}
