locals {
  weight = 2
}
