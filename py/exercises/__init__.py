"""Checks a student's own functions against the core, and trains with them.

The page loads this package only into the student's worker, and only when an exercise is opened.

X          (m, n + 1)  the course's layout: the first column is all ones
theta      (n + 1,)
y          (m,)        0 or 1, or a class from 0 to k − 1
all_theta  (k, n + 1)  one classifier a row
"""
