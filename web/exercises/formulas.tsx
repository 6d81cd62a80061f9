/** Each exercise's formulas, in MathML. */
import { type ComponentChild, h } from "preact";
import type { Exercise } from "./catalogue";

const FUNCTIONS = ["log", "max", "argmax"];

/** Text is split at spaces into numbers, names and operators. */
function tokens(part: ComponentChild): ComponentChild {
  if (typeof part !== "string") return part;
  return part.split(" ").map((token) => {
    if (FUNCTIONS.includes(token)) return h("mo", { lspace: "0.15em", rspace: "0.15em" }, token);
    if (/^\d/.test(token)) return h("mn", null, token);
    if (/^\p{L}/u.test(token)) return h("mi", null, token);
    return h("mo", /[()[\]]/.test(token) ? { stretchy: "false" } : null, token);
  });
}

const row = (...parts: ComponentChild[]) => h("mrow", null, ...parts.map(tokens));
const layout =
  (tag: string) =>
  (...parts: ComponentChild[]) =>
    h(tag, null, ...parts.map((part) => row(part)));
const [over, sub, sup, under, between] = ["mfrac", "msub", "msup", "munder", "munderover"].map(
  layout,
);
const sum = (from: string, to: string) => between("∑", from, to);
const gap = () => h("mspace", { width: "1.5em" });

const mean = () => row(over("1", "m"), sum("i = 1", "m"));
const [hi, yi] = [() => sub("h", "i"), () => sub("y", "i")];
const hypothesis = () => row("h = g ( X θ )");
const slope = (cost: ComponentChild) => over(row("∂", cost), row("∂", sub("θ", "j")));
const regularised = () => sub("J", "λ");
const power = (index: string) => sup("e", row(sub("z", index), "− max z"));

const FORMULAS: Record<Exercise, () => ComponentChild[]> = {
  sigmoid: () => [row("g ( z ) =", over("1", row("1 +", sup("e", "− z"))))],
  cost: () => [
    hypothesis(),
    row("J = −", mean(), "[", yi(), "log", hi(), "+ ( 1 −", yi(), ") log ( 1 −", hi(), ") ]"),
  ],
  gradient: () => [
    hypothesis(),
    row(slope("J"), "=", mean(), "(", hi(), "−", yi(), ")", sub("X", "i j")),
  ],
  regularisation: () => [
    row(
      regularised(),
      "= J +",
      over("λ", "2 m"),
      sum("j = 1", "n"),
      layout("msubsup")("θ", "j", "2"),
    ),
    row(
      slope(regularised()),
      "=",
      slope("J"),
      "+",
      over("λ", "m"),
      sub("θ", "j"),
      gap(),
      "( j ≥ 1 )",
    ),
  ],
  descent: () => [row(sub("θ", "j"), "←", sub("θ", "j"), "− α", slope(regularised()))],
  "one-vs-all": () => [row(sub("h", "c"), "( x ) = g (", sub("θ", "c"), "⋅ x ) ≈ P ( y = c )")],
  predict: () => [
    row("ŷ = 1 ⇔ g ( θ ⋅ x ) ≥ 0.5"),
    row("ŷ =", under("argmax", "c"), "g (", sub("θ", "c"), "⋅ x )"),
  ],
  accuracy: () => [row(over("1", "t"), sum("i = 1", "t"), "[", sub("ŷ", "i"), "=", yi(), "]")],
  picture: () => [row(sub("picture", "i , j"), "=", sub("row", "i + s j"))],
  softmax: () => [
    row(sub("p", "c"), "=", over(power("c"), row(sub("∑", "j"), power("j")))),
    row("J = −", mean(), "log", sub("p", row("i ,", yi()))),
  ],
};

export function Formulas({ exercise }: { exercise: Exercise }) {
  return (
    <div class="formulas">
      {FORMULAS[exercise]().map((formula) => h("math", { display: "block" }, formula))}
    </div>
  );
}
