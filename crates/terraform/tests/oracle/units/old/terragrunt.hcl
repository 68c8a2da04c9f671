terraform {
  source = "${path_relative_from_include()}/../modules//pool"
}

inputs = {
  name = path_relative_to_include()
}
