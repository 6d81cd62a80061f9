/** What each exercise shows. py/exercises/catalogue.py says how it is judged. */

/** A function's heading, and the shapes that go in and come out. */
type Signature = [heading: string, shapes: string];

const BINARY = "theta (n+1,)   X (m, n+1)   y (m,)";

export const SIGNATURES = {
  sigmoid: [["sigmoid(z)", "z (), (m,) or (m, k)  ->  z.shape"]],
  cost: [["cost(theta, X, y)", `${BINARY}  ->  float`]],
  gradient: [["gradient(theta, X, y)", `${BINARY}  ->  (n+1,)`]],
  regularisation: [
    ["regularised_cost(theta, X, y, lam)", `${BINARY}  ->  float`],
    ["regularised_gradient(theta, X, y, lam)", `${BINARY}  ->  (n+1,)`],
  ],
  descent: [["gradient_descent(theta, X, y, lam, alpha, steps)", `${BINARY}  ->  (n+1,)`]],
  "one-vs-all": [["one_vs_all(X, y, k, lam, alpha, steps)", "X (m, n+1)   y (m,)  ->  (k, n+1)"]],
  predict: [
    ["predict(theta, X)", "theta (n+1,)   X (m, n+1)  ->  (m,)"],
    ["predict_class(all_theta, X)", "all_theta (k, n+1)   X (m, n+1)  ->  (m,)"],
  ],
  accuracy: [
    [
      "accuracy(all_theta, X, y, X_test, y_test)",
      "X (m, n+1)   y (m,)   X_test (t, n+1)   y_test (t,)  ->  float",
    ],
  ],
  picture: [["picture(row)", "row (s*s,)  ->  (s, s)"]],
  softmax: [
    ["softmax(Z)", "Z (m, k)  ->  (m, k)"],
    ["softmax_cost(all_theta, X, y)", "all_theta (k, n+1)   X (m, n+1)   y (m,)  ->  float"],
  ],
} satisfies Record<string, Signature[]>;

export type Exercise = keyof typeof SIGNATURES;
export const EXERCISES = Object.keys(SIGNATURES) as Exercise[];

/** Those that the last step trains with. */
export const USED = EXERCISES.slice(0, EXERCISES.indexOf("predict") + 1);

export function starter(exercise: Exercise) {
  const functions = SIGNATURES[exercise].map(
    ([heading, shapes]) => `def ${heading}:\n    # ${shapes}\n    return ...\n`,
  );
  return ["import numpy as np\n", ...functions].join("\n\n");
}
