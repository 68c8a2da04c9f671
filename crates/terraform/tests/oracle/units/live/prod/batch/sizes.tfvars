instances = 4
labels    = { tier = "batch" }
