# These hooks run an installed `vmsslint`, so that pre-commit compiles nothing.
# They run once for all files, so that a module is checked once however many of its files changed.
- id: vmsslint
  name: vmsslint
  description: Check Azure Virtual Machine Scale Sets in Terraform, Bicep and ARM templates
  entry: vmsslint check
  language: system
  files: \.(tf|tofu|tfvars|hcl|json|jsonc|bicep|bicepparam)$
  require_serial: true

- id: vmsslint-fix
  name: vmsslint fix
  description: Apply the safe fixes to Azure Virtual Machine Scale Sets
  entry: vmsslint fix
  language: system
  files: \.(tf|tofu|tfvars|hcl|json|jsonc|bicep|bicepparam)$
  require_serial: true
