locals {
  stage           = basename(get_terragrunt_dir())
  original_folder = get_original_terragrunt_dir()
  own_parent      = get_parent_terragrunt_dir()
  own_path        = path_relative_to_include()
  above           = find_in_parent_folders("motd.txt")
}
