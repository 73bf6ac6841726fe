# Writes this folder's R, Stata and SPSS files: `Rscript make.R`, with the haven package.
library(haven)
people <- data.frame(
  income = c(1.234, 2.5, NA, 0.125),
  town = c("Zürich", NA, 'the "Bay"', "007"),
  grade = factor(c("2", "1", NA, "2")),
  born = as.Date(c("1990-05-01", "1969-12-31", NA, "1995-01-20")),
  views = labelled(c(0, 5, 10, 3), c(Left = 0, Right = 10))
)
people$party <- labelled(c(1, 2, tagged_na("a"), 1), c(Red = 1, Green = 2, Refused = tagged_na("a")))
write_dta(people, "people.dta")
people$party <- labelled_spss(c(1, 2, 9, 1), c(Red = 1, Green = 2, Refused = 9), na_values = 9)
write_sav(people, "people.sav")
write_sav(people, "people.zsav", compress = "zsav")
saveRDS(tibble::as_tibble(people), "people.rds")

extras <- data.frame(
  voted = c(TRUE, NA),
  seen = as.POSIXct(c("2024-01-02 10:30:00", NA), tz = "UTC"),
  slept = as.difftime(c(7.5, 8), units = "hours"),
  row.names = c("ann", "bo")
)
extras$centred <- scale(c(1, 3), scale = FALSE)
extras$pets <- list(1, 1:2)
double <- function(x) 2 * x
save(extras, double, people, file = "workspace.rda", compress = "xz")
saveRDS(1:3, "vector.rds")
