# Writes the values that the tests take from R. In this folder: Rscript make.R
# It needs R 3.6 or later, whose sample() draws by rejection, and no packages.

draws <- list(
  runif_5 = function() runif(5),
  rnorm_5 = function() rnorm(5),
  sample_891_8 = function() sample(891, 8),
  sample_100000_4 = function() sample(100000, 4)
)

stream_as_json <- function(seed) {
  lines <- sapply(names(draws), function(name) {
    set.seed(seed)
    sprintf('    "%s": [%s]', name, paste(sprintf("%.15g", draws[[name]]()), collapse = ", "))
  })
  sprintf('  "%d": {\n%s\n  }', seed, paste(lines, collapse = ",\n"))
}

streams <- sapply(c(1L, 10L, 2020L, 2147483647L), stream_as_json)
writeLines(c("{", paste(streams, collapse = ",\n"), "}"), "r-streams.json")

# Five arms of 100 points. Along each, the radius runs from 0 to 1 and the angle turns a fifth.
set.seed(2020)
y <- rep(1:5, each = 100)
radius <- rep(seq(0, 1, length.out = 100), 5)
arm <- function(k) seq(k * 2 * pi / 5, (k + 1) * 2 * pi / 5, length.out = 100)
angle <- as.vector(sapply(1:5, arm)) + rnorm(500, sd = 0.35)
points <- sprintf("%.17g,%.17g,%d", radius * sin(angle), radius * cos(angle), y)
writeLines(c("x1,x2,y", points), "spiral-seed-2020.csv")
