include "root" {
  path           = find_in_parent_folders("root.hcl")
  expose         = true
  merge_strategy = "no_merge"
}

terraform {
  source = "${dirname(find_in_parent_folders("root.hcl"))}/../modules/pool"
}

locals {
  sizes = jsondecode(read_tfvars_file("sizes.tfvars"))
}

inputs = merge(local.sizes, {
  name  = include.root.locals.stage.locals.stage
  zones = [for zone in range(1, 3) : tostring(zone)]
})
