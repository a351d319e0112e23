# How many wrong answers each mistake makes of each exercise. `tdlab verify` adds to this file, and
# reports any count that falls. If a fall is meant, lower the count or delete its line.
scaled:
  sign-lost: 1
spread:
  lowest-added: 1
  last-for-highest: 1
halvings:
  halves-to-zero: 1
  rounds-up: 1
