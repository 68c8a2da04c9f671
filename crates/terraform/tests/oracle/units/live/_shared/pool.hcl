terraform {
  source = "${get_repo_root()}/modules//pool"
}

inputs = {
  size        = "from the shared file"
  shared_path = path_relative_to_include()
}
